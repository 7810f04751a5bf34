package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.trial.TrialEvent;
import java.util.Optional;

/** One attempt at a sweep, on this machine or on many: it runs the trials that have no result yet. */
public interface SweepRun {
    /** How many trials it sets out to run. */
    long pending();

    SweepProgress progress();

    /** Asks it to stop: calls that were sent are awaited and stored, and every other trial is abandoned. Any thread may call it. */
    void interrupt();

    boolean outOfMoney();

    /** What keeps trials from starting now, other than slots and providers. */
    Optional<String> waitingFor();

    /**
     * Obeys the sweep's {@link StoredSweep.DesiredState}. Returns when all that has happened is stored, and its state with it.
     *
     * @param listener hears of the trials that run in this process
     */
    void run(SweepAttempt attempt, TrialEvent.Listener listener) throws InterruptedException;
}
