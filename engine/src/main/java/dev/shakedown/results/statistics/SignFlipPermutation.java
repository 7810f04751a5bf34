package dev.shakedown.results.statistics;

import java.util.List;
import org.hipparchus.distribution.continuous.NormalDistribution;
import org.hipparchus.util.ArithmeticUtils;

/**
 * The two-sided permutation test for paired differences. If two models are equal, each task's difference is as likely to
 * have the other sign, and the p-value is the share of all sign patterns whose sum is as far from zero as the real one.
 */
final class SignFlipPermutation {
    /** With more differences than this, their sum is as good as normal. */
    static final int MOST_COUNTED = 1_000;

    private static final long MOST_STEPS = 50_000_000;
    private static final long FINEST_GRID = 27_720;

    private SignFlipPermutation() {}

    static double pValue(List<TaskPair> pairs) {
        List<TaskPair> differing =
                pairs.stream().filter(pair -> pair.difference() != 0).toList();
        if (differing.isEmpty()) {
            return 1;
        }
        return differing.size() > MOST_COUNTED ? approximate(differing) : count(onGrid(differing));
    }

    /** Counts every pattern, by building up the distribution of the sum of the differences that are positive. */
    static double count(long[] differences) {
        long gains = 0;
        long losses = 0;
        for (long difference : differences) {
            gains += Math.max(0, difference);
            losses += Math.max(0, -difference);
        }
        double[] chance = new double[Math.toIntExact(Math.min(gains, losses) + 1)];
        chance[0] = 1;
        for (long difference : differences) {
            int size = Math.toIntExact(Math.abs(difference));
            for (int sum = chance.length - 1; sum >= 0; sum--) {
                chance[sum] = (chance[sum] + (sum >= size ? chance[sum - size] : 0)) / 2;
            }
        }
        double tail = 0;
        for (double part : chance) {
            tail += part;
        }
        return Math.min(1, 2 * tail);
    }

    /**
     * The differences as whole numbers, over their common denominator. Where that is too fine to count with, their sizes
     * are rounded, which keeps the test valid because it treats both signs alike.
     */
    private static long[] onGrid(List<TaskPair> pairs) {
        double total =
                pairs.stream().mapToDouble(pair -> Math.abs(pair.difference())).sum();
        long common = 1;
        for (TaskPair pair : pairs) {
            common = multiple(
                    multiple(common, pair.baseline().graded()), pair.candidate().graded());
        }
        long affordable = Math.clamp((long) (MOST_STEPS / (total * pairs.size())), 1, FINEST_GRID);
        long grid = Math.min(common, affordable);
        return pairs.stream()
                .mapToLong(pair ->
                        (pair.difference() > 0 ? 1 : -1) * Math.max(1, Math.round(Math.abs(pair.difference()) * grid)))
                .toArray();
    }

    /** The least common multiple, which stops growing once it is past every grid. */
    private static long multiple(long one, long other) {
        return one > FINEST_GRID || one % other == 0 ? one : ArithmeticUtils.lcm(one, other);
    }

    private static double approximate(List<TaskPair> pairs) {
        double sum = 0;
        double squares = 0;
        double halfStep = 1;
        for (TaskPair pair : pairs) {
            double difference = pair.difference();
            sum += difference;
            squares += difference * difference;
            halfStep = Math.min(halfStep, Math.abs(difference));
        }
        double deviations = (Math.abs(sum) - halfStep) / Math.sqrt(squares);
        return Math.min(1, 2 * new NormalDistribution().cumulativeProbability(-deviations));
    }
}
