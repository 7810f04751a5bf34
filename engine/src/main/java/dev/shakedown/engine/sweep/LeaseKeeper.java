package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.WorkerLease;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Keeps a worker's lease renewed until it is closed, and knows when the worker must stop. */
public final class LeaseKeeper implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(LeaseKeeper.class);
    private static final Duration BEAT = Duration.ofMillis(250);

    private final WorkerLease lease;
    private final List<Thread> threads;
    private volatile boolean wanted = true;
    private volatile boolean frozen;
    private volatile long awakeAt = System.nanoTime();

    public LeaseKeeper(WorkerLease lease) {
        this.lease = lease;
        // Two threads, since a renewal waits for the database, and an outage is not a freeze.
        threads = List.of(repeat("lease-renewal", this::renew), repeat("lease-clock", this::noteTime));
    }

    /** False once the lease is revoked, the handover is closing, or this process has been frozen. */
    public boolean mayContinue() {
        return wanted && !wasFrozen();
    }

    /** Whether this process ever stood still for longer than its heartbeat. Its trials' timers mean nothing then. */
    boolean wasFrozen() {
        return System.nanoTime() - awakeAt > lease.heartbeat().toNanos() || frozen;
    }

    @Override
    public void close() throws InterruptedException {
        for (Thread thread : threads) {
            thread.interrupt();
            thread.join();
        }
    }

    private void renew() throws InterruptedException {
        try {
            if (!lease.renew()) {
                wanted = false;
            }
        } catch (RuntimeException e) {
            LOG.warn("could not tell the database that this worker is alive", e);
            wanted = false;
        }
    }

    private void noteTime() {
        long now = System.nanoTime();
        frozen = wasFrozen();
        awakeAt = now;
    }

    private interface Step {
        void take() throws InterruptedException;
    }

    private static Thread repeat(String name, Step step) {
        return Thread.ofPlatform().name(name).daemon().start(() -> {
            try {
                while (true) {
                    step.take();
                    Thread.sleep(BEAT);
                }
            } catch (InterruptedException closed) {
                Thread.currentThread().interrupt();
            }
        });
    }
}
