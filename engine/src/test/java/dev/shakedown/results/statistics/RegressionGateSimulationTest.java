package dev.shakedown.results.statistics;

import static dev.shakedown.results.statistics.TaskResultsTest.graded;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.TrialCounts;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Locale;
import java.util.SplittableRandom;
import java.util.function.IntToDoubleFunction;
import org.junit.jupiter.api.Test;

/** Seeded pairs of sweeps of the same simulated tasks. It prints the figures of docs/results.md. */
class RegressionGateSimulationTest {
    private static final int SWEEPS = 4_000;

    /** Each task's chance of a pass: all even, all high, spread out, and settled but for one in five. */
    private static final List<IntToDoubleFunction> CHANCES =
            List.of(task -> 0.5, task -> 0.9, task -> 0.1 + 0.2 * (task % 5), task -> task % 5 == 0 ? 0.6 : task % 2);

    private final SplittableRandom random = new SplittableRandom(1);

    private TrialCounts trials(int count, double chance) {
        int passed = 0;
        for (int trial = 0; trial < count; trial++) {
            passed += random.nextDouble() < chance ? 1 : 0;
        }
        return graded(passed, count);
    }

    /** The shares of sweeps that are called worse, and that are called different in either direction. */
    private record Verdicts(double worse, double different) {}

    private Verdicts simulate(
            int tasks, int repeatsBefore, int repeatsAfter, IntToDoubleFunction before, IntToDoubleFunction after) {
        int worse = 0;
        int different = 0;
        for (int sweep = 0; sweep < SWEEPS; sweep++) {
            List<TaskPair> pairs = new ArrayList<>();
            for (int task = 0; task < tasks; task++) {
                pairs.add(new TaskPair(
                        "",
                        "",
                        trials(repeatsBefore, before.applyAsDouble(task)),
                        trials(repeatsAfter, after.applyAsDouble(task))));
            }
            if (TrialPermutation.pValue(pairs) <= Comparison.LEVEL) {
                different++;
                worse += pairs.stream().mapToDouble(TaskPair::difference).sum() < 0 ? 1 : 0;
            }
        }
        return new Verdicts((double) worse / SWEEPS, (double) different / SWEEPS);
    }

    @Test
    void anUnchangedModelSeldomFailsTheGate() {
        DoubleSummaryStatistics worse = new DoubleSummaryStatistics();
        DoubleSummaryStatistics different = new DoubleSummaryStatistics();
        for (int tasks : List.of(5, 20, 60)) {
            for (int[] repeats : new int[][] {{1, 1}, {3, 3}, {10, 10}, {10, 2}}) {
                for (IntToDoubleFunction chance : CHANCES) {
                    Verdicts verdicts = simulate(tasks, repeats[0], repeats[1], chance, chance);
                    worse.accept(verdicts.worse());
                    different.accept(verdicts.different());
                }
            }
        }
        System.out.printf(Locale.ROOT, "called worse: %s%ncalled different: %s%n", worse, different);
        assertThat(worse.getMax()).isLessThanOrEqualTo(0.05);
        assertThat(different.getMax()).isLessThanOrEqualTo(0.05);
    }

    @Test
    void aFewTasksThatBreakAreFoundAmongOthersThatVary() {
        double found =
                simulate(20, 10, 10, task -> 0.9, task -> task < 3 ? 0 : 0.9).worse();
        System.out.printf(Locale.ROOT, "three broken tasks of 20 are found: %.3f%n", found);
        assertThat(found).isGreaterThan(0.95);
    }
}
