package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries the present state of running sweeps from the processes that work on them to those that show them. */
public final class LiveActivity {
    private final Database database;
    private final RetryingSql queries;
    private final Secrets secrets;

    LiveActivity(Database database, Secrets secrets) {
        this.database = database;
        queries = new RetryingSql(database);
        this.secrets = secrets;
    }

    /**
     * What a process hears back.
     *
     * @param forced whether a cancel is not to wait for the calls that were sent
     */
    public record BeatReply(StoredSweep.DesiredState desire, boolean forced, List<Watched> watched) {}

    /** @param blank whether no transcript of it is published */
    public record Watched(TrialKey key, boolean blank) {}

    /**
     * A watched trial.
     *
     * @param transcript null unless a process has just said that it runs the trial
     * @param early whether the watch is so new that the process may not have answered yet
     */
    public record WatchedTranscript(@Nullable Transcript transcript, Instant shownAt, boolean early) {}

    /** One statement, and one try: the next beat is its retry. */
    public BeatReply beat(StoredSweep sweep, UUID process, SweepActivity activity) throws InterruptedException {
        List<Row> rows = new SqlRunner(database.pool())
                .rows("""
                        WITH beat AS (
                            INSERT INTO pulse SELECT number, $2, now(), $3 FROM sweep WHERE number = $1
                            ON CONFLICT (sweep, process) DO UPDATE SET (beat_at, state) = (now(), excluded.state)
                        )
                        SELECT desired_state, cancel_forced, model, task, repeat, transcript IS NULL AS blank FROM sweep
                        LEFT JOIN watched_trial w ON w.sweep = number AND wanted_at > now() - interval '5 seconds'
                        WHERE number = $1""", sweep.number(), process, Buffer.buffer(Json.MAPPER.writeValueAsBytes(activity)));
        return new BeatReply(
                rows.isEmpty()
                        ? StoredSweep.DesiredState.CANCELLED
                        : Texts.constant(
                                StoredSweep.DesiredState.class, rows.getFirst().getString("desired_state")),
                !rows.isEmpty() && rows.getFirst().getBoolean("cancel_forced"),
                rows.stream()
                        .filter(row -> row.getInteger("model") != null)
                        .map(row -> new Watched(TrialTable.key(row), row.getBoolean("blank")))
                        .toList());
    }

    /** @param transcript null if it is as it was last shown */
    public void show(StoredSweep sweep, TrialKey key, @Nullable Transcript transcript) throws InterruptedException {
        new SqlRunner(database.pool())
                .run(
                        """
                        UPDATE watched_trial SET (shown_at, transcript) = (now(), coalesce($5, transcript))
                        WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)""",
                        sweep.number(),
                        key.model(),
                        key.task(),
                        key.repeat(),
                        transcript == null ? null : BodyFormat.writeTranscript(transcript, secrets::mask));
    }

    /** Also clears away the heartbeats of processes that died. */
    public void leave(StoredSweep sweep, UUID process) throws InterruptedException {
        new SqlRunner(database.pool()).run("""
                        DELETE FROM pulse
                        WHERE sweep = $1 AND (process = $2 OR beat_at < now() - interval '1 minute')""", sweep.number(), process);
    }

    /** One for each process that has been heard from lately. */
    public List<SweepActivity> activities(StoredSweep sweep) throws InterruptedException {
        return queries.rows("""
                        SELECT state FROM pulse
                        WHERE sweep = $1 AND beat_at > now() - interval '5 seconds' ORDER BY process""", sweep.number()).stream()
                .map(row -> Json.MAPPER.readValue(row.getBuffer(0).getBytes(), SweepActivity.class))
                .toList();
    }

    /** Asks for the trial's transcript over the next few seconds, and returns what there is of it. */
    public WatchedTranscript watch(StoredSweep sweep, TrialKey key) throws InterruptedException {
        Row row = SqlRunner.retrying(database, sql -> {
            sql.run("DELETE FROM watched_trial WHERE wanted_at < now() - interval '5 seconds'");
            return sql.row("""
                    INSERT INTO watched_trial (sweep, model, task, repeat) VALUES ($1, $2, $3, $4)
                    ON CONFLICT (sweep, model, task, repeat) DO UPDATE SET wanted_at = now()
                    RETURNING CASE WHEN shown_at > now() - interval '3 seconds' THEN transcript END AS transcript,
                        coalesce(shown_at, since) AS shown_at, since > now() - interval '0.6 seconds' AS early""", sweep.number(), key.model(), key.task(), key.repeat());
        });
        Buffer transcript = row.getBuffer("transcript");
        return new WatchedTranscript(
                transcript == null ? null : BodyFormat.readTranscript(transcript),
                row.getOffsetDateTime("shown_at").toInstant(),
                row.getBoolean("early"));
    }
}
