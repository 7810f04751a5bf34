package dev.shakedown.results.statistics;

import static dev.shakedown.results.statistics.TaskResultsTest.graded;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shakedown.testing.QuickTier;
import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.Random;
import java.util.stream.IntStream;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.junit.jupiter.api.Test;

@QuickTier
class RateDifferenceTest {
    private static List<TaskPair> singleTrials(int won, int lost, int drawn) {
        List<TaskPair> pairs = new ArrayList<>();
        pairs.addAll(Collections.nCopies(won, new TaskPair("", "", graded(0, 1), graded(1, 1))));
        pairs.addAll(Collections.nCopies(lost, new TaskPair("", "", graded(1, 1), graded(0, 1))));
        pairs.addAll(Collections.nCopies(drawn, new TaskPair("", "", graded(1, 1), graded(1, 1))));
        return pairs;
    }

    /** Darwin's maize, in which Fisher counted 863 of the 32,768 patterns at each end. */
    @Test
    void matchesFishersRandomisationTest() {
        List<TaskPair> pairs = IntStream.of(49, -67, 8, 16, 6, 23, 28, 41, 14, 29, 56, 24, 75, 60, -48)
                .mapToObj(gain -> new TaskPair("", "", graded(100, 200), graded(100 + gain, 200)))
                .toList();
        assertThat(RateDifference.of(pairs).pValueBeyond()).isCloseTo(2 * 863.0 / 32_768, within(1e-12));
    }

    /** Fisher's lady tasting tea, who gets 3 of 4 cups right with a chance of 17 in 70. */
    @Test
    void withOneTaskTheRepeatsGiveFishersExactTest() {
        RateDifference difference = RateDifference.of(List.of(new TaskPair("", "", graded(3, 4), graded(1, 4))));
        assertThat(difference.pValue()).isCloseTo(2 * 17.0 / 70, within(1e-12));
        assertThat(difference.pValueOfCollapse()).isCloseTo(2 * 4.0 / 56, within(1e-12));
    }

    @Test
    void theApproximationForManyTrialsIsCloseToTheExactValue() {
        double exact = 2 * new BinomialDistribution(3_000, 0.5).cumulativeProbability(1_445);
        assertThat(RateDifference.of(singleTrials(1_445, 1_555, 0)).pValue()).isCloseTo(exact, within(1e-4));
    }

    /** The table of Cavo and others (2012), with the values that the R package contingencytables gives for it. */
    @Test
    void withOneRepeatItIsMcNemarsExactTestAndAgrestiAndMinsInterval() {
        RateDifference difference = RateDifference.of(singleTrials(6, 16, 139));
        assertThat(difference.pValue()).isCloseTo(0.052479, within(1e-6));
        assertThat(difference.pValueBeyond()).isCloseTo(0.052479, within(1e-6));
        assertThat(difference.mean()).isCloseTo(-0.0621, within(5e-5));
        assertThat(difference.interval().low()).isCloseTo(-0.1182, within(5e-5));
        assertThat(difference.interval().high()).isCloseTo(-0.0045, within(5e-5));
    }

    @Test
    void matchesEveryPatternTriedWhenErrorsLeaveUnevenRepeats() {
        Random random = new Random(1);
        for (int round = 0; round < 50; round++) {
            List<TaskPair> pairs = new ArrayList<>();
            for (int task = 0; task < 10; task++) {
                int before = 1 + random.nextInt(7);
                int after = 1 + random.nextInt(7);
                pairs.add(new TaskPair(
                        "", "", graded(random.nextInt(before + 1), before), graded(random.nextInt(after + 1), after)));
            }
            long extreme = IntStream.range(0, 1 << 10)
                    .filter(signs -> distance(pairs, signs) >= distance(pairs, 0) - 1e-9)
                    .count();
            assertThat(SignFlipPermutation.pValue(pairs)).isCloseTo(extreme / 1024.0, within(1e-12));
        }
    }

    private static double distance(List<TaskPair> pairs, int signs) {
        return Math.abs(IntStream.range(0, pairs.size())
                .mapToDouble(task ->
                        ((signs >> task & 1) == 0 ? 1 : -1) * pairs.get(task).difference())
                .sum());
    }

    @Test
    void manyFlipsAreApproximatedClosely() {
        double exact = 2 * new BinomialDistribution(1_100, 0.5).cumulativeProbability(517);
        assertThat(SignFlipPermutation.pValue(singleTrials(583, 517, 0))).isCloseTo(exact, within(1e-4));
    }

    @Test
    void agreementOnFewTasksIsNoCertainty() {
        RateDifference difference = RateDifference.of(singleTrials(0, 0, 10));
        assertThat(difference.pValueBeyond()).isEqualTo(1);
        assertThat(difference.interval().high()).isCloseTo(1.96 / 12, within(1e-4));
        assertThat(SignFlipPermutation.pValue(singleTrials(5, 0, 95))).isEqualTo(0.0625);
    }

    @Test
    void holmStepsDownAndNeverReorders() {
        assertThat(HolmCorrection.adjust(0.01, 0.04, 0.03, 0.005))
                .containsExactly(new double[] {0.03, 0.06, 0.06, 0.02}, within(1e-12));
        assertThat(HolmCorrection.adjust(0.7, 0.6)).containsExactly(1, 1);
    }
}
