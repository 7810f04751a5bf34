package dev.shakedown.results.dotai;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/**
 * A test that ran.
 *
 * @param place its class, file and suite
 * @param window the time within which it ran; null if the report does not say
 * @param slot just when it ran, where the report lets that be worked out
 * @param failure null if it passed
 */
record JunitCase(
        String place,
        String name,
        Duration duration,
        @Nullable TimeWindow window,
        @Nullable TimeWindow slot,
        @Nullable TestFailure failure) {
    /** @param detail the message, then the text below it */
    record TestFailure(String type, String message, String detail) {}

    boolean mayHaveRunAt(@Nullable Instant time) {
        return window == null || window.nearlyHolds(time);
    }
}
