package dev.shakedown.bench;

import java.util.List;

/** What a harness has on record after a run: its passed trials, and the times that it gave their model calls. */
record StoredTotals(int passed, List<Double> modelMillis) {
    /** Zero if there are no values. */
    static double median(List<Double> values) {
        return values.stream().sorted().skip(values.size() / 2).findFirst().orElse(0.0);
    }
}
