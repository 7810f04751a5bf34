package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Sums results up inside the database, from summary rows alone. */
public final class ResultTotals {
    private final RetryingSql queries;

    ResultTotals(Database database) {
        queries = new RetryingSql(database);
    }

    public record Count(long results, long errors) {}

    /** Percentiles of the time that a graded trial spent in model calls, in milliseconds. */
    public record Latency(long p50, long p90, long p95, long p99) {}

    /**
     * The mean of a named score over the graded trials that have it.
     *
     * @param overTasks the mean of each task's own mean
     * @param whenPassed the mean over the passed trials that have it, or null if there are none
     * @param passes how many of the trials passed
     */
    public record Mean(
            String name,
            double value,
            double overTasks,
            long trials,
            @Nullable Double whenPassed,
            long passes) {}

    /**
     * Trials that ended in the same way.
     *
     * @param cause null for those that passed
     * @param repaired whether the model was sent back at least once
     * @param unpriced how many have an unknown cost
     * @param example one of their reasons; skipped trials are in one group only if they have the same
     */
    public record Group(
            @Nullable FailureCause cause,
            @Nullable String stage,
            boolean repaired,
            String servedBy,
            long trials,
            long turns,
            TokenUsage usage,
            long modelMillis,
            long unpriced,
            @Nullable String example) {
        public TrialStatus status() {
            return cause == null ? TrialStatus.PASSED : cause.status();
        }
    }

    /** By the model's position. */
    public Map<Integer, Latency> latencies(StoredSweep sweep) throws InterruptedException {
        return queries.rows("""
                SELECT model, percentile_cont(ARRAY[0.5, 0.9, 0.95, 0.99]) WITHIN GROUP (ORDER BY model_ms)::bigint[] AS marks
                FROM trial WHERE sweep = $1 AND status IN ('passed', 'failed') GROUP BY model""", sweep.number()).stream()
                .collect(Collectors.toMap(row -> row.getInteger("model"), row -> {
                    Long[] marks = row.getArrayOfLongs("marks");
                    return new Latency(marks[0], marks[1], marks[2], marks[3]);
                }));
    }

    /** By the model's position, and then by name. */
    public Map<Integer, List<Mean>> scores(StoredSweep sweep) throws InterruptedException {
        return byModel(
                sweep,
                """
                SELECT model, key, (sum(total) / sum(trials))::float8 AS mean, avg(total / trials)::float8 AS over_tasks,
                    sum(trials)::bigint AS trials, (sum(total_passed) / nullif(sum(passes), 0))::float8 AS when_passed,
                    sum(passes)::bigint AS passes
                FROM (
                    SELECT model, key, sum(value::numeric) AS total, count(*) AS trials,
                        sum(value::numeric) FILTER (WHERE status = 'passed') AS total_passed,
                        count(*) FILTER (WHERE status = 'passed') AS passes
                    FROM trial, jsonb_each(scores)
                    WHERE sweep = $1 AND scores IS NOT NULL AND status IN ('passed', 'failed') AND jsonb_typeof(value) = 'number'
                    GROUP BY model, key, task
                ) tasks
                GROUP BY model, key ORDER BY key""",
                row -> new Mean(
                        row.getString("key"),
                        row.getDouble("mean"),
                        row.getDouble("over_tasks"),
                        row.getLong("trials"),
                        row.getDouble("when_passed"),
                        row.getLong("passes")));
    }

    /** By the model's position. */
    public Map<Integer, List<Group>> groups(StoredSweep sweep) throws InterruptedException {
        return byModel(
                sweep,
                """
                SELECT model, cause, stage, repairs > 0 AS repaired, served_by, count(*) AS trials, sum(turns) AS turns,
                    sum(input_tokens)::bigint AS input, sum(output_tokens)::bigint AS output,
                    sum(cache_read_tokens)::bigint AS cache_read, sum(cache_write_tokens)::bigint AS cache_write,
                    sum(reasoning_tokens)::bigint AS reasoning, sum(model_ms)::bigint AS model_ms,
                    count(*) FILTER (WHERE cost_usd IS NULL) AS unpriced, min(reason) AS example
                FROM trial WHERE sweep = $1 GROUP BY 1, 2, 3, 4, 5, CASE WHEN status = 'skipped' THEN reason END
                ORDER BY 1, 2, 3, 4, 5, example""",
                row -> new Group(
                        row.getString("cause") == null
                                ? null
                                : Texts.constant(FailureCause.class, row.getString("cause")),
                        row.getString("stage"),
                        row.getBoolean("repaired"),
                        row.getString("served_by"),
                        row.getLong("trials"),
                        row.getLong("turns"),
                        new TokenUsage(
                                row.getLong("input"),
                                row.getLong("output"),
                                row.getLong("cache_read"),
                                row.getLong("cache_write"),
                                row.getLong("reasoning")),
                        row.getLong("model_ms"),
                        row.getLong("unpriced"),
                        row.getString("example")));
    }

    public Count count(StoredSweep sweep) throws InterruptedException {
        Row row = queries.row(
                "SELECT count(*), count(*) FILTER (WHERE status = 'error') FROM trial WHERE sweep = $1",
                sweep.number());
        return new Count(row.getLong(0), row.getLong(1));
    }

    private <T> Map<Integer, List<T>> byModel(StoredSweep sweep, String statement, Function<Row, T> read)
            throws InterruptedException {
        return queries.rows(statement, sweep.number()).stream()
                .collect(Collectors.groupingBy(
                        row -> row.getInteger("model"), Collectors.mapping(read, Collectors.toList())));
    }
}
