package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Records and undoes people's verdicts. Each change is a new grade, and its caller holds the sweep's attempt. */
public final class ReviewTable {
    /** For a trial whose row has just got its checks' verdict: if it has a review, that takes the verdict's place. */
    static final String IMPOSE = """
            WITH moved AS (
                UPDATE review SET
                    (checked_status, checked_blame, checked_cause, checked_reason, checked_check_name, checked_circumstance)
                    = (SELECT status, blame, cause, reason, check_name, circumstance FROM trial
                        WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4))
                WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)
                RETURNING passed, why, CASE WHEN passed THEN 'passed' ELSE 'failed' END AS verdict
            )
            UPDATE trial SET (status, blame, cause, reason, check_name, circumstance) = (verdict,
                CASE WHEN NOT passed THEN 'model' END, CASE WHEN NOT passed THEN 'wrong_result' END,
                CASE WHEN NOT passed THEN 'a reviewer failed it: ' || why END, NULL, NULL)
            FROM moved WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4) AND status <> verdict""";

    private static final String WITHDRAW = """
            WITH gone AS (DELETE FROM review WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4) RETURNING *)
            UPDATE trial SET (status, blame, cause, reason, check_name, circumstance)
                = (checked_status, checked_blame, checked_cause, checked_reason, checked_check_name, checked_circumstance)
            FROM gone WHERE (trial.sweep, trial.model, trial.task, trial.repeat) = ($1, $2, $3, $4)""";

    private static final String NEXT_GRADE = "WITH kept AS (" + GradeHistory.KEEP
            + ") UPDATE trial SET grade = grade + 1 WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)";

    private final Database database;
    private final Secrets secrets;

    ReviewTable(Database database, Secrets secrets) {
        this.database = database;
        this.secrets = secrets;
    }

    /** What a person says of a trial. */
    public record Decision(boolean passed, String why) {
        public static final int LONGEST_REASON = 2_000;

        /** @throws UserError if the reason is empty or too long */
        public Decision {
            why = why.strip();
            if (why.isEmpty() || why.codePointCount(0, why.length()) > LONGEST_REASON) {
                throw new UserError("a review must say why, in at most " + Texts.count(LONGEST_REASON, "character"));
            }
        }
    }

    /** @param overruled those of the reviewed trials whose checks say otherwise */
    public record Tally(long trials, long overruled) {
        public static final Tally NONE = new Tally(0, 0);
    }

    /** @param decision null to go back to what the checks say */
    public void set(StoredSweep sweep, TrialKey key, @Nullable Decision decision) throws InterruptedException {
        Object[] trial = {sweep.number(), key.model(), key.task(), key.repeat()};
        SqlRunner.transaction(database, sql -> {
            sql.run(NEXT_GRADE, trial);
            sql.run(WITHDRAW, trial);
            if (decision != null) {
                sql.run(
                        "INSERT INTO review (sweep, model, task, repeat, passed, why) VALUES ($1, $2, $3, $4, $5, $6)",
                        sweep.number(),
                        key.model(),
                        key.task(),
                        key.repeat(),
                        decision.passed(),
                        SqlRunner.text(secrets.mask(decision.why())));
                sql.run(IMPOSE, trial);
            }
            return true;
        });
    }

    /** By the model's position. */
    public Map<Integer, Tally> tallies(StoredSweep sweep) throws InterruptedException {
        return new RetryingSql(database)
                .rows("""
                SELECT model, count(*),
                    count(*) FILTER (WHERE checked_status <> CASE WHEN passed THEN 'passed' ELSE 'failed' END)
                FROM review WHERE sweep = $1 GROUP BY model""", sweep.number()).stream()
                        .collect(Collectors.toMap(
                                row -> row.getInteger(0), row -> new Tally(row.getLong(1), row.getLong(2))));
    }
}
