package dev.shakedown.engine.distributed;

import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.WorkerRun;
import dev.shakedown.spi.UserError;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.CountDownLatch;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Takes part in every sweep that is handed over on its database, until it is told to leave. */
public final class SweepWorker {
    private static final Logger LOG = LoggerFactory.getLogger(SweepWorker.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration AFTER_LEASE = Duration.ofSeconds(1);
    private static final Duration AFTER_FAILURE = Duration.ofSeconds(5);
    private static final Duration CLEANUP_INTERVAL = Duration.ofMinutes(1);

    private final SweepStore store;
    private final TemporalConnection temporal;
    private final WorkerContext context;
    private final int slots;
    private final WorkerRun.Resources resources;
    private final CountDownLatch leaving = new CountDownLatch(1);

    /** @param slots the most trials under way here at once, over all sweeps */
    public SweepWorker(SweepStore store, TemporalConnection temporal, WorkerContext context, int slots) {
        this.store = store;
        this.temporal = temporal;
        this.context = context;
        this.slots = slots;
        resources = new WorkerRun.Resources(new Semaphore(slots, true), context::removeLeftovers);
    }

    /** Has it wait for the calls that were sent, and give its other trials back. Any thread may call it. */
    public void leave() {
        leaving.countDown();
    }

    /** Returns when it has left. */
    public void run() throws InterruptedException {
        Map<Integer, Thread> sweepThreads = new HashMap<>();
        HandoverMonitor monitor = new HandoverMonitor(store, temporal);
        long nextCleanup = System.nanoTime();
        try {
            do {
                if (System.nanoTime() - nextCleanup >= 0) {
                    context.removeLeftovers();
                    nextCleanup = System.nanoTime() + CLEANUP_INTERVAL.toNanos();
                }
                sweepThreads.values().removeIf(thread -> !thread.isAlive());
                for (SweepHandover handover : store.handovers().all()) {
                    if (handover.state() == SweepHandover.State.OPEN) {
                        sweepThreads.computeIfAbsent(handover.lead(), unused -> startSweepThread(handover));
                    }
                    if (!handover.led()) {
                        monitorHandover(monitor, handover);
                    }
                }
            } while (!awaitLeaving(POLL));
        } finally {
            leave();
            for (Thread sweepThread : sweepThreads.values()) {
                sweepThread.join();
            }
        }
    }

    SweepStore store() {
        return store;
    }

    TemporalConnection temporal() {
        return temporal;
    }

    WorkerContext context() {
        return context;
    }

    int slots() {
        return slots;
    }

    WorkerRun.Resources resources() {
        return resources;
    }

    boolean isLeaving() {
        return leaving.getCount() == 0;
    }

    private void monitorHandover(HandoverMonitor monitor, SweepHandover handover) throws InterruptedException {
        try {
            monitor.look(store.sweeps().find(handover.sweepId()), handover);
        } catch (UserError deleted) {
            LOG.debug("sweep {} is gone", handover.sweepId(), deleted);
        }
    }

    /** If the handover is still open when the thread ends, as after a freeze, the worker takes a new lease. */
    private Thread startSweepThread(SweepHandover handover) {
        return Thread.ofPlatform().name("sweep-" + handover.sweepId()).start(() -> {
            try {
                try {
                    new WorkerParticipation(this, handover).serve();
                    awaitLeaving(AFTER_LEASE);
                } catch (RuntimeException e) {
                    LOG.warn("could not work on sweep {}, and will try again", handover.sweepId(), e);
                    awaitLeaving(AFTER_FAILURE);
                }
            } catch (InterruptedException e) {
                throw new AssertionError("nobody interrupts a sweep's thread", e);
            }
        });
    }

    /** @return whether it is leaving */
    private boolean awaitLeaving(Duration time) throws InterruptedException {
        return leaving.await(time.toMillis(), TimeUnit.MILLISECONDS);
    }
}
