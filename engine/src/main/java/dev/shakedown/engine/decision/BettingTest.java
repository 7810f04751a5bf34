package dev.shakedown.engine.decision;

import java.util.Arrays;
import java.util.Map;
import java.util.TreeMap;

/**
 * Tests whether values from 0 to 1 have a given mean, and stays valid however often it is looked at (Waudby-Smith and
 * Ramdas, "Estimating means of bounded random variables by betting", 2024).
 *
 * <p>Two accounts each start with 1. One bets on every value being above that mean, and the other below, at odds that are
 * fair if it is the true one. By Ville's inequality, the chance that an account then ever reaches k is at most 1/k.
 */
public final class BettingTest {
    /** Each account is split evenly among these shares of what it could lose. Small ones find small gaps. */
    private static final double[] STAKES = {0.03, 0.06, 0.12, 0.2, 0.3, 0.45, 0.65, 0.9};

    /** The most that the chance of any wrong finding may be. */
    public static final double LEVEL = 0.05;

    /** Keeps the odds finite. */
    private static final double MARGIN = 1e-9;

    private static final int HALVINGS = 40;

    private final double mean;
    private final double[] above = new double[STAKES.length];
    private final double[] below = new double[STAKES.length];
    private double peak = 1;
    private boolean higher;
    private int seen;
    private int seenAtPeak;

    public BettingTest(double mean) {
        this.mean = Math.clamp(mean, MARGIN, 1 - MARGIN);
        Arrays.fill(above, 1.0 / STAKES.length);
        Arrays.fill(below, 1.0 / STAKES.length);
    }

    public static BettingTest of(double mean, double[] values) {
        BettingTest test = new BettingTest(mean);
        for (double value : values) {
            test.add(value);
        }
        return test;
    }

    public void add(double value) {
        double rise = (value - mean) / mean;
        double fall = (mean - value) / (1 - mean);
        double up = 0;
        double down = 0;
        for (int stake = 0; stake < STAKES.length; stake++) {
            above[stake] *= 1 + STAKES[stake] * rise;
            below[stake] *= 1 + STAKES[stake] * fall;
            up += above[stake];
            down += below[stake];
        }
        seen++;
        if (Math.max(up, down) > peak) {
            peak = Math.max(up, down);
            higher = up > down;
            seenAtPeak = seen;
        }
    }

    /** Two-sided. It never rises. */
    public double pValue() {
        return Math.min(1, 2 / peak);
    }

    /** Whether the evidence is for a higher mean, and not a lower one. */
    public boolean higher() {
        return higher;
    }

    /** How many values there were when the evidence was strongest. */
    public int seenAtPeak() {
        return seenAtPeak;
    }

    /**
     * The lower end of a 95% confidence sequence for the mean.
     *
     * @param values how often each has come
     */
    public static double lowerBound(Map<Double, Long> values) {
        double low = 0;
        double high = 1;
        for (int halving = 0; halving < HALVINGS; halving++) {
            double middle = (low + high) / 2;
            if (accountAbove(middle, values) >= 2 / LEVEL) {
                low = middle;
            } else {
                high = middle;
            }
        }
        return low;
    }

    public static double upperBound(Map<Double, Long> values) {
        Map<Double, Long> mirrored = new TreeMap<>();
        values.forEach((value, times) -> mirrored.merge(1 - value, times, Long::sum));
        return 1 - lowerBound(mirrored);
    }

    private static double accountAbove(double mean, Map<Double, Long> values) {
        return Arrays.stream(STAKES)
                        .map(stake -> Math.exp(values.entrySet().stream()
                                .mapToDouble(
                                        value -> value.getValue() * Math.log1p(stake * (value.getKey() - mean) / mean))
                                .sum()))
                        .sum()
                / STAKES.length;
    }
}
