package dev.shakedown.engine.metrics;

import java.util.Collections;
import java.util.List;
import java.util.Set;
import java.util.WeakHashMap;
import java.util.function.ToDoubleFunction;

/** The objects behind one gauge, such as the pools of one name. It keeps none of them alive. */
final class GaugeSources<T> {
    private final Set<T> members = Collections.newSetFromMap(new WeakHashMap<>());

    synchronized void add(T source) {
        members.add(source);
    }

    double sum(ToDoubleFunction<T> reading) {
        return copy().stream().mapToDouble(reading).sum();
    }

    private synchronized List<T> copy() {
        return List.copyOf(members);
    }
}
