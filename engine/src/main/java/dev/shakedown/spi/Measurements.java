package dev.shakedown.spi;

import java.util.List;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.function.Consumer;

/** Carries measurements to whoever listens. Like the log, there is one for the process, and no result depends on it. */
public final class Measurements {
    private static final List<Consumer<Measurement>> LISTENERS = new CopyOnWriteArrayList<>();

    private Measurements() {}

    public static void publish(Measurement measurement) {
        for (Consumer<Measurement> listener : LISTENERS) {
            listener.accept(measurement);
        }
    }

    /**
     * @param listener is called on the threads of many trials at once, and must not block
     * @return what stops the listening
     */
    public static Runnable listen(Consumer<Measurement> listener) {
        LISTENERS.add(listener);
        return () -> LISTENERS.remove(listener);
    }
}
