package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TaskTotals.Bucket;
import dev.shakedown.engine.store.TrialCounts;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.function.ToDoubleFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One model's results on some tasks. In every rate, each task weighs the same.
 *
 * @param sequential whether they are of a sweep that runs until decided
 */
public record TaskResults(List<Bucket> buckets, boolean sequential) {
    /** On all of a sweep's tasks, by the model's position. */
    static List<TaskResults> byModel(SweepStore store, StoredSweep sweep) throws InterruptedException {
        Map<Integer, List<Bucket>> buckets =
                store.taskTotals().buckets(sweep).stream().collect(Collectors.groupingBy(Bucket::model));
        return IntStream.range(0, sweep.models().size())
                .mapToObj(model -> of(sweep, buckets.getOrDefault(model, List.of())))
                .toList();
    }

    static TaskResults of(StoredSweep sweep, List<Bucket> buckets) {
        return new TaskResults(buckets, sweep.settings().untilDecided() != null);
    }

    public TrialCounts total() {
        TrialCounts total = TrialCounts.NONE;
        for (Bucket bucket : buckets) {
            total = total.plus(bucket.each(), bucket.tasks());
        }
        return total;
    }

    /** How many tasks have at least so many graded trials. */
    public long tasksGraded(long times) {
        return tasks(counts -> counts.graded() >= times);
    }

    public PassRate passRate() {
        return PassRate.of(shares(), sequential);
    }

    /** Of the tasks that have a graded trial. */
    List<PassRate.Share> shares() {
        return buckets.stream()
                .filter(bucket -> bucket.each().graded() > 0)
                .map(bucket ->
                        new PassRate.Share(bucket.each().passed(), bucket.each().graded(), bucket.tasks()))
                .toList();
    }

    /** The pass rate if no repair counted. */
    public @Nullable Double firstTryRate() {
        return mean(counts -> counts.graded() > 0, counts -> (double) counts.firstTry() / counts.graded());
    }

    /** The pass rates if every error had been a failure, and if every one had been a pass. */
    public ConfidenceInterval range() {
        Predicate<TrialCounts> tried = counts -> counts.graded() + counts.errors() > 0;
        Double worst = mean(tried, counts -> (double) counts.passed() / (counts.graded() + counts.errors()));
        Double best = mean(
                tried, counts -> (double) (counts.passed() + counts.errors()) / (counts.graded() + counts.errors()));
        return worst == null || best == null ? new ConfidenceInterval(0, 1) : new ConfidenceInterval(worst, best);
    }

    /** The chance that at least one of k trials passes, over the tasks that have k graded trials. */
    public @Nullable Double passAt(int k) {
        return mean(counts -> counts.graded() >= k, counts -> 1 - allAmong(counts.failed(), counts.graded(), k));
    }

    /** The chance that all of k trials pass, over the same tasks. */
    public @Nullable Double passHat(int k) {
        return mean(counts -> counts.graded() >= k, counts -> allAmong(counts.passed(), counts.graded(), k));
    }

    /** C(some, k) / C(all, k), as a product that cannot overflow. Unlike (some / all)^k, it is unbiased. */
    private static double allAmong(long some, long all, int k) {
        double chance = some < k ? 0 : 1;
        for (int drawn = 0; drawn < k && chance > 0; drawn++) {
            chance *= (double) (some - drawn) / (all - drawn);
        }
        return chance;
    }

    private long tasks(Predicate<TrialCounts> counted) {
        return buckets.stream()
                .filter(bucket -> counted.test(bucket.each()))
                .mapToLong(Bucket::tasks)
                .sum();
    }

    private @Nullable Double mean(Predicate<TrialCounts> counted, ToDoubleFunction<TrialCounts> value) {
        long tasks = tasks(counted);
        double sum = buckets.stream()
                .filter(bucket -> counted.test(bucket.each()))
                .mapToDouble(bucket -> bucket.tasks() * value.applyAsDouble(bucket.each()))
                .sum();
        return tasks == 0 ? null : sum / tasks;
    }
}
