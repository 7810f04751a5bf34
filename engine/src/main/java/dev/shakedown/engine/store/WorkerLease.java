package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;

/**
 * A worker's attempt at some of a sweep's trials. It lasts while it is renewed. Once it has expired, another worker
 * that wants one of its trials revokes it, and it can then start no call and store no result. Its row is in the table
 * {@code shift}. Thread-safe.
 */
public final class WorkerLease implements AutoCloseable {
    private final Database database;
    private final RetryingSql queries;
    private final Secrets secrets;
    private final StoredSweep sweep;
    private final int lead;
    private final SweepAttempt attempt;
    private final Duration heartbeat;

    WorkerLease(
            Database database, Secrets secrets, StoredSweep sweep, int lead, SweepAttempt attempt, Duration heartbeat) {
        this.database = database;
        queries = new RetryingSql(database);
        this.secrets = secrets;
        this.sweep = sweep;
        this.lead = lead;
        this.attempt = attempt;
        this.heartbeat = heartbeat;
    }

    /**
     * The sole right to run a trial, until it is given up through {@link SweepRecorder#release}.
     *
     * @param takenOver whether its last holder never gave it up
     * @param finished whether it has a result that stands
     * @param misjudged whether it ended in an error of the judge before
     * @param lastSequence of the calls that this lease has already made for it
     */
    public record Claim(boolean takenOver, boolean finished, boolean misjudged, boolean replayable, int lastSequence) {}

    public Duration heartbeat() {
        return heartbeat;
    }

    /** @return false if it was revoked, or the handover is closing */
    public boolean renew() throws InterruptedException {
        return queries.rows("""
                        UPDATE shift SET expires_at = now() + $2::bigint * interval '1 ms' WHERE attempt = $1
                        RETURNING (SELECT state = 'open' FROM handover WHERE lead = shift.lead)""", attempt.number(), heartbeat.toMillis()).stream()
                .anyMatch(row -> row.getBoolean(0));
    }

    /** Tells the others what this worker hosts. */
    public void offer(Set<String> kinds, List<String> obstacles) throws InterruptedException {
        queries.rows(
                "UPDATE shift SET kinds = $2, obstacles = $3 WHERE attempt = $1",
                attempt.number(),
                kinds.toArray(String[]::new),
                obstacles.stream().map(secrets::mask).map(SqlRunner::text).toArray(String[]::new));
    }

    /**
     * Adds the versions of tools that the sweep does not have yet.
     *
     * @return all that it has now
     */
    public Map<String, Object> addTools(Map<String, String> tools) throws InterruptedException {
        return queries
                .rows(
                        "UPDATE sweep SET tools = $2::text::jsonb || tools WHERE number = $1 RETURNING tools::text",
                        sweep.number(),
                        Json.write(tools))
                .stream()
                .findFirst()
                .map(row -> Json.readObject(row.getString(0)))
                .orElse(Map.of());
    }

    /** Empty while another worker that is heard from has the trial, and if this lease is revoked. */
    public Optional<Claim> claim(TrialKey key) throws InterruptedException {
        Object[] trial = {lead, key.model(), key.task(), key.repeat(), attempt.number()};
        boolean free = !queries.rows("""
                        INSERT INTO claim SELECT $1, $2, $3, $4, attempt FROM shift WHERE attempt = $5
                        ON CONFLICT DO NOTHING RETURNING 1""", trial).isEmpty();
        if (!free) {
            queries.rows("""
                    DELETE FROM shift WHERE expires_at < now() AND attempt <> $5
                        AND attempt = (SELECT holder FROM claim WHERE (lead, model, task, repeat) = ($1, $2, $3, $4))""", trial);
            // The holder is named, so that of two workers who find the trial free only one gets it.
            List<Row> taken = queries.rows("""
                    UPDATE claim SET holder = $5 WHERE (lead, model, task, repeat) = ($1, $2, $3, $4)
                        AND EXISTS (SELECT FROM shift WHERE attempt = $5)
                        AND holder = (SELECT holder FROM claim WHERE (lead, model, task, repeat) = ($1, $2, $3, $4)
                            AND (holder = $5 OR holder NOT IN (SELECT attempt FROM shift)))
                    RETURNING 1""", trial);
            if (taken.isEmpty()) {
                return Optional.empty();
            }
        }
        Row past = queries.rows("""
                        SELECT coalesce(status <> 'error' OR attempt > $6, false) AS finished, cause,
                            EXISTS (SELECT FROM call_result
                                WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4) AND reply IS NOT NULL) AS replayable,
                            (SELECT coalesce(max(sequence), 0) FROM call
                                WHERE (sweep, model, task, repeat, attempt) = ($1, $2, $3, $4, $5)) AS sequence
                        FROM (SELECT) one LEFT JOIN trial ON (sweep, model, task, repeat) = ($1, $2, $3, $4)""", sweep.number(), key.model(), key.task(), key.repeat(), attempt.number(), lead)
                .getFirst();
        return Optional.of(new Claim(
                !free,
                past.getBoolean("finished"),
                Texts.label(FailureCause.JUDGE_FAILED).equals(past.getString("cause")),
                past.getBoolean("replayable"),
                past.getInteger("sequence")));
    }

    /** The caller closes it, before it closes the lease. */
    public SweepRecorder recorder() {
        return new SweepRecorder(new BatchWriter(database, sweep.number(), attempt.number(), true), secrets);
    }

    public SharedAllocations allocations(String topic) {
        return new SharedAllocations(database, topic, lead, attempt.number());
    }

    @Override
    public void close() throws InterruptedException {
        try (attempt) {
            queries.rows("DELETE FROM shift WHERE attempt = $1", attempt.number());
        }
    }
}
