package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.TrialCounts;
import java.util.Comparator;
import java.util.List;
import java.util.function.Function;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What two sides did on the same tasks.
 *
 * @param tasks how many were graded on both sides
 * @param shareWithOtherChecks of the tasks that both sides have, those left out because their checks differ
 * @param difference null when none was
 * @param gains tasks on which the candidate has the higher share of passes
 * @param losses tasks on which it has the lower
 * @param sequential whether a side ran until decided, so that the statistics are those that allow for it
 * @param pairsLookedAt the least number of pairs that its p-value must be corrected for
 */
public record PairedResults(
        SideResult baseline,
        SideResult candidate,
        int tasks,
        double shareWithOtherChecks,
        @Nullable RateDifference difference,
        Flips gains,
        Flips losses,
        TaskChanges taskChanges,
        boolean sequential,
        int pairsLookedAt) {
    private static final int MOST_LISTED = 500;

    /** @param largest up to 500 of them, the largest change first */
    public record Flips(int count, List<TaskPair> largest) {}

    /**
     * @param before the baseline's counts, by the position of the task in its sweep
     * @param after the same for the candidate
     */
    static PairedResults of(
            ComparisonPairs pairing,
            TaskMatch match,
            List<TrialCounts> before,
            List<TrialCounts> after,
            @Nullable EarlyStopping stopping) {
        Function<TaskMatch.Shared, TaskPair> results =
                task -> new TaskPair(task.suite(), task.id(), before.get(task.before()), after.get(task.after()));
        List<TaskPair> all = match.tasks().stream().map(results).toList();
        boolean sequential = stopping != null;
        List<TaskPair> paired = (stopping == null
                        ? all.stream()
                        : stopping.counted(match.tasks()).stream().map(results))
                .filter(pair -> pair.baseline().graded() > 0 && pair.candidate().graded() > 0)
                .toList();
        return new PairedResults(
                side(pairing.baseline(), all, paired, TaskPair::baseline, sequential),
                side(pairing.candidate(), all, paired, TaskPair::candidate, sequential),
                paired.size(),
                (double) match.withOtherChecks() / (match.withOtherChecks() + all.size()),
                paired.isEmpty() ? null : sequential ? RateDifference.sequential(paired) : RateDifference.of(paired),
                flips(paired, pair -> pair.difference() > 0),
                flips(paired, pair -> pair.difference() < 0),
                match.changes(),
                sequential,
                stopping == null ? 1 : stopping.pairsLookedAt());
    }

    private static SideResult side(
            ComparedModel model,
            List<TaskPair> all,
            List<TaskPair> paired,
            Function<TaskPair, TrialCounts> counts,
            boolean sequential) {
        TrialCounts total = all.stream().map(counts).reduce(TrialCounts.NONE, (sum, more) -> sum.plus(more, 1));
        PassRate rate = PassRate.of(
                paired.stream()
                        .map(counts)
                        .map(task -> new PassRate.Share(task.passed(), task.graded(), 1))
                        .toList(),
                sequential);
        long planned = (long) all.size() * model.sweep().settings().repeats();
        return new SideResult(model, rate, total, Math.max(0, planned - total.ended()));
    }

    private static Flips flips(List<TaskPair> paired, Predicate<TaskPair> direction) {
        List<TaskPair> flipped = paired.stream()
                .filter(direction)
                .sorted(Comparator.comparingDouble(pair -> -Math.abs(pair.difference())))
                .toList();
        return new Flips(flipped.size(), flipped.stream().limit(MOST_LISTED).toList());
    }
}
