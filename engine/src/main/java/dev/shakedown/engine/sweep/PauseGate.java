package dev.shakedown.engine.sweep;

import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.SweepHold;
import java.time.Duration;
import java.util.concurrent.locks.ReentrantLock;

/** Keeps one trial's calls back while its sweep is not wanted to run. */
public final class PauseGate implements SweepHold {
    private final StatusHeartbeat heartbeat;
    private final TrialThread thread;
    private final Resumption resumption;

    /** Of calls that overlap, one at a time waits for the resumption. */
    private final ReentrantLock waiting = new ReentrantLock();

    /** Blocks until the sweep runs again. */
    @FunctionalInterface
    public interface Resumption {
        void await() throws InterruptedException;
    }

    PauseGate(StatusHeartbeat heartbeat, TrialThread thread, Resumption resumption) {
        this.heartbeat = heartbeat;
        this.thread = thread;
        this.resumption = resumption;
    }

    @Override
    public boolean paused() {
        return !heartbeat.wantsRunning();
    }

    @Override
    public void awaitResume() throws InterruptedException {
        thread.throwIfStopRequested();
        while (paused()) {
            long start = System.nanoTime();
            waiting.lockInterruptibly();
            try {
                resumption.await();
            } finally {
                waiting.unlock();
            }
            ResourcePool.addQueued(Duration.ofNanos(System.nanoTime() - start));
        }
    }
}
