package dev.shakedown.results.statistics;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.decision.BettingTest;
import dev.shakedown.engine.decision.SweepDecision;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/**
 * How much higher the candidate's pass rate is than the baseline's, on the same tasks.
 *
 * @param pValue of this pair alone, for a difference on these very tasks
 * @param pValueBeyond for a difference on other tasks like them, to which repeats add little
 * @param pValueOfCollapse what {@code pValue} would be if the candidate had failed every trial
 * @param higher whether the evidence is that the candidate is better, and not worse
 */
public record RateDifference(
        double mean,
        ConfidenceInterval interval,
        double pValue,
        double pValueBeyond,
        double pValueOfCollapse,
        boolean higher) {
    /** @param pairs at least one */
    static RateDifference of(List<TaskPair> pairs) {
        double sum = pairs.stream().mapToDouble(TaskPair::difference).sum();
        double squares = pairs.stream()
                .mapToDouble(pair -> pair.difference() * pair.difference())
                .sum();
        return new RateDifference(
                sum / pairs.size(),
                interval(pairs.size(), sum, squares),
                TrialPermutation.pValue(pairs),
                SignFlipPermutation.pValue(pairs),
                TrialPermutation.pValueOfCollapse(pairs),
                sum > 0);
    }

    /**
     * By the test that stops a sweep. Its interval also keeps to that of the moment when the evidence was strongest, as a
     * confidence sequence may, so that it agrees with the verdict.
     *
     * @param pairs at least one, in the order in which they were drawn
     */
    static RateDifference sequential(List<TaskPair> pairs) {
        double[] values = pairs.stream()
                .mapToDouble(pair -> SweepDecision.asValue(pair.difference()))
                .toArray();
        double[] collapse = pairs.stream()
                .mapToDouble(pair ->
                        SweepDecision.asValue(-requireNonNull(pair.baseline().share())))
                .toArray();
        double equal = SweepDecision.asValue(0);
        BettingTest test = BettingTest.of(equal, values);
        Map<Double, Long> all = PassRate.frequencies(values);
        Map<Double, Long> atPeak = PassRate.frequencies(Arrays.copyOf(values, test.seenAtPeak()));
        double mean = pairs.stream().mapToDouble(TaskPair::difference).sum() / pairs.size();
        double low = 2 * Math.max(BettingTest.lowerBound(all), BettingTest.lowerBound(atPeak)) - 1;
        double high = 2 * Math.min(BettingTest.upperBound(all), BettingTest.upperBound(atPeak)) - 1;
        return new RateDifference(
                mean,
                new ConfidenceInterval(Math.min(low, mean), Math.max(high, mean)),
                test.pValue(),
                test.pValue(),
                BettingTest.of(equal, collapse).pValue(),
                test.higher());
    }

    /**
     * Agresti and Min's 95% interval for paired proportions, with shares in place of single outcomes. It adds half a task
     * won, half a task lost and one drawn, so that a few tasks that agree by chance do not make it narrow.
     */
    private static ConfidenceInterval interval(int tasks, double sum, double squares) {
        double size = tasks + 2.0;
        double centre = sum / size;
        double radius = PassRate.Z * Math.sqrt(((squares + 1) / size - centre * centre) / size);
        return new ConfidenceInterval(Math.max(-1, centre - radius), Math.min(1, centre + radius));
    }
}
