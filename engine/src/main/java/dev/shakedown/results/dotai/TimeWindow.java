package dev.shakedown.results.dotai;

import java.time.Duration;
import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A stretch of time, with both its ends. */
record TimeWindow(Instant start, Instant end) {
    /** For clocks that differ a little, and for the set-up that reports leave out of their times. */
    static final Duration SLACK = Duration.ofSeconds(30);

    static TimeWindow from(Instant start, Duration length) {
        return new TimeWindow(start, start.plus(length));
    }

    boolean holds(@Nullable Instant time) {
        return time != null && !time.isBefore(start) && !time.isAfter(end);
    }

    boolean nearlyHolds(@Nullable Instant time) {
        return new TimeWindow(start.minus(SLACK), end.plus(SLACK)).holds(time);
    }
}
