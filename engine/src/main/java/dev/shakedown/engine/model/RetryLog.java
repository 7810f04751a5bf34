package dev.shakedown.engine.model;

import dev.shakedown.util.Texts;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Tells the user about retries at most twice a minute, however many calls fail. Thread-safe. */
final class RetryLog {
    private static final Logger LOG = LoggerFactory.getLogger(RetryLog.class);
    private static final long QUIET_NANOS = TimeUnit.SECONDS.toNanos(30);
    /** Brief throttling is how the limiter finds the limit, and no news. */
    private static final Duration NOTABLE_THROTTLE = Duration.ofSeconds(3);

    private final String model;
    private final AtomicLong nextLine = new AtomicLong(System.nanoTime());
    private final AtomicLong unreported = new AtomicLong();

    RetryLog(String model) {
        this.model = model;
    }

    void note(CallFailure failure, Duration delay) {
        if (failure.remedy() == CallFailure.Remedy.SLOW_DOWN && delay.compareTo(NOTABLE_THROTTLE) < 0) {
            return;
        }
        long now = System.nanoTime();
        long due = nextLine.get();
        if (now - due < 0 || !nextLine.compareAndSet(due, now + QUIET_NANOS)) {
            unreported.incrementAndGet();
            return;
        }
        long others = unreported.getAndSet(0);
        LOG.warn(
                "{}: {}; trying again in {}{}",
                model,
                failure.failure().reason(),
                Durations.format(delay),
                others == 0 ? "" : " (and " + Texts.count(others, "other failure") + " since the last notice)");
    }
}
