package dev.shakedown.results.statistics;

import java.util.Comparator;
import java.util.List;
import java.util.stream.IntStream;

/** Holm's correction, which bounds the chance that any one of several tests finds a difference that is not there. */
final class HolmCorrection {
    private HolmCorrection() {}

    /** The adjusted p-values, in the same order. */
    static double[] adjust(double... pValues) {
        List<Integer> ascending = IntStream.range(0, pValues.length)
                .boxed()
                .sorted(Comparator.comparingDouble(test -> pValues[test]))
                .toList();
        double[] adjusted = new double[pValues.length];
        double floor = 0;
        for (int rank = 0; rank < pValues.length; rank++) {
            int test = ascending.get(rank);
            floor = Math.clamp((pValues.length - rank) * pValues[test], floor, 1);
            adjusted[test] = floor;
        }
        return adjusted;
    }
}
