package dev.shakedown.engine.model;

import dev.shakedown.util.input.Durations;
import dev.shakedown.util.input.InputNode;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;

/**
 * How long a provider is waited for.
 *
 * @param retries further tries after a passing failure
 * @param throttleTimeout how long one call may go on being throttled
 * @param outageTimeout how long trials are held while the provider is down
 */
record RetryPolicy(
        Duration timeout,
        Duration idleTimeout,
        int retries,
        Duration retryDelay,
        Duration throttleTimeout,
        Duration outageTimeout) {
    private static final Duration USUAL_TIMEOUT = Duration.ofHours(1);

    /** A model that hides its thinking sends nothing for as long as that takes. */
    private static final Duration USUAL_IDLE_TIMEOUT = Duration.ofMinutes(30);

    private static final Duration LONGEST_DELAY = Duration.ofSeconds(30);
    private static final Duration LONGEST_HINT = Duration.ofMinutes(10);

    static RetryPolicy read(InputNode provider) {
        return new RetryPolicy(
                provider.get("timeout").duration().orElse(USUAL_TIMEOUT),
                provider.get("idle_timeout").duration().orElse(USUAL_IDLE_TIMEOUT),
                provider.get("retries").integer(0, 1_000).orElse(5),
                provider.get("retry_delay").duration().orElse(Duration.ofMillis(500)),
                provider.get("throttle_timeout").duration().orElse(Duration.ofMinutes(2)),
                provider.get("outage_timeout").duration().orElse(Duration.ofMinutes(10)));
    }

    /** Sweeps of schema 3 stored their defaults, 10 and 5 minutes, which cut silent thinking off. Those give way. */
    RetryPolicy renewed() {
        return timeout.equals(Duration.ofMinutes(10)) && idleTimeout.equals(Duration.ofMinutes(5))
                ? new RetryPolicy(
                        USUAL_TIMEOUT, USUAL_IDLE_TIMEOUT, retries, retryDelay, throttleTimeout, outageTimeout)
                : this;
    }

    /** Without the wait for an outage, which moves no result and so must not make two sweeps differ. */
    Map<String, Object> settings() {
        return Map.of(
                "timeout",
                Durations.format(timeout),
                "idle_timeout",
                Durations.format(idleTimeout),
                "retries",
                retries,
                "retry_delay",
                Durations.format(retryDelay),
                "throttle_timeout",
                Durations.format(throttleTimeout));
    }

    /** Doubles with each failure, with jitter so that calls part ways, and is never less than the server asked. */
    Duration delay(int failures, @Nullable Duration hint) {
        double longest = Math.max(LONGEST_DELAY.toMillis(), retryDelay.toMillis());
        double full = Math.min(longest, Math.scalb((double) retryDelay.toMillis(), failures - 1));
        Duration delay =
                Duration.ofMillis(Math.round(full * ThreadLocalRandom.current().nextDouble(0.75, 1)));
        return hint != null && hint.compareTo(delay) > 0 ? hint : delay;
    }

    /** Whether a wait that the server asks for is better spent with the sweep stopped. */
    boolean isTooLong(Duration hint) {
        return hint.compareTo(LONGEST_HINT) > 0 && hint.compareTo(throttleTimeout) > 0;
    }
}
