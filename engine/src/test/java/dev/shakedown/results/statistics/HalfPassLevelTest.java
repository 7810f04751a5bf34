package dev.shakedown.results.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shakedown.results.statistics.HalfPassLevel.Kind;
import dev.shakedown.results.statistics.PassRate.Share;
import dev.shakedown.testing.QuickTier;
import java.util.List;
import java.util.SortedMap;
import java.util.TreeMap;
import org.junit.jupiter.api.Test;

@QuickTier
class HalfPassLevelTest {
    /** The expected values come from a search of the binomial likelihood on a grid of 0.001 levels. */
    @Test
    void theEstimateAndItsIntervalAreThoseOfTheProfileLikelihood() {
        HalfPassLevel half = fit(12, 12, 10, 9, 5, 2, 1);

        assertThat(half.estimate()).isCloseTo(3.763, within(0.01));
        assertThat(half.low()).isCloseTo(3.222, within(0.002));
        assertThat(half.high()).isCloseTo(4.321, within(0.002));
    }

    @Test
    void allPassesAreAboveTheLevelsAndAllFailuresBelow() {
        assertThat(fit(12, 12, 12, 12, 12, 12, 12)).isEqualTo(new HalfPassLevel(Kind.ABOVE, 6.0, 6.0, null, List.of()));
        assertThat(fit(12, 0, 0, 0, 0, 0, 0)).isEqualTo(new HalfPassLevel(Kind.BELOW, 1.0, null, 1.0, List.of()));
        assertThat(fit(1, 1, 1)).isEqualTo(new HalfPassLevel(Kind.ABOVE, 2.0, null, null, List.of()));
        assertThat(fit(12, 11, 12, 12, 12, 12, 12).kind()).isEqualTo(Kind.ABOVE);
        assertThat(fit(12, 0, 0, 0, 0, 1, 0).kind()).isEqualTo(Kind.BELOW);
    }

    @Test
    void aCurveThatCrossesPastTheLevelsIsNotFollowedThere() {
        HalfPassLevel half = fit(12, 12, 12, 12, 11, 9, 8);

        assertThat(half.kind()).isEqualTo(Kind.ABOVE);
        assertThat(half.estimate()).isNull();
        assertThat(half.low()).isBetween(5.0, 5.99);
        assertThat(half.high()).isNull();
        assertThat(half.curve().getLast().level()).isEqualTo(6);
    }

    @Test
    void aRateThatDoesNotClearlyFallHasNoFigure() {
        for (HalfPassLevel half : List.of(
                fit(12, 6, 6, 6, 6, 6, 6),
                fit(12, 7, 6, 7, 5, 6, 5),
                fit(12, 0, 2, 5, 8, 10, 12),
                fit(12, 3, 12, 12, 12, 12, 12),
                fit(12, 12, 12, 0, 0, 12, 5),
                fit(1, 1, 0))) {
            assertThat(half).isEqualTo(HalfPassLevel.none(Kind.NOT_FALLING));
        }
        assertThat(fit(12, 6).kind()).isEqualTo(Kind.TOO_FEW_LEVELS);
    }

    @Test
    void aStepLiesAnywhereBetweenItsTwoLevels() {
        for (int tasks : List.of(5, 12, 100_000)) {
            HalfPassLevel half = fit(tasks, tasks, tasks, 0, 0, 0, 0);

            assertThat(half.estimate()).isCloseTo(2.5, within(0.05));
            assertThat(half.low()).isCloseTo(2, within(0.07));
            assertThat(half.high()).isCloseTo(3, within(0.07));
        }
    }

    @Test
    void aFarLevelDoesNotMoveTheEstimate() {
        SortedMap<Integer, List<Share>> levels = levels(12, 1, 12, 10, 9, 5, 2, 1);
        levels.put(999_999_999, List.of(new Share(0, 1, 12)));

        assertThat(HalfPassLevel.of(levels).estimate()).isCloseTo(3.763, within(0.05));
    }

    @Test
    void repeatsThatAlwaysAgreeAddNothing() {
        assertThat(HalfPassLevel.of(levels(12, 10, 12, 10, 9, 5, 2, 1))).isEqualTo(fit(12, 12, 10, 9, 5, 2, 1));
    }

    private static HalfPassLevel fit(int tasks, int... passed) {
        return HalfPassLevel.of(levels(tasks, 1, passed));
    }

    /** At each level from 1, so many of the tasks are always passed, and the others never. */
    private static SortedMap<Integer, List<Share>> levels(int tasks, int repeats, int... passed) {
        SortedMap<Integer, List<Share>> levels = new TreeMap<>();
        for (int some : passed) {
            levels.put(
                    levels.size() + 1, List.of(new Share(repeats, repeats, some), new Share(0, repeats, tasks - some)));
        }
        return levels;
    }
}
