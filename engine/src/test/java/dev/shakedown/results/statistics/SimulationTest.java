package dev.shakedown.results.statistics;

import static dev.shakedown.results.statistics.TaskResultsTest.graded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.TrialCounts;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

/** Seeded sweeps of simulated models, whose true rates are known. It prints the figures of docs/results.md. */
class SimulationTest {
    private static final int SWEEPS = 2_000;

    /** Enough for a figure that is far from its bound. */
    private static final int FEWER_SWEEPS = 400;

    private static final double GAP = 0.15;

    /** How alike the repeats of a task are: tasks are all as hard, differ widely, or are always passed or never. */
    private static final List<Double> CORRELATIONS = List.of(0.0, 0.5, 1.0);

    private final SplittableRandom random = new SplittableRandom(1);

    private record Design(int tasks, int repeats, double rate, double correlation) {}

    private static List<Design> designs() {
        List<Design> designs = new ArrayList<>();
        for (int tasks : List.of(10, 30, 100)) {
            for (int repeats : List.of(1, 5)) {
                for (int tenths = 1; tenths <= 9; tenths++) {
                    for (double correlation : CORRELATIONS) {
                        designs.add(new Design(tasks, repeats, tenths / 10.0, correlation));
                    }
                }
            }
        }
        return designs;
    }

    /** An urn that draws from the beta-binomial distribution: each result makes the next more likely to be the same. */
    static int[] trials(SplittableRandom random, int count, double rate, double correlation) {
        int[] results = new int[count];
        int passed = 0;
        for (int done = 0; done < count; done++) {
            double chance = done == 0
                    ? rate
                    : (rate * (1 - correlation) + passed * correlation) / (1 - correlation + done * correlation);
            results[done] = random.nextDouble() < chance ? 1 : 0;
            passed += results[done];
        }
        return results;
    }

    private static TrialCounts counts(int[] results, int from, int to) {
        int passed = 0;
        for (int trial = from; trial < to; trial++) {
            passed += results[trial];
        }
        return graded(passed, to - from);
    }

    private TrialCounts task(Design design, double rate) {
        return counts(trials(random, design.repeats(), rate, design.correlation()), 0, design.repeats());
    }

    /** With {@code alike}, a task is as hard for one model as for the other; without, each has its own weak tasks. */
    private List<TaskPair> compare(Design design, double gap, boolean alike) {
        List<TaskPair> pairs = new ArrayList<>();
        int repeats = design.repeats();
        for (int task = 0; task < design.tasks(); task++) {
            if (alike) {
                int[] both = trials(random, 2 * repeats, design.rate(), design.correlation());
                TrialCounts baseline = counts(both, 0, repeats);
                for (int trial = repeats; trial < both.length; trial++) {
                    both[trial] |= random.nextDouble() < gap / (1 - design.rate()) ? 1 : 0;
                }
                pairs.add(new TaskPair("", "", baseline, counts(both, repeats, both.length)));
            } else {
                pairs.add(new TaskPair("", "", task(design, design.rate()), task(design, design.rate() + gap)));
            }
        }
        return pairs;
    }

    private boolean covered(Design design) {
        List<PassRate.Share> shares = new ArrayList<>();
        long[] tasks = new long[design.repeats() + 1];
        for (int task = 0; task < design.tasks(); task++) {
            tasks[(int) task(design, design.rate()).passed()]++;
        }
        for (int passed = 0; passed < tasks.length; passed++) {
            shares.add(new PassRate.Share(passed, design.repeats(), tasks[passed]));
        }
        PassRate rate = PassRate.of(shares);
        return rate.low() <= design.rate() && design.rate() <= rate.high();
    }

    private static DoubleSummaryStatistics measure(
            String what, int sweeps, List<Design> designs, Predicate<Design> event) {
        DoubleSummaryStatistics shares = designs.stream()
                .mapToDouble(design -> IntStream.range(0, sweeps)
                                .filter(sweep -> event.test(design))
                                .count()
                        / (double) sweeps)
                .summaryStatistics();
        System.out.printf(
                Locale.ROOT,
                "%s: mean %.1f%%, least %.1f%%, most %.1f%% over %d designs%n",
                what,
                100 * shares.getAverage(),
                100 * shares.getMin(),
                100 * shares.getMax(),
                shares.getCount());
        return shares;
    }

    private static List<Design> designs(Predicate<Design> wanted) {
        return designs().stream().filter(wanted).toList();
    }

    @Test
    void theIntervalCoversTheTrueRate() {
        DoubleSummaryStatistics coverage = measure("coverage", SWEEPS, designs(), this::covered);
        assertThat(coverage.getAverage()).isBetween(0.94, 0.97);
        assertThat(coverage.getMin()).isGreaterThanOrEqualTo(0.90);
    }

    @Test
    void equalModelsAreSeldomExpectedToDifferOnOtherTasks() {
        DoubleSummaryStatistics alarms = measure(
                "false alarms about other tasks",
                SWEEPS,
                designs(),
                design -> SignFlipPermutation.pValue(compare(design, 0, random.nextBoolean())) <= Comparison.LEVEL);
        assertThat(alarms.getMax()).isLessThanOrEqualTo(0.06);
    }

    @Test
    void aRealGapIsFound() {
        List<Design> large = designs(design -> design.tasks() == 100 && design.repeats() == 5 && design.rate() < 0.85);
        assertThat(measure("power", FEWER_SWEEPS, large, design -> found(compare(design, GAP, true)))
                        .getMin())
                .isGreaterThanOrEqualTo(0.80);
        for (double correlation : CORRELATIONS) {
            measure(
                    "power when the models' hard tasks are unrelated, at a correlation of " + correlation,
                    FEWER_SWEEPS,
                    large.stream()
                            .filter(design -> design.correlation() == correlation)
                            .toList(),
                    design -> found(compare(design, GAP, false)));
        }
    }

    private static boolean found(List<TaskPair> pairs) {
        return SignFlipPermutation.pValue(pairs) <= Comparison.LEVEL
                && pairs.stream().mapToDouble(TaskPair::difference).sum() > 0;
    }

    @Test
    void theIntervalOfADifferenceCoversTheTrueGap() {
        List<Design> designs = designs(design -> List.of(0.1, 0.4, 0.8).contains(design.rate()));
        DoubleSummaryStatistics coverage = measure("coverage of a difference", FEWER_SWEEPS, designs, design -> {
            ConfidenceInterval interval = RateDifference.of(compare(design, GAP, random.nextBoolean()))
                    .interval();
            return interval.low() <= GAP && GAP <= interval.high();
        });
        assertThat(coverage.getMin()).isGreaterThanOrEqualTo(0.90);
    }
}
