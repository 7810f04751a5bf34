package dev.shakedown.results.statistics;

import dev.shakedown.engine.decision.BettingTest;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.jspecify.annotations.Nullable;

/**
 * The mean over tasks of each task's share of passes, with a 95% Wilson interval.
 *
 * <p>Repeats of a task are not independent, so the interval rests on an effective sample size: the number of independent
 * trials whose mean would vary as much as the tasks do. It is kept between the number of tasks and the number of trials.
 *
 * @param rate null when no trial was graded; the interval is then 0 to 1
 */
public record PassRate(@Nullable Double rate, double low, double high) {
    /** How many standard errors a 95% interval reaches on each side. */
    static final double Z = new NormalDistribution().inverseCumulativeProbability(0.975);

    /** So many tasks had so many passes among so many graded trials. */
    public record Share(long passed, long graded, long tasks) {}

    public static PassRate of(List<Share> shares) {
        long tasks = shares.stream().mapToLong(Share::tasks).sum();
        if (tasks == 0) {
            return new PassRate(null, 0, 1);
        }
        long trials = shares.stream()
                .mapToLong(share -> share.tasks() * share.graded())
                .sum();
        double mean = shares.stream()
                        .mapToDouble(share -> share.tasks() * rate(share))
                        .sum()
                / tasks;
        double squares = shares.stream()
                .mapToDouble(share -> share.tasks() * Math.pow(rate(share) - mean, 2))
                .sum();
        // With one task, or with all passes or none, the variance says nothing, and the smaller size is the honest one.
        boolean uninformative = tasks == 1 || mean == 0 || mean == 1;
        double size = uninformative
                ? tasks
                : Math.clamp(mean * (1 - mean) / (squares / (tasks - 1) / tasks), (double) tasks, (double) trials);
        return wilson(mean, size);
    }

    /**
     * With a confidence sequence for its interval, which holds wherever the sweep stopped.
     *
     * @param shares how many tasks have each share of passes
     */
    static PassRate sequential(Map<Double, Long> shares) {
        long tasks = shares.values().stream().mapToLong(Long::longValue).sum();
        double sum = shares.entrySet().stream()
                .mapToDouble(share -> share.getKey() * share.getValue())
                .sum();
        return tasks == 0
                ? new PassRate(null, 0, 1)
                : new PassRate(sum / tasks, BettingTest.lowerBound(shares), BettingTest.upperBound(shares));
    }

    static PassRate of(List<Share> shares, boolean sequential) {
        return sequential
                ? sequential(shares.stream()
                        .collect(Collectors.toMap(share -> rate(share), Share::tasks, Long::sum, TreeMap::new)))
                : of(shares);
    }

    static Map<Double, Long> frequencies(double[] values) {
        return Arrays.stream(values)
                .boxed()
                .collect(Collectors.groupingBy(value -> value, TreeMap::new, Collectors.counting()));
    }

    static double rate(Share share) {
        return (double) share.passed() / share.graded();
    }

    private static PassRate wilson(double rate, double size) {
        double shrink = 1 + Z * Z / size;
        double centre = (rate + Z * Z / (2 * size)) / shrink;
        double radius = Z * Math.sqrt(rate * (1 - rate) / size + Z * Z / (4 * size * size)) / shrink;
        return new PassRate(rate, rate == 0 ? 0 : centre - radius, rate == 1 ? 1 : centre + radius);
    }
}
