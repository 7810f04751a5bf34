package dev.shakedown.store;

import dev.shakedown.core.Failure;
import dev.shakedown.core.Outcome;
import dev.shakedown.core.Snapshot;
import dev.shakedown.store.postgres.Database;
import dev.shakedown.support.Json;
import dev.shakedown.support.Secrets;
import dev.shakedown.support.Texts;
import dev.shakedown.trial.Grader;
import dev.shakedown.trial.TrialKey;
import dev.shakedown.trial.Work;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Replaces grades, and keeps the earlier ones. A regrade is stored whole or not at all. */
public final class Grades {
    private static final int ROWS_A_STATEMENT = 1_000;

    private final Sql sql;
    private final Secrets secrets;
    private final int sweep;
    private final List<Change> waiting = new ArrayList<>();

    private record Change(TrialKey key, Outcome outcome) {}

    private Grades(Sql sql, Secrets secrets, int sweep) {
        this.secrets = secrets;
        this.sql = sql;
        this.sweep = sweep;
    }

    static void revise(
            Database database,
            Secrets secrets,
            Sweep sweep,
            Settings settings,
            List<Snapshot> read,
            Trials.Visitor<Grades> changes)
            throws InterruptedException {
        Sql.transaction(database, sql -> {
            Grades grades = new Grades(sql, secrets, sweep.number());
            changes.visit(grades);
            grades.flush();
            // Last, since the locks on the sweep's row would keep other commands waiting for as long as this takes.
            if (!read.isEmpty()) {
                SnapshotTables.add(sql, sweep.number(), read);
            }
            sql.run(
                    "UPDATE sweep SET grading = $2, settings = $3::text::jsonb WHERE number = $1",
                    sweep.number(),
                    Grader.VERSION,
                    Json.write(settings.toJson()));
            return true;
        });
    }

    public void replace(TrialKey key, Outcome outcome) throws InterruptedException {
        waiting.add(new Change(key, outcome));
        if (waiting.size() == ROWS_A_STATEMENT) {
            flush();
        }
    }

    /** Stores what the trial's replies come to when they are read by today's rules. */
    public void replace(TrialKey key, Work work) throws InterruptedException {
        sql.run(
                """
                WITH body AS (UPDATE trial_body SET evidence = $5 WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4))
                UPDATE trial SET (repairs, stage) = ($6, $7) WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)""",
                sweep,
                key.model(),
                key.task(),
                key.repeat(),
                BodyFormat.writeWork(work),
                work.submission().repairs(),
                work.submission().stage());
    }

    /** Notes the hash of the checks that now grade these tasks, by position. */
    public void gradedBy(Map<Integer, String> checksHashes) throws InterruptedException {
        sql.each(
                "UPDATE sweep_task SET checks_hash = $3 WHERE (sweep, position) = ($1, $2)",
                checksHashes.entrySet().stream()
                        .map(task -> Tuple.of(sweep, task.getKey(), task.getValue()))
                        .toList());
    }

    private void flush() throws InterruptedException {
        sql.each("""
                WITH kept AS (
                    INSERT INTO earlier_grade (sweep, model, task, repeat, grade, status, cause, reason, scores, checks)
                    SELECT sweep, model, task, repeat, grade, status, cause, reason, scores, checks
                    FROM trial JOIN trial_body USING (sweep, model, task, repeat)
                    WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)
                ), body AS (
                    UPDATE trial_body SET checks = $10 WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)
                )
                UPDATE trial SET (grade, status, blame, cause, reason, scores) = (grade + 1, $5, $6, $7, $8, $9::text::jsonb)
                WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)""", waiting.stream().map(this::values).toList());
        waiting.clear();
    }

    private Tuple values(Change change) {
        Outcome outcome = change.outcome();
        Failure failure = outcome.failure();
        return Tuple.of(
                sweep,
                change.key().model(),
                change.key().task(),
                change.key().repeat(),
                Texts.label(outcome.status()),
                failure == null ? null : Texts.label(failure.blame()),
                failure == null ? null : Texts.label(failure.cause()),
                failure == null ? null : Sql.text(secrets.mask(failure.reason())),
                Recorder.scores(outcome),
                BodyFormat.writeChecks(outcome.checks()));
    }
}
