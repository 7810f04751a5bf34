package dev.shakedown.engine.decision;

import dev.shakedown.spi.TrialStatus;
import java.util.stream.IntStream;

/**
 * One model's results by their tasks' places in the {@link DrawnOrder}. A task counts once its trials and those of every
 * earlier task have ended, so what counts does not depend on which answers came quickly.
 */
final class CountedResults {
    /** A mean of shares can fall short of its true value by rounding alone. */
    private static final double ROUNDING = 1e-12;

    private final int repeats;
    private final int[] passed;
    private final int[] graded;
    private final int[] ended;
    private int counted;
    private int countedWithGrade;
    private long ungraded;
    private double sumOfShares;

    CountedResults(int tasks, int repeats) {
        this.repeats = repeats;
        passed = new int[tasks];
        graded = new int[tasks];
        ended = new int[tasks];
    }

    void add(int place, TrialStatus status) {
        ended[place]++;
        graded[place] += status == TrialStatus.PASSED || status == TrialStatus.FAILED ? 1 : 0;
        passed[place] += status == TrialStatus.PASSED ? 1 : 0;
        for (; counted < ended.length && ended[counted] >= repeats; counted++) {
            ungraded += ended[counted] - graded[counted];
            if (isGraded(counted)) {
                countedWithGrade++;
                sumOfShares += share(counted);
            }
        }
    }

    int counted() {
        return counted;
    }

    boolean isGraded(int place) {
        return graded[place] > 0;
    }

    double share(int place) {
        return (double) passed[place] / graded[place];
    }

    /** Of the counted tasks that have a grade, in order. */
    double[] shares() {
        return IntStream.range(0, counted)
                .filter(this::isGraded)
                .mapToDouble(this::share)
                .toArray();
    }

    /** Whether at most this share of the counted trials are errors or skipped. */
    boolean hasFewErrors(double most) {
        return ungraded == 0 || (double) ungraded / ((long) counted * repeats) <= most;
    }

    /** What the pass rate over all tasks must come to against a gate, whatever the remaining ones bring. */
    SweepDecision.Gate whateverRemains(double least) {
        int remaining = ended.length - counted;
        if (countedWithGrade == 0) {
            return SweepDecision.Gate.OPEN;
        }
        if (sumOfShares / (countedWithGrade + remaining) + ROUNDING >= least) {
            return SweepDecision.Gate.MET;
        }
        return (sumOfShares + remaining) / (countedWithGrade + remaining) + ROUNDING < least
                ? SweepDecision.Gate.MISSED
                : SweepDecision.Gate.OPEN;
    }
}
