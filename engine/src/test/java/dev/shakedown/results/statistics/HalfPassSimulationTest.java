package dev.shakedown.results.statistics;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.results.statistics.PassRate.Share;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.SortedMap;
import java.util.SplittableRandom;
import java.util.TreeMap;
import java.util.function.IntToDoubleFunction;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Seeded sweeps of simulated models whose true half-pass levels are known. It prints the figures of docs/results.md. */
class HalfPassSimulationTest {
    private static final int SWEEPS = 300;
    private static final int LEVELS = 6;
    private static final List<Repeats> REPEATS = List.of(new Repeats(1, 0), new Repeats(5, 0), new Repeats(5, 0.5));

    private final SplittableRandom random = new SplittableRandom(1);

    private record Repeats(int count, double correlation) {}

    @ParameterizedTest
    @ValueSource(ints = {12, 5})
    void theIntervalCoversTheTrueLevel(int tasks) {
        DoubleSummaryStatistics logistic = coverage(tasks, 1);
        DoubleSummaryStatistics careless = coverage(tasks, 0.9);

        assertThat(logistic.getAverage()).isBetween(0.935, 0.97);
        assertThat(logistic.getMin()).isGreaterThan(0.89);
        assertThat(careless.getAverage()).isGreaterThan(0.935);
        assertThat(careless.getMin()).isGreaterThan(0.85);
    }

    @ParameterizedTest
    @ValueSource(ints = {12, 5})
    void aModelThatIgnoresTheLevelSeldomGetsAFigure(int tasks) {
        DoubleSummaryStatistics given = new DoubleSummaryStatistics();
        for (Repeats repeats : REPEATS) {
            given.accept(sweeps(tasks, repeats, level -> 0.5).stream()
                            .filter(half -> half.level() != null)
                            .count()
                    / (double) SWEEPS);
        }
        print(tasks + " tasks, a flat rate gets a figure", given);

        assertThat(given.getAverage()).isLessThan(0.05);
    }

    /** Among the sweeps that give an interval. The model's rate on the easiest tasks nears {@code ceiling}. */
    private DoubleSummaryStatistics coverage(int tasks, double ceiling) {
        DoubleSummaryStatistics covered = new DoubleSummaryStatistics();
        DoubleSummaryStatistics withheld = new DoubleSummaryStatistics();
        for (double truth : List.of(1.5, 3.3, 5.0)) {
            for (double fall : List.of(0.8, 1.6)) {
                for (Repeats repeats : REPEATS) {
                    IntToDoubleFunction rate =
                            level -> ceiling / (1 + (2 * ceiling - 1) * Math.exp(fall * (level - truth)));
                    List<HalfPassLevel> given = sweeps(tasks, repeats, rate).stream()
                            .filter(half -> half.level() != null)
                            .toList();
                    Predicate<HalfPassLevel> covers = half -> (half.low() == null || half.low() <= truth)
                            && (half.high() == null || half.high() >= truth);
                    covered.accept(given.stream().filter(covers).count() / (double) given.size());
                    withheld.accept(1 - given.size() / (double) SWEEPS);
                }
            }
        }
        print(tasks + " tasks, ceiling " + ceiling + ", covered", covered);
        print(tasks + " tasks, ceiling " + ceiling + ", no figure", withheld);
        return covered;
    }

    private List<HalfPassLevel> sweeps(int tasks, Repeats repeats, IntToDoubleFunction rate) {
        List<HalfPassLevel> fits = new ArrayList<>();
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            SortedMap<Integer, List<Share>> levels = new TreeMap<>();
            for (int level = 1; level <= LEVELS; level++) {
                double chance = rate.applyAsDouble(level);
                levels.put(
                        level,
                        IntStream.range(0, tasks)
                                .mapToObj(task -> task(repeats, chance))
                                .toList());
            }
            fits.add(HalfPassLevel.of(levels));
        }
        return fits;
    }

    private Share task(Repeats repeats, double rate) {
        int[] results = SimulationTest.trials(random, repeats.count(), rate, repeats.correlation());
        return new Share(IntStream.of(results).sum(), repeats.count(), 1);
    }

    private static void print(String what, DoubleSummaryStatistics shares) {
        System.out.printf(
                Locale.ROOT,
                "%s: mean %.1f%%, from %.1f%% to %.1f%%%n",
                what,
                100 * shares.getAverage(),
                100 * shares.getMin(),
                100 * shares.getMax());
    }
}
