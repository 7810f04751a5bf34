package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.util.Json;
import io.vertx.sqlclient.Row;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** Sums results up task by task inside the database, from summary rows alone. */
public final class TaskTotals {
    private static final String CELLS = """
            SELECT model, task, count(*) FILTER (WHERE status = 'passed') AS passed,
                count(*) FILTER (WHERE status = 'passed' AND repairs = 0) AS first_try,
                count(*) FILTER (WHERE status = 'failed') AS failed, count(*) FILTER (WHERE status = 'error') AS errors,
                count(*) FILTER (WHERE status = 'skipped') AS skipped
            FROM trial WHERE sweep = $1 %s GROUP BY model, task""";

    /** A full join is never a nested loop, which stale statistics would otherwise choose for a new sweep. */
    private static final String BUCKETS = """
            SELECT model, suite, tags::text, passed, first_try, failed, errors, skipped, count(*) AS tasks
            FROM (%s) cell FULL JOIN (SELECT position, suite, tags FROM sweep_task WHERE sweep = $1) named ON position = task
            GROUP BY model, suite, tags, passed, first_try, failed, errors, skipped
            ORDER BY min(position), model""".formatted(CELLS.formatted(""));

    private final RetryingSql queries;

    TaskTotals(Database database) {
        queries = new RetryingSql(database);
    }

    /** So many tasks of one suite, with the same tags, each gave one model these counts. */
    public record Bucket(int model, String suite, List<String> tags, TrialCounts each, long tasks) {}

    /** One model's trials of one task, both by position. */
    public record Cell(int model, int task, TrialCounts counts) {}

    /** In the order of the tasks. Few rows, however many trials there are. */
    public List<Bucket> buckets(StoredSweep sweep) throws InterruptedException {
        return queries.rows(BUCKETS, sweep.number()).stream()
                .filter(row -> row.getInteger("model") != null && row.getString("suite") != null)
                .map(row -> new Bucket(
                        row.getInteger("model"),
                        row.getString("suite"),
                        tags(row.getString("tags")),
                        counts(row),
                        row.getLong("tasks")))
                .toList();
    }

    /** The cells that have a result, of up to {@code limit} tasks from a position on. */
    public List<Cell> cells(StoredSweep sweep, int first, int limit) throws InterruptedException {
        return cells(sweep, IntStream.range(0, sweep.models().size()).boxed().toList(), first, limit);
    }

    public List<Cell> cells(StoredSweep sweep, List<Integer> models, int first, int limit) throws InterruptedException {
        String statement = CELLS.formatted("AND model = ANY($2) AND task >= $3 AND task < $4");
        return queries
                .rows(statement, sweep.number(), models.toArray(Integer[]::new), first, end(first, limit))
                .stream()
                .map(row -> new Cell(row.getInteger("model"), row.getInteger("task"), counts(row)))
                .toList();
    }

    /** Up to {@code limit} tasks from a position on. */
    public List<StoredTask> tasks(StoredSweep sweep, int first, int limit) throws InterruptedException {
        return queries.rows("""
                        SELECT position, suite, id, tags::text, problem_hash, checks_hash FROM sweep_task
                        WHERE sweep = $1 AND position >= $2 AND position < $3 ORDER BY position""", sweep.number(), first, end(first, limit)).stream()
                .map(row -> new StoredTask(
                        row.getInteger("position"),
                        row.getString("suite").intern(),
                        row.getString("id"),
                        tags(row.getString("tags")),
                        row.getString("problem_hash"),
                        row.getString("checks_hash")))
                .toList();
    }

    /** What a suite's trials cost in USD, by the model's position. A model is missing if that is unknown. */
    public Map<Integer, BigDecimal> costs(StoredSweep sweep, String suite) throws InterruptedException {
        return queries.rows("""
                SELECT model, sum(cost_usd)::text
                FROM (SELECT model, task, cost_usd FROM trial WHERE sweep = $1) ended
                WHERE task IN (SELECT position FROM sweep_task WHERE sweep = $1 AND suite = $2) IS TRUE
                GROUP BY model HAVING count(cost_usd) = count(*)""", sweep.number(), suite).stream()
                .collect(Collectors.toMap(row -> row.getInteger(0), row -> new BigDecimal(row.getString(1))));
    }

    private static int end(int first, int limit) {
        return Math.clamp((long) first + limit, 0, Integer.MAX_VALUE);
    }

    static List<String> tags(@Nullable String json) {
        return json == null ? List.of() : List.of(Json.MAPPER.readValue(json, String[].class));
    }

    private static TrialCounts counts(Row row) {
        return new TrialCounts(
                row.getLong("passed"),
                row.getLong("first_try"),
                row.getLong("failed"),
                row.getLong("errors"),
                row.getLong("skipped"));
    }
}
