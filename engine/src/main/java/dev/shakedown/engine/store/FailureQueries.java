package dev.shakedown.engine.store;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Failure;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/** Reads the trials that did not pass, from summary rows alone. */
public final class FailureQueries {
    private static final long PAGE_ROWS = 5_000;

    private final RetryingSql queries;

    FailureQueries(Database database) {
        queries = new RetryingSql(database);
    }

    public record Summary(TrialKey key, Failure failure, int turns, Duration elapsed) {}

    /**
     * A task on which none of some models ever passed.
     *
     * @param task its position
     * @param trials how many trials of those models failed it
     */
    public record Unsolved(int task, long trials) {}

    /** Visits them by model, task and repeat, a page at a time. */
    public void forEach(StoredSweep sweep, Consumer<Summary> visitor) throws InterruptedException {
        List<Summary> page = pageAfter(sweep, new TrialKey(0, 0, 0));
        while (!page.isEmpty()) {
            page.forEach(visitor);
            page = page.size() < PAGE_ROWS
                    ? List.of()
                    : pageAfter(sweep, page.getLast().key());
        }
    }

    /** The positions of the models that have a passed or failed trial. */
    public List<Integer> gradedModels(StoredSweep sweep) throws InterruptedException {
        return queries
                .rows(
                        "SELECT DISTINCT model FROM trial WHERE sweep = $1 AND status IN ('passed', 'failed') ORDER BY 1",
                        sweep.number())
                .stream()
                .map(row -> row.getInteger("model"))
                .toList();
    }

    /** The tasks that each of the models has failed, and none of them has passed. */
    public List<Unsolved> unsolved(StoredSweep sweep, List<Integer> models) throws InterruptedException {
        return queries.rows("""
                        SELECT task, count(*) AS trials FROM trial
                        WHERE sweep = $1 AND model = ANY($2::integer[]) AND status IN ('passed', 'failed') GROUP BY task
                        HAVING bool_and(status = 'failed') AND count(DISTINCT model) = cardinality($2::integer[])
                        ORDER BY task""", sweep.number(), models.toArray(Integer[]::new)).stream()
                .map(row -> new Unsolved(row.getInteger("task"), row.getLong("trials")))
                .toList();
    }

    private List<Summary> pageAfter(StoredSweep sweep, TrialKey last) throws InterruptedException {
        return queries.rows("""
                        SELECT model, task, repeat, cause, reason, check_name, circumstance, turns, elapsed_ms FROM trial
                        WHERE sweep = $1 AND (sweep, model, task, repeat) > ($1, $2, $3, $4) AND cause IS NOT NULL
                        ORDER BY model, task, repeat LIMIT $5""", sweep.number(), last.model(), last.task(), last.repeat(), PAGE_ROWS).stream()
                .map(FailureQueries::summary)
                .toList();
    }

    private static Summary summary(Row row) {
        return new Summary(
                TrialTable.key(row),
                requireNonNull(FailureColumns.read(row)),
                row.getInteger("turns"),
                Duration.ofMillis(row.getLong("elapsed_ms")));
    }
}
