package dev.shakedown.store;

import dev.shakedown.store.postgres.Database;
import dev.shakedown.support.Json;
import dev.shakedown.support.Secrets;
import dev.shakedown.support.Texts;
import dev.shakedown.trial.Transcript;
import dev.shakedown.trial.TrialKey;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import java.time.Instant;
import java.util.List;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Carries the present state of running sweeps from the processes that work on them to those that show them. */
public final class Live {
    private final Database database;
    private final Secrets secrets;

    Live(Database database, Secrets secrets) {
        this.database = database;
        this.secrets = secrets;
    }

    /**
     * What a process hears back.
     *
     * @param forced whether a cancel is not to wait for the calls that were sent
     */
    public record Echo(Sweep.Desire desire, boolean forced, List<Watched> watched) {}

    /** @param blank whether no transcript of it is published */
    public record Watched(TrialKey key, boolean blank) {}

    /**
     * A watched trial.
     *
     * @param transcript null unless a process has just said that it runs the trial
     * @param early whether the watch is so new that the process may not have answered yet
     */
    public record Sight(@Nullable Transcript transcript, Instant shownAt, boolean early) {}

    /** One statement, and one try: the next beat is its retry. */
    public Echo beat(Sweep sweep, UUID process, Activity activity) throws InterruptedException {
        List<Row> rows = new Sql(database.pool())
                .rows("""
                        WITH beat AS (
                            INSERT INTO pulse SELECT number, $2, now(), $3 FROM sweep WHERE number = $1
                            ON CONFLICT (sweep, process) DO UPDATE SET (beat_at, state) = (now(), excluded.state)
                        )
                        SELECT desired_state, cancel_forced, model, task, repeat, transcript IS NULL AS blank FROM sweep
                        LEFT JOIN watched_trial w ON w.sweep = number AND wanted_at > now() - interval '5 seconds'
                        WHERE number = $1""", sweep.number(), process, Buffer.buffer(Json.MAPPER.writeValueAsBytes(activity)));
        return new Echo(
                rows.isEmpty()
                        ? Sweep.Desire.CANCELLED
                        : Texts.constant(Sweep.Desire.class, rows.getFirst().getString("desired_state")),
                !rows.isEmpty() && rows.getFirst().getBoolean("cancel_forced"),
                rows.stream()
                        .filter(row -> row.getInteger("model") != null)
                        .map(row -> new Watched(Trials.key(row), row.getBoolean("blank")))
                        .toList());
    }

    /** @param transcript null if it is as it was last shown */
    public void show(Sweep sweep, TrialKey key, @Nullable Transcript transcript) throws InterruptedException {
        new Sql(database.pool())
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

    /** Also clears away the pulses of processes that died. */
    public void leave(Sweep sweep, UUID process) throws InterruptedException {
        new Sql(database.pool()).run("""
                        DELETE FROM pulse
                        WHERE sweep = $1 AND (process = $2 OR beat_at < now() - interval '1 minute')""", sweep.number(), process);
    }

    /** One for each process that has been heard from lately. */
    public List<Activity> activities(Sweep sweep) throws InterruptedException {
        return Sql.patiently(database, sql -> sql.rows("""
                        SELECT state FROM pulse
                        WHERE sweep = $1 AND beat_at > now() - interval '5 seconds' ORDER BY process""", sweep.number())).stream()
                .map(row -> Json.MAPPER.readValue(row.getBuffer(0).getBytes(), Activity.class))
                .toList();
    }

    /** Asks for the trial's transcript over the next few seconds, and returns what there is of it. */
    public Sight watch(Sweep sweep, TrialKey key) throws InterruptedException {
        Row row = Sql.patiently(database, sql -> {
            sql.run("DELETE FROM watched_trial WHERE wanted_at < now() - interval '5 seconds'");
            return sql.row("""
                    INSERT INTO watched_trial (sweep, model, task, repeat) VALUES ($1, $2, $3, $4)
                    ON CONFLICT (sweep, model, task, repeat) DO UPDATE SET wanted_at = now()
                    RETURNING CASE WHEN shown_at > now() - interval '3 seconds' THEN transcript END AS transcript,
                        coalesce(shown_at, since) AS shown_at, since > now() - interval '0.6 seconds' AS early""", sweep.number(), key.model(), key.task(), key.repeat());
        });
        Buffer transcript = row.getBuffer("transcript");
        return new Sight(
                transcript == null ? null : BodyFormat.readTranscript(transcript),
                row.getOffsetDateTime("shown_at").toInstant(),
                row.getBoolean("early"));
    }
}
