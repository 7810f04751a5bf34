package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.engine.trial.Grader;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Tuple;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Replaces grades, and keeps the earlier ones. A regrade is stored whole or not at all. */
public final class GradeHistory {
    /** Copies a trial's grade to the earlier ones. */
    static final String KEEP = """
            INSERT INTO earlier_grade
                (sweep, model, task, repeat, grade, status, cause, reason, scores, checks, check_name, circumstance, review)
            SELECT sweep, model, task, repeat, grade, status, cause, reason, scores, checks, check_name, circumstance,
                (SELECT why FROM review WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4))
            FROM trial JOIN trial_body USING (sweep, model, task, repeat)
            WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)""";

    private static final int ROWS_A_STATEMENT = 1_000;

    private final SqlRunner sql;
    private final Secrets secrets;
    private final int sweep;
    private final List<Change> waiting = new ArrayList<>();

    private record Change(TrialKey key, TrialOutcome outcome) {}

    private GradeHistory(SqlRunner sql, Secrets secrets, int sweep) {
        this.secrets = secrets;
        this.sql = sql;
        this.sweep = sweep;
    }

    static void revise(
            Database database,
            Secrets secrets,
            StoredSweep sweep,
            SweepSettings settings,
            List<SuiteSnapshot> read,
            TrialTable.Visitor<GradeHistory> changes)
            throws InterruptedException {
        SqlRunner.transaction(database, sql -> {
            GradeHistory grades = new GradeHistory(sql, secrets, sweep.number());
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

    /** A review of the trial stands, with this outcome beneath it. */
    public void replace(TrialKey key, TrialOutcome outcome) throws InterruptedException {
        waiting.add(new Change(key, outcome));
        if (waiting.size() == ROWS_A_STATEMENT) {
            flush();
        }
    }

    /** Stores what the trial's replies come to when they are read by today's rules. */
    public void replace(TrialKey key, GradableWork work) throws InterruptedException {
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
                WITH kept AS (%s), body AS (
                    UPDATE trial_body SET checks = $10 WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)
                )
                UPDATE trial SET (grade, status, blame, cause, reason, scores, check_name, circumstance)
                    = (grade + 1, $5, $6, $7, $8, $9::text::jsonb, $11, $12)
                WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)""".formatted(KEEP), waiting.stream().map(this::values).toList());
        sql.each(
                ReviewTable.IMPOSE,
                waiting.stream()
                        .map(Change::key)
                        .map(key -> Tuple.of(sweep, key.model(), key.task(), key.repeat()))
                        .toList());
        waiting.clear();
    }

    private Tuple values(Change change) {
        TrialOutcome outcome = change.outcome();
        FailureColumns failure = FailureColumns.of(outcome.failure(), text -> SqlRunner.text(secrets.mask(text)));
        return Tuple.of(
                sweep,
                change.key().model(),
                change.key().task(),
                change.key().repeat(),
                Texts.label(outcome.status()),
                failure.blame(),
                failure.cause(),
                failure.reason(),
                SweepRecorder.scores(outcome),
                BodyFormat.writeChecks(outcome.checks()),
                failure.check(),
                failure.circumstance());
    }
}
