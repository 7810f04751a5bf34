package dev.shakedown.engine.suite;

import dev.shakedown.spi.Check;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Evidence;
import java.util.Map;

/** A suite's check with one row's fields as its variables. A regrade would otherwise give it those of the stored trial. */
record RowCheck(Check shared, Map<String, Object> fields) implements Check {
    @Override
    public CheckVerdict check(Evidence evidence) throws InterruptedException {
        return shared.check(
                new Evidence(evidence.answer(), evidence.observation(), fields, evidence.session(), evidence.trial()));
    }

    @Override
    public boolean live() {
        return shared.live();
    }

    @Override
    public boolean readsOnlyAnswer() {
        return shared.readsOnlyAnswer();
    }

    @Override
    public boolean judged() {
        return shared.judged();
    }

    @Override
    public int judgeCalls() {
        return shared.judgeCalls();
    }
}
