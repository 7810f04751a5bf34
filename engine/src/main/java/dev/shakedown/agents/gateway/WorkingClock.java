package dev.shakedown.agents.gateway;

import java.time.Duration;
import java.util.function.LongSupplier;

/**
 * An agent's working time. While a call is open the clock stands, and afterwards only the time of the reply itself
 * counts, so that no wait for a limit, a retry or an outage does. Not thread-safe.
 */
final class WorkingClock {
    private final LongSupplier nanoTime;
    private long last;
    private long worked;

    /** The time with calls open that has not been counted. */
    private long held;

    private int open;

    WorkingClock(LongSupplier nanoTime) {
        this.nanoTime = nanoTime;
        last = nanoTime.getAsLong();
    }

    void restart() {
        advance();
        worked = 0;
    }

    void callOpened() {
        advance();
        open++;
    }

    /** @param latency zero if there was no reply */
    void callEnded(Duration latency) {
        advance();
        long counted = Math.min(held, latency.toNanos());
        worked += counted;
        held = --open == 0 ? 0 : held - counted;
    }

    Duration worked() {
        advance();
        return Duration.ofNanos(worked);
    }

    private void advance() {
        long now = nanoTime.getAsLong();
        if (open == 0) {
            worked += now - last;
        } else {
            held += now - last;
        }
        last = now;
    }
}
