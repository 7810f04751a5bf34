package dev.shakedown.engine.sweep;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.decision.SweepDecision;
import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** The state in which an attempt leaves its sweep, and why unless it is finished. */
public record SweepEnding(StoredSweep.State state, @Nullable String reason) {
    /** @param troubles what else kept trials from running */
    public static SweepEnding of(
            SweepStore store, StoredSweep sweep, boolean interrupted, boolean outOfMoney, List<String> troubles)
            throws InterruptedException {
        ResultTotals.Count count = store.totals().count(sweep);
        SweepDecision decision = SweepDecision.of(store, sweep);
        long missing = decision != null && decision.needsNoMore() ? 0 : sweep.trials() - count.results();
        if ((missing == 0 && count.errors() == 0) || (decision != null && decision.isDecided())) {
            return new SweepEnding(StoredSweep.State.FINISHED, null);
        }
        List<String> reasons = new ArrayList<>();
        if (missing > 0) {
            reasons.add(Texts.count(missing, "trial") + " not run");
        }
        if (count.errors() > 0) {
            reasons.add(Texts.count(count.errors(), "error"));
        }
        if (missing > 0 && outOfMoney) {
            reasons.add("what is left of the budget of $"
                    + requireNonNull(sweep.settings().budget()).toPlainString() + " does not cover them");
        }
        reasons.addAll(troubles);
        return new SweepEnding(
                interrupted ? StoredSweep.State.INTERRUPTED : StoredSweep.State.INCOMPLETE, String.join("; ", reasons));
    }

    /** Gives a sweep that has run its course the state that its grades, which have changed, now call for. */
    public static void restate(SweepStore store, StoredSweep sweep, SweepAttempt attempt) throws InterruptedException {
        SweepEnding ending = of(store, sweep, false, false, List.of());
        boolean ranItsCourse = sweep.status() == StoredSweep.State.FINISHED
                || ending.state() == StoredSweep.State.FINISHED
                || store.totals().count(sweep).results() == sweep.trials();
        if (ranItsCourse && !ending.equals(new SweepEnding(sweep.status(), sweep.stopReason()))) {
            attempt.mark(ending.state(), ending.reason());
        }
    }

    static String stopOf(Contestant contestant, Failure failure) {
        return "model '" + contestant.name() + "' was stopped (" + Texts.label(failure.cause()) + ")";
    }
}
