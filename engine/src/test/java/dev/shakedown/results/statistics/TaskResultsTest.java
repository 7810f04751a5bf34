package dev.shakedown.results.statistics;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import dev.shakedown.engine.store.TaskTotals.Bucket;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.testing.QuickTier;
import java.util.Arrays;
import java.util.List;
import org.hipparchus.distribution.discrete.BinomialDistribution;
import org.junit.jupiter.api.Test;

@QuickTier
class TaskResultsTest {
    static TrialCounts graded(long passed, long graded) {
        return new TrialCounts(passed, passed, graded - passed, 0, 0);
    }

    static TaskResults of(TrialCounts... tasks) {
        return new TaskResults(
                Arrays.stream(tasks)
                        .map(counts -> new Bucket(0, "suite", List.of(), counts, 1))
                        .toList(),
                false);
    }

    @Test
    void drawsAreCountedWithoutReplacement() {
        TaskResults results = of(graded(3, 10));
        assertThat(results.passAt(1)).isCloseTo(0.3, within(1e-12));
        assertThat(results.passAt(5)).isCloseTo(1 - 21.0 / 252, within(1e-12));
        assertThat(results.passAt(8)).isEqualTo(1);
        assertThat(results.passHat(2)).isCloseTo(3.0 / 45, within(1e-12));
        assertThat(results.passHat(4)).isZero();
        assertThat(of(graded(4_999, 5_000)).passHat(2_500)).isCloseTo(0.5, within(1e-9));
    }

    @Test
    void bothEstimatesAreUnbiased() {
        BinomialDistribution passes = new BinomialDistribution(5, 0.6);
        for (int k = 1; k <= 5; k++) {
            double any = 0;
            double all = 0;
            for (int passed = 0; passed <= 5; passed++) {
                any += passes.probability(passed) * of(graded(passed, 5)).passAt(k);
                all += passes.probability(passed) * of(graded(passed, 5)).passHat(k);
            }
            assertThat(any).isCloseTo(1 - Math.pow(0.4, k), within(1e-12));
            assertThat(all).isCloseTo(Math.pow(0.6, k), within(1e-12));
        }
    }

    @Test
    void aTaskWithTooFewGradedTrialsIsLeftOut() {
        TaskResults results = of(graded(3, 3), new TrialCounts(0, 0, 2, 1, 0));
        assertThat(results.passHat(2)).isEqualTo(0.5);
        assertThat(results.passHat(3)).isEqualTo(1);
        assertThat(results.tasksGraded(3)).isEqualTo(1);
        assertThat(results.passAt(4)).isNull();
    }

    @Test
    void errorsLeaveARangeAndSkipsDoNot() {
        TaskResults results =
                of(new TrialCounts(2, 1, 1, 1, 0), new TrialCounts(0, 0, 0, 4, 0), new TrialCounts(0, 0, 0, 0, 4));
        assertThat(results.passRate().rate()).isCloseTo(2.0 / 3, within(1e-12));
        assertThat(results.firstTryRate()).isCloseTo(1.0 / 3, within(1e-12));
        assertThat(results.range()).isEqualTo(new ConfidenceInterval(0.25, 0.875));
        assertThat(of().range()).isEqualTo(new ConfidenceInterval(0, 1));
    }

    @Test
    void exactlyTheLimitOfErrorsStillBearsAVerdict() {
        assertThat(ErrorLimit.DEFAULT.objection(new TrialCounts(57, 57, 0, 2, 1), 0))
                .isEmpty();
        assertThat(ErrorLimit.DEFAULT.objection(new TrialCounts(56, 56, 0, 2, 1), 0))
                .contains("2 errors and 1 skip in 59 trials, which is more than 5%");
        assertThat(ErrorLimit.DEFAULT.objection(new TrialCounts(57, 57, 0, 0, 0), 1))
                .contains("1 trial still to run");
        assertThat(new ErrorLimit(1).objection(new TrialCounts(0, 0, 0, 3, 0), 0))
                .contains("no graded trial");
    }
}
