package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.TrialCounts;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.distribution.continuous.NormalDistribution;

/**
 * The exact Cochran-Mantel-Haenszel test, with each task as a stratum. If both sides have the same chance on each task,
 * its passes are as likely to fall on any of its trials, so every repeat is evidence. It says nothing of other tasks.
 */
final class TrialPermutation {
    /** Where more passes than this could change sides, their sum is as good as normal. */
    private static final int MOST_COUNTED = 2_000;

    private TrialPermutation() {}

    /** A task's trials on each side, and how many of the first side's passed. */
    private record Stratum(long trials, long otherTrials, long passes, long otherPasses) {
        long allPasses() {
            return passes + otherPasses;
        }

        /** The fewest passes that the first side can have, given those of both. */
        long fewest() {
            return Math.max(0, allPasses() - otherTrials);
        }

        long range() {
            return Math.min(trials, allPasses()) - fewest();
        }

        double mean() {
            return (double) allPasses() * trials / (trials + otherTrials);
        }

        double variance() {
            double all = (double) trials + otherTrials;
            return mean() * (otherTrials / all) * (all - allPasses()) / (all - 1);
        }

        /** The hypergeometric chance of each number of passes, from the fewest on. Logarithms cannot overflow. */
        double[] chances() {
            double[] logs = new double[Math.toIntExact(range() + 1)];
            for (int step = 1; step < logs.length; step++) {
                double before = fewest() + step - 1.0;
                logs[step] = logs[step - 1]
                        + Math.log((trials - before)
                                * (allPasses() - before)
                                / ((before + 1) * (otherTrials - allPasses() + before + 1)));
            }
            double largest = Arrays.stream(logs).max().orElseThrow();
            double[] weights =
                    Arrays.stream(logs).map(log -> Math.exp(log - largest)).toArray();
            double total = Arrays.stream(weights).sum();
            return Arrays.stream(weights).map(weight -> weight / total).toArray();
        }
    }

    /** Two-sided: twice the chance that the side which is behind would pass as few trials as it did, or fewer. */
    static double pValue(List<TaskPair> pairs) {
        boolean candidateBehind =
                pairs.stream().mapToDouble(TaskPair::difference).sum() < 0;
        return twiceLowerTail(pairs.stream()
                .map(pair -> candidateBehind
                        ? stratum(pair.candidate(), pair.baseline())
                        : stratum(pair.baseline(), pair.candidate()))
                .toList());
    }

    /** The p-value if the candidate had failed every one of its trials. */
    static double pValueOfCollapse(List<TaskPair> pairs) {
        return twiceLowerTail(pairs.stream()
                .map(pair -> new Stratum(
                        pair.candidate().graded(),
                        pair.baseline().graded(),
                        0,
                        pair.baseline().passed()))
                .toList());
    }

    private static Stratum stratum(TrialCounts side, TrialCounts other) {
        return new Stratum(side.graded(), other.graded(), side.passed(), other.passed());
    }

    private static double twiceLowerTail(List<Stratum> all) {
        List<Stratum> strata =
                all.stream().filter(stratum -> stratum.range() > 0).toList();
        boolean countable = strata.stream().mapToLong(Stratum::range).sum() <= MOST_COUNTED;
        return Math.min(1, 2 * (countable ? count(strata) : approximate(strata)));
    }

    /** Builds up the distribution of the sum, task by task, as far as the sum that was seen. */
    private static double count(List<Stratum> strata) {
        long seen = strata.stream()
                .mapToLong(stratum -> stratum.passes() - stratum.fewest())
                .sum();
        double[] chance = new double[Math.toIntExact(seen + 1)];
        chance[0] = 1;
        for (Stratum stratum : strata) {
            double[] own = stratum.chances();
            for (int sum = chance.length - 1; sum >= 0; sum--) {
                double reached = 0;
                for (int added = 0; added < own.length && added <= sum; added++) {
                    reached += chance[sum - added] * own[added];
                }
                chance[sum] = reached;
            }
        }
        return Arrays.stream(chance).sum();
    }

    private static double approximate(List<Stratum> strata) {
        double excess = strata.stream()
                .mapToDouble(stratum -> stratum.passes() - stratum.mean())
                .sum();
        double variance = strata.stream().mapToDouble(Stratum::variance).sum();
        return new NormalDistribution().cumulativeProbability((excess + 0.5) / Math.sqrt(variance));
    }
}
