package dev.shakedown.engine.sweep;

import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.SweepHold;
import java.time.Duration;

/** Keeps one trial's calls back while its sweep is not wanted to run. */
public final class PauseGate implements SweepHold {
    private final StatusHeartbeat heartbeat;
    private final TrialThread thread;
    private final Resumption resumption;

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
            resumption.await();
            ResourcePool.addQueued(Duration.ofNanos(System.nanoTime() - start));
        }
    }
}
