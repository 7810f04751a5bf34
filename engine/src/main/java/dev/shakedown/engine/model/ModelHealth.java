package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.ConcurrentSkipListSet;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import java.util.concurrent.atomic.AtomicReference;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Whether a model is still worth calling. Thread-safe. */
final class ModelHealth {
    private static final int MOST_UNEXPLAINED_FAILURES = 5;
    private static final int LEAST_THROTTLES = 10;
    private static final Duration FIRST_OUTAGE = Duration.ofSeconds(1);
    private static final Duration LATER_OUTAGE = Duration.ofMinutes(2);

    final ProviderOutage outage;

    private final Consumer<Failure> onStop;
    private final Consumer<Failure> onAccountSpent;
    private final AtomicReference<@Nullable Failure> failure = new AtomicReference<>();
    private final CountDownLatch stopping = new CountDownLatch(1);
    private final AtomicLong nextCallNumber = new AtomicLong();
    private final ConcurrentSkipListSet<Long> openBeforeFirstReply = new ConcurrentSkipListSet<>();
    private final AtomicInteger unexplainedFailures = new AtomicInteger();
    private final AtomicInteger throttles = new AtomicInteger();
    private volatile long throttledSince;
    private volatile boolean works;
    private volatile boolean reached;
    private volatile @Nullable Long unreachableSince;

    ModelHealth(ProviderOutage outage, Consumer<Failure> onStop, Consumer<Failure> onAccountSpent) {
        this.outage = outage;
        this.onStop = onStop;
        this.onAccountSpent = onAccountSpent;
    }

    Optional<Failure> stopped() {
        return Optional.ofNullable(failure.get());
    }

    /** @return the first reason that was given, which every call fails with from now on */
    Failure stop(Failure reason) {
        if (failure.compareAndSet(null, reason)) {
            stopping.countDown();
            outage.close();
            onStop.accept(reason);
        }
        return requireNonNull(failure.get());
    }

    /** Whether a reason to stop ends without the user's help. The trials that meet it are left unrun. */
    static boolean passesInTime(Failure reason) {
        return reason.cause() == FailureCause.UNAVAILABLE || reason.cause() == FailureCause.THROTTLED;
    }

    /** Stops every model on the same key. */
    void stopAccount(Failure reason) {
        onAccountSpent.accept(reason);
        stop(reason);
    }

    void throwIfStopped() {
        Failure reason = failure.get();
        if (reason != null) {
            throw new TrialFault(reason);
        }
    }

    /** Ends early if the model is stopped. */
    void sleep(Duration time) throws InterruptedException {
        if (stopping.await(time.toNanos(), TimeUnit.NANOSECONDS)) {
            throwIfStopped();
        }
    }

    /** Notes the start of a call. Its number goes to {@link #end}. */
    long begin() {
        if (works) {
            return -1;
        }
        long callNumber = nextCallNumber.getAndIncrement();
        openBeforeFirstReply.add(callNumber);
        return callNumber;
    }

    void end(long callNumber) {
        if (callNumber >= 0) {
            openBeforeFirstReply.remove(callNumber);
        }
    }

    /** Notes that the model has read a prompt, so that its settings are right. */
    void worked() {
        works = true;
        throttles.set(0);
    }

    /**
     * Notes a throttled call.
     *
     * @return whether several have been throttled over at least this long, with no reply in between
     */
    synchronized boolean throttledTooLong(Duration throttleTimeout) {
        long now = System.nanoTime();
        if (throttles.getAndIncrement() == 0) {
            throttledSince = now;
        }
        return throttles.get() >= LEAST_THROTTLES && now - throttledSince >= throttleTimeout.toNanos();
    }

    boolean hasWorked() {
        return works;
    }

    /**
     * Notes a call that failed for an unknown reason. Errors come back sooner than replies, so a few bad prompts among
     * many good ones must not stop the model: nothing is decided while an earlier call is still open.
     *
     * @return whether so many have failed, and none worked, that the settings must be at fault
     */
    boolean failedTooOften(long callNumber) {
        return !works
                && unexplainedFailures.incrementAndGet() >= MOST_UNEXPLAINED_FAILURES
                && openBeforeFirstReply.lower(callNumber) == null;
    }

    void reached() {
        reached = true;
        unreachableSince = null;
    }

    boolean wasReached() {
        return reached;
    }

    /**
     * Notes a failed connection.
     *
     * @return whether the server has been away too long: a second if it was never there, or minutes if it was
     */
    boolean isGone() {
        long now = System.nanoTime();
        Long since = unreachableSince;
        if (since == null) {
            unreachableSince = now;
            return false;
        }
        return now - since > (reached ? LATER_OUTAGE : FIRST_OUTAGE).toNanos();
    }
}
