package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.util.Texts;
import java.util.List;

/** What users want of sweeps. The processes that run them read it and obey. */
public final class SweepControls {
    private final RetryingSql queries;

    SweepControls(Database database) {
        queries = new RetryingSql(database);
    }

    public void desire(StoredSweep sweep, StoredSweep.DesiredState desire) throws InterruptedException {
        queries.run("UPDATE sweep SET desired_state = $2 WHERE number = $1", sweep.number(), Texts.label(desire));
    }

    /** Cancels it, and has the calls that were sent dropped. */
    public void forceCancel(StoredSweep sweep) throws InterruptedException {
        queries.run(
                "UPDATE sweep SET desired_state = 'cancelled', cancel_forced = true WHERE number = $1", sweep.number());
    }

    /** Nobody wants a deleted sweep to go on. */
    public StoredSweep.DesiredState desired(StoredSweep sweep) throws InterruptedException {
        return queries.rows("SELECT desired_state FROM sweep WHERE number = $1", sweep.number()).stream()
                .map(row -> Texts.constant(StoredSweep.DesiredState.class, row.getString(0)))
                .findFirst()
                .orElse(StoredSweep.DesiredState.CANCELLED);
    }

    /** Makes the sweep the service's, until a command resumes it. */
    public void serve(StoredSweep sweep, boolean retryErrors) throws InterruptedException {
        queries.run("UPDATE sweep SET served = true, retry_errors = $2 WHERE number = $1", sweep.number(), retryErrors);
    }

    /** Whether a service was running the sweep's errors again, and neither finished nor was told to cancel. */
    public boolean wasRetryingErrors(StoredSweep sweep) throws InterruptedException {
        return !queries.rows("""
                        SELECT 1 FROM sweep WHERE number = $1 AND served AND retry_errors
                        AND desired_state <> 'cancelled' AND status IN ('running', 'interrupted')""", sweep.number()).isEmpty();
    }

    /** Ids of the sweeps that a service began to run, and that neither ended by themselves nor were told to stop. */
    public List<String> unfinishedServed() throws InterruptedException {
        return queries.rows("""
                        SELECT id FROM sweep WHERE served AND desired_state = 'running'
                        AND status IN ('running', 'interrupted') ORDER BY number""").stream().map(row -> row.getString(0)).toList();
    }
}
