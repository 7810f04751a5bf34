package dev.shakedown.app;

import dev.shakedown.util.HeapUsage;
import org.slf4j.LoggerFactory;

/** For what a timer, a handler or a thread throws, which comes back to nobody. */
public final class UncaughtFailures {
    private UncaughtFailures() {}

    public static void log(Throwable failure) {
        if (!HeapUsage.noteIfExhausted(failure)) {
            LoggerFactory.getLogger(UncaughtFailures.class)
                    .error("a bug in Shakedown; SHAKEDOWN_DEBUG=1 shows where", failure);
        } else if (HeapUsage.exhaustions() == 1) {
            LoggerFactory.getLogger(UncaughtFailures.class).error("out of memory");
        }
    }
}
