package dev.shakedown.spi;

import java.time.Duration;
import java.util.Comparator;
import java.util.Map;
import java.util.Optional;
import java.util.PriorityQueue;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;

/**
 * A bounded supply of something scarce. The most senior waiter is served first, so that trials finish one after
 * another and not all at the end.
 */
public final class ResourcePool {
    private static final ThreadLocal<Duration> QUEUED = ThreadLocal.withInitial(() -> Duration.ZERO);
    private static final Map<Thread, ResourcePool> AWAITED = new ConcurrentHashMap<>();

    private final String name;
    private final long size;
    private final ReentrantLock lock = new ReentrantLock();
    private final PriorityQueue<Waiter> queue = new PriorityQueue<>(Comparator.comparingLong(Waiter::seniority));
    private long used;

    public record Claim(ResourcePool pool, long units) {}

    public record Load(String name, long size, long used, int waiting) {}

    public record Granted(String name, ResourcePool pool, Duration waited) implements Measurement {}

    /** Units that are held until it is closed, once. */
    public interface Permit extends AutoCloseable {
        @Override
        void close();
    }

    private record Waiter(long seniority, Condition turn) {}

    public ResourcePool(String name, long size) {
        this.name = name;
        this.size = size;
    }

    /** How long the calling thread has waited its turn so far, which limits on working time leave out. */
    public static Duration queued() {
        return QUEUED.get();
    }

    /** Counts a wait outside any pool, such as a pause, as the calling thread's queueing. */
    public static void addQueued(Duration waited) {
        QUEUED.set(QUEUED.get().plus(waited));
    }

    /** The pool in whose queue the thread stands now. */
    public static Optional<ResourcePool> awaitedBy(Thread thread) {
        return Optional.ofNullable(AWAITED.get(thread));
    }

    /** @throws TrialFault when the whole pool is too small */
    public Permit acquire(long units, long seniority) throws InterruptedException {
        if (units > size) {
            throw new TrialFault(
                    FailureCause.UNSUPPORTED, "needs " + units + " of " + name + ", and there are only " + size);
        }
        Waiter waiter = new Waiter(seniority, lock.newCondition());
        long start = System.nanoTime();
        lock.lockInterruptibly();
        try {
            queue.add(waiter);
            while (!waiter.equals(queue.peek()) || used + units > size) {
                AWAITED.put(Thread.currentThread(), this);
                waiter.turn().await();
            }
            used += units;
        } finally {
            AWAITED.remove(Thread.currentThread());
            queue.remove(waiter);
            wakeFirst();
            lock.unlock();
        }
        Duration waited = Duration.ofNanos(System.nanoTime() - start);
        addQueued(waited);
        Measurements.publish(new Granted(name, this, waited));
        return () -> release(units);
    }

    public Load load() {
        lock.lock();
        try {
            return new Load(name, size, used, queue.size());
        } finally {
            lock.unlock();
        }
    }

    private void release(long units) {
        lock.lock();
        try {
            used -= units;
            wakeFirst();
        } finally {
            lock.unlock();
        }
    }

    private void wakeFirst() {
        Waiter first = queue.peek();
        if (first != null) {
            first.turn().signal();
        }
    }
}
