package dev.shakedown.engine.metrics;

import dev.shakedown.util.Texts;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Function;

/** The meters for each value of a label whose values users choose. Beyond a bound, new values share one. */
final class LabelledMeters<T> {
    static final int MOST_VALUES = 100;
    static final String OVERFLOW = "(other)";

    private static final int LONGEST_VALUE = 200;

    private final Map<String, T> known = new ConcurrentHashMap<>();
    private final Function<String, T> register;

    LabelledMeters(Function<String, T> register) {
        this.register = register;
    }

    T of(String value) {
        String label = Texts.abridge(value, LONGEST_VALUE);
        T meters = known.get(label);
        return meters != null ? meters : add(label);
    }

    private synchronized T add(String label) {
        return known.computeIfAbsent(
                known.size() < MOST_VALUES || known.containsKey(label) ? label : OVERFLOW, register);
    }
}
