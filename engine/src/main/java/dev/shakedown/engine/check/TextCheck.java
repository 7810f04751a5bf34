package dev.shakedown.engine.check;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;

/** Matches the model's final answer. */
record TextCheck(TextMatchers matchers) implements Check {
    static final CheckKind KIND = new CheckKind(
            TextMatchers.MARKERS,
            TextMatchers.OPTIONS,
            (node, scope) -> new TextCheck(TextMatchers.readForReply(node, scope)));

    @Override
    public boolean readsOnlyAnswer() {
        return true;
    }

    @Override
    public CheckVerdict check(Evidence evidence) {
        return matchers.check("the answer", evidence.answer(), evidence.variables());
    }
}
