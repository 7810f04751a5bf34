package dev.shakedown.results.statistics;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.decision.SweepDecision;
import java.util.Comparator;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How the sides of a comparison count their tasks, where at least one is of a sweep that ran until decided. */
record EarlyStopping(
        ComparisonPairs pairing,
        @Nullable SweepDecision baseline,
        @Nullable SweepDecision candidate) {
    /** Those that count on both sides, in the order in which they were drawn. */
    List<TaskMatch.Shared> counted(List<TaskMatch.Shared> tasks) {
        return tasks.stream()
                .filter(task -> counts(baseline, pairing.baseline(), task.before())
                        && counts(candidate, pairing.candidate(), task.after()))
                .sorted(Comparator.comparingInt(task -> candidate != null
                        ? candidate.place(task.after())
                        : requireNonNull(baseline).place(task.before())))
                .toList();
    }

    /** Within a sweep, its stopping looked at every pair, whichever of them are asked about now. */
    int pairsLookedAt() {
        boolean oneSweep = pairing.baseline().sweep().number()
                == pairing.candidate().sweep().number();
        return oneSweep ? requireNonNull(baseline).pairs() : 1;
    }

    private static boolean counts(@Nullable SweepDecision decision, ComparedModel side, int task) {
        return decision == null || decision.place(task) < decision.counted(side.position());
    }
}
