package dev.shakedown.bench;

import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;

/**
 * A line of the result.
 *
 * @param values by harness
 * @param met true also if there is no target
 */
record ResultRow(String measure, String format, Map<String, Double> values, String target, boolean met) {
    static ResultRow of(String measure, String format, Map<String, Double> values) {
        return new ResultRow(measure, format, values, "", true);
    }

    ResultRow atMost(double bound) {
        return new ResultRow(measure, format, values, "at most " + show(bound), ours() <= bound);
    }

    ResultRow atLeast(double bound) {
        return new ResultRow(measure, format, values, "at least " + show(bound), ours() >= bound);
    }

    double ours() {
        return values.get(ShakedownHarness.NAME);
    }

    /** The lowest value of the other harnesses, if they ran. */
    OptionalDouble lowestPeer() {
        return values.entrySet().stream()
                .filter(entry -> !entry.getKey().equals(ShakedownHarness.NAME))
                .mapToDouble(Map.Entry::getValue)
                .min();
    }

    String cell(String harness) {
        return values.containsKey(harness) ? show(values.get(harness)) : "";
    }

    private String show(double value) {
        return String.format(Locale.ROOT, format, value);
    }
}
