package dev.shakedown.engine.model;

import java.time.Duration;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Whether one model's provider is down. While it is, calls are held, and one at a time goes out as a probe. Evidence is
 * ordered by when calls were sent, because errors come back sooner than replies. Times are {@link System#nanoTime}.
 * Thread-safe.
 */
final class ProviderOutage {
    private static final Logger LOG = LoggerFactory.getLogger(ProviderOutage.class);

    /** So many calls that fail in a row are not down to their prompts. */
    private static final int FAILED_CALLS = 10;

    private static final Duration LONGEST_GAP = Duration.ofSeconds(10);

    /** A probe that hangs keeps the next one back no longer than this. */
    private static final Duration OPEN_PROBE = Duration.ofMinutes(1);

    private final String model;
    private final RetryPolicy retryPolicy;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private long lastAnswered = System.nanoTime();
    private int failedCalls;
    private long firstFailed;
    private int probes;
    private long nextProbe;
    private long countedUntil;
    private Duration gap = Duration.ZERO;
    private Duration lasted = Duration.ZERO;
    private boolean closed;
    private volatile boolean down;
    private final AtomicInteger held = new AtomicInteger();

    ProviderOutage(String model, RetryPolicy retryPolicy) {
        this.model = model;
        this.retryPolicy = retryPolicy;
    }

    boolean isOn() {
        return down;
    }

    /** How many calls wait for it to end. */
    int held() {
        return held.get();
    }

    /**
     * Waits until a call may go out.
     *
     * @return whether it goes as a probe, in which case {@link #probeEnded} must follow
     */
    boolean awaitTurn() throws InterruptedException {
        if (!down) {
            return false;
        }
        lock.lockInterruptibly();
        held.incrementAndGet();
        try {
            while (down) {
                long now = System.nanoTime();
                if (now - nextProbe >= 0) {
                    nextProbe = now + OPEN_PROBE.toNanos();
                    return true;
                }
                long unused = changed.awaitNanos(nextProbe - now);
            }
            return false;
        } finally {
            held.decrementAndGet();
            lock.unlock();
        }
    }

    /** Sets the time of the next probe, whatever became of this one. */
    void probeEnded() {
        locked(() -> {
            nextProbe = System.nanoTime() + gap.toNanos();
            changed.signalAll();
        });
    }

    /** Notes that the model answered a call that was sent at this time. */
    void answered(long sent) {
        locked(() -> {
            lastAnswered = sent - lastAnswered > 0 ? sent : lastAnswered;
            if (failedCalls > 0 && sent - firstFailed > 0) {
                failedCalls = 0;
                if (down && probes > 0) {
                    LOG.warn("{}: the provider answers again, and its trials go on", model);
                }
                release();
            }
        });
    }

    /** Whether the model has answered a call that was sent after this time. */
    boolean answeredSince(long time) {
        lock.lock();
        try {
            return lastAnswered - time > 0;
        } finally {
            lock.unlock();
        }
    }

    /** Notes the first failure of a call. Its later ones say no more about the provider. */
    void suspect(long sent, CallFailure failure) {
        locked(() -> {
            if (count(sent) && failedCalls >= FAILED_CALLS) {
                start(failure);
            }
        });
    }

    /** Holds calls from now on, unless one that was sent later than the failed one has been answered. */
    void begin(long sent, CallFailure failure) {
        locked(() -> {
            if (count(sent)) {
                start(failure);
            }
        });
    }

    /**
     * Only probes and the gaps between them add to its length, so a pause does not.
     *
     * @return whether it has lasted too long
     */
    boolean probeFailed(long sent, CallFailure failure) {
        lock.lock();
        try {
            long now = System.nanoTime();
            lasted = lasted.plus(gap).plusNanos(Math.min(now - sent, now - countedUntil));
            countedUntil = now;
            gap = gapAfter(++probes, failure);
            if (down && probes == 1) {
                LOG.warn(
                        "{}: {}; holding its trials until it answers",
                        model,
                        failure.failure().reason());
            }
            return down && lasted.compareTo(retryPolicy.outageTimeout()) >= 0;
        } finally {
            lock.unlock();
        }
    }

    /** Holds nothing from now on. */
    void close() {
        locked(() -> {
            closed = true;
            release();
        });
    }

    private boolean count(long sent) {
        if (lastAnswered - sent > 0) {
            return false;
        }
        if (failedCalls++ == 0) {
            firstFailed = sent;
        }
        return true;
    }

    private void start(CallFailure failure) {
        if (!down && !closed) {
            probes = 0;
            lasted = Duration.ZERO;
            gap = gapAfter(0, failure);
            countedUntil = System.nanoTime();
            nextProbe = countedUntil + gap.toNanos();
            down = true;
        }
    }

    private Duration gapAfter(int failedProbes, CallFailure failure) {
        Duration growing = retryPolicy.delay(failedProbes + 1, null);
        Duration capped = growing.compareTo(LONGEST_GAP) < 0 ? growing : LONGEST_GAP;
        Duration least = retryPolicy.delay(1, failure.hint());
        return least.compareTo(capped) > 0 ? least : capped;
    }

    private void release() {
        down = false;
        changed.signalAll();
    }

    private void locked(Runnable step) {
        lock.lock();
        try {
            step.run();
        } finally {
            lock.unlock();
        }
    }
}
