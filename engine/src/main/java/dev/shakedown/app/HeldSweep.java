package dev.shakedown.app;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRun;

/** A sweep that is this process's to run, until it is closed. */
public record HeldSweep(StoredSweep sweep, SweepPlan plan, SweepAttempt attempt, SweepRun run)
        implements AutoCloseable {
    @Override
    public void close() throws InterruptedException {
        attempt.close();
    }
}
