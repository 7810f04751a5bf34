package dev.shakedown.engine.model.limit;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;
import java.util.Comparator;
import java.util.NavigableSet;
import java.util.TreeSet;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;

/**
 * Admits calls to one model. It has no thread of its own: whoever ends a call hands permits to the front of the queue,
 * and only the first waiter watches the clock.
 */
public final class CallLimiter {
    private static final double NANOS_PER_SECOND = 1e9;
    private static final int SHORT_QUEUE = 64;

    private final long origin = System.nanoTime();
    private final ReentrantLock lock = new ReentrantLock();
    private final NavigableSet<Waiter> queue = new TreeSet<>(
            Comparator.<Waiter>comparingLong(waiter -> waiter.seniority).thenComparingLong(waiter -> waiter.arrival));
    private final AdmissionControl admission;
    private final @Nullable SharedLimit shared;
    private long arrivals;
    private @Nullable Failure stopped;
    private volatile int usefulConcurrency = Integer.MAX_VALUE;

    /** @param shared the same limits over all processes, which a call passes last */
    public CallLimiter(DeclaredLimits limits, @Nullable SharedLimit shared) {
        this.shared = shared;
        admission = new AdmissionControl(limits);
    }

    /**
     * @param limit the most calls allowed in flight
     * @param rate the calls a second that the provider is thought to accept, or null while calls are not paced
     * @param hold what the first waiter waits for
     */
    public record State(int limit, @Nullable Double rate, int inFlight, int waiting, AdmissionDelay hold) {}

    /**
     * Waits until a call may be sent. The lowest seniority goes first, and equals go in order of arrival. All
     * calls of one trial should share a seniority, which also tells a request that is always refused from a limit.
     *
     * @throws TrialFault once the limiter is stopped
     */
    public CallPermit acquire(long estimatedTokens, long seniority) throws InterruptedException {
        CallPermit own = acquireHere(estimatedTokens, seniority);
        try {
            return shared == null ? own : new BothPermits(own, shared.acquire(estimatedTokens));
        } catch (InterruptedException | RuntimeException e) {
            own.released();
            throw e;
        }
    }

    private CallPermit acquireHere(long estimatedTokens, long seniority) throws InterruptedException {
        lock.lockInterruptibly();
        try {
            requireRunning();
            double now = now();
            if (queue.isEmpty() && admission.opening(now, estimatedTokens).time() <= now) {
                return new Granted(admission.send(now, estimatedTokens, seniority, false));
            }
            return awaitTurn(new Waiter(estimatedTokens, seniority, arrivals++));
        } finally {
            lock.unlock();
        }
    }

    /** Fails every waiting and later acquire. The first failure is kept, and calls in flight are left to end. */
    public void stop(Failure failure) {
        lock.lock();
        try {
            if (stopped == null) {
                stopped = failure;
                queue.forEach(waiter -> waiter.woken.signal());
                queue.clear();
                dispatch();
            }
        } finally {
            lock.unlock();
        }
    }

    /**
     * How many trials to keep under way for this model. Trials spend time outside calls too, so there is no bound
     * ({@link Integer#MAX_VALUE}) until a long queue shows that the model is the bottleneck. Never blocks.
     */
    public int usefulConcurrency() {
        return usefulConcurrency;
    }

    public State state() {
        lock.lock();
        try {
            AdmissionDelay hold = queue.isEmpty()
                    ? AdmissionDelay.NOTHING
                    : admission.opening(now(), queue.first().tokens).hold();
            Double rate = Double.isFinite(admission.rate()) ? admission.rate() : null;
            return new State(admission.limit(), rate, admission.inFlight(), queue.size(), hold);
        } finally {
            lock.unlock();
        }
    }

    private CallPermit awaitTurn(Waiter waiter) throws InterruptedException {
        queue.add(waiter);
        try {
            dispatch();
            while (waiter.permit == null) {
                requireRunning();
                if (Double.isFinite(waiter.alarm)) {
                    if (waiter.woken.awaitNanos((long) Math.ceil((waiter.alarm - now()) * NANOS_PER_SECOND)) <= 0) {
                        waiter.alarm = Double.POSITIVE_INFINITY;
                        dispatch();
                    }
                } else {
                    waiter.woken.await();
                }
            }
            return waiter.permit;
        } catch (InterruptedException e) {
            queue.remove(waiter);
            if (waiter.permit != null) {
                waiter.permit.released();
            }
            dispatch();
            throw e;
        }
    }

    /** Grants what can be granted now, and sets the alarm of the waiter who is then first. */
    private void dispatch() {
        while (!queue.isEmpty()) {
            Waiter first = queue.first();
            double now = now();
            double opening = admission.opening(now, first.tokens).time();
            if (opening > now) {
                if (opening < first.alarm) {
                    first.alarm = opening;
                    first.woken.signal();
                }
                break;
            }
            Waiter next = admission.prefersNewestCall() ? queue.removeLast() : queue.removeFirst();
            next.permit = new Granted(admission.send(now, next.tokens, next.seniority, true));
            next.woken.signal();
        }
        int wanted = SHORT_QUEUE + 2 * admission.inFlight();
        usefulConcurrency = queue.size() < wanted ? Integer.MAX_VALUE : admission.inFlight() + wanted;
    }

    private void requireRunning() {
        if (stopped != null) {
            throw new TrialFault(stopped);
        }
    }

    private double now() {
        return (System.nanoTime() - origin) / NANOS_PER_SECOND;
    }

    private final class Waiter {
        final long tokens;
        final long seniority;
        final long arrival;
        final Condition woken = lock.newCondition();
        double alarm = Double.POSITIVE_INFINITY;

        @Nullable
        CallPermit permit;

        Waiter(long tokens, long seniority, long arrival) {
            this.tokens = tokens;
            this.seniority = seniority;
            this.arrival = arrival;
        }
    }

    private final class Granted implements CallPermit {
        private final CallInFlight call;
        private boolean ended;

        Granted(CallInFlight call) {
            this.call = call;
        }

        @Override
        public void succeeded(long actualTokens) {
            end(() -> admission.succeeded(call, now(), actualTokens));
        }

        @Override
        public void throttled(@Nullable Duration retryAfter) {
            double seconds =
                    retryAfter == null ? 0 : retryAfter.toSeconds() + retryAfter.toNanosPart() / NANOS_PER_SECOND;
            end(() -> admission.throttled(call, now(), seconds));
        }

        @Override
        public void released() {
            end(admission::released);
        }

        private void end(Runnable report) {
            lock.lock();
            try {
                if (!ended) {
                    ended = true;
                    report.run();
                    dispatch();
                }
            } finally {
                lock.unlock();
            }
        }
    }
}
