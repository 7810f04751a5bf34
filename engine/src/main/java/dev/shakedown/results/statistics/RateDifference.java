package dev.shakedown.results.statistics;

import java.util.List;

/**
 * How much higher the candidate's pass rate is than the baseline's, on the same tasks.
 *
 * @param pValue of this pair alone, for a difference on these very tasks
 * @param pValueBeyond for a difference on other tasks like them, to which repeats add little
 * @param pValueOfCollapse what {@code pValue} would be if the candidate had failed every trial
 */
public record RateDifference(
        double mean, ConfidenceInterval interval, double pValue, double pValueBeyond, double pValueOfCollapse) {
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
                TrialPermutation.pValueOfCollapse(pairs));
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
