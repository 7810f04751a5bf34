package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialStatus;
import java.util.BitSet;
import java.util.HashSet;
import java.util.Set;

/** Which of a sweep's trials have results that stand. */
final class StandingResults {
    private final SweepPlan plan;
    private final BitSet finished = new BitSet();
    private final BitSet retried = new BitSet();
    private final Set<TrialKey> misjudged = new HashSet<>();

    /** @param retryErrors whether trials that ended in error run again. Those that met a spent quota always do. */
    StandingResults(SweepStore store, StoredSweep sweep, SweepPlan plan, boolean retryErrors)
            throws InterruptedException {
        this.plan = plan;
        store.trials().forEachResult(sweep, (key, cause) -> {
            boolean error = cause != null && cause.status() == TrialStatus.ERROR;
            (error && (retryErrors || cause == FailureCause.OUT_OF_QUOTA) ? retried : finished).set(index(key));
            if (cause == FailureCause.JUDGE_FAILED) {
                misjudged.add(key);
            }
        });
    }

    boolean finished(TrialKey key) {
        return finished.get(index(key));
    }

    /** Whether it has an error that is to be replaced. */
    boolean retried(TrialKey key) {
        return retried.get(index(key));
    }

    boolean misjudged(TrialKey key) {
        return misjudged.contains(key);
    }

    private int index(TrialKey key) {
        return ((key.repeat() - 1) * plan.contestants().size() + key.model())
                        * plan.tasks().size()
                + key.task();
    }
}
