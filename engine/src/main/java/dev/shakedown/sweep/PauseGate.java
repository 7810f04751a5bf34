package dev.shakedown.sweep;

import dev.shakedown.core.Failure;
import dev.shakedown.core.Pool;
import dev.shakedown.core.Standby;
import java.time.Duration;

/** Keeps one trial's calls back while its sweep is not wanted to run. */
final class PauseGate implements Standby {
    private final Pulse pulse;
    private final Flight flight;
    private final Resumption resumption;

    /** Blocks until the sweep runs again. */
    @FunctionalInterface
    interface Resumption {
        void await() throws InterruptedException;
    }

    PauseGate(Pulse pulse, Flight flight, Resumption resumption) {
        this.pulse = pulse;
        this.flight = flight;
        this.resumption = resumption;
    }

    @Override
    public boolean paused() {
        return !pulse.wantsRunning();
    }

    /** @throws InterruptedException also if the trial has been recalled */
    @Override
    public void awaitResume() throws InterruptedException {
        flight.stopIfRecalled();
        while (paused()) {
            long start = System.nanoTime();
            resumption.await();
            Pool.addQueued(Duration.ofNanos(System.nanoTime() - start));
        }
    }

    @Override
    public InterruptedException leaveUnrun(Failure reason) {
        return new InterruptedException(reason.reason());
    }
}
