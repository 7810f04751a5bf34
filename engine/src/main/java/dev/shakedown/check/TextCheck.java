package dev.shakedown.check;

import dev.shakedown.core.Check;
import dev.shakedown.core.Evidence;
import dev.shakedown.core.Verdict;

/** Matches the model's final answer. */
record TextCheck(Matchers matchers) implements Check {
    static final CheckKind KIND = new CheckKind(
            Matchers.MARKERS, Matchers.OPTIONS, (node, scope) -> new TextCheck(Matchers.readForReply(node, scope)));

    @Override
    public boolean readsOnlyAnswer() {
        return true;
    }

    @Override
    public Verdict check(Evidence evidence) {
        return matchers.check("the answer", evidence.answer(), evidence.variables());
    }
}
