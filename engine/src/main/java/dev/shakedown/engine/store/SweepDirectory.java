package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** Looks sweeps and their tasks up a page at a time. It reads no trial. */
public final class SweepDirectory {
    private final Database database;
    private final RetryingSql queries;

    SweepDirectory(Database database) {
        this.database = database;
        queries = new RetryingSql(database);
    }

    /**
     * A null matches all.
     *
     * @param text what the name or the id holds, in either case
     */
    public record Filter(
            StoredSweep.@Nullable State status, @Nullable String model, String text) {
        public static final Filter ALL = new Filter(null, null, "");
    }

    /** @param total of all pages */
    public record Page<T>(List<T> items, int total, boolean more) {}

    /**
     * What is known of a sweep beside its row.
     *
     * @param held whether a live process has it
     * @param lastAttempt its results can change only while it is held, or when this does
     */
    public record Liveness(StoredSweep.DesiredState desire, boolean held, int lastAttempt, List<String> suites) {}

    /** The newest first, of those with a number below {@code before}. */
    public Page<StoredSweep> sweeps(Filter filter, int before, int limit) throws InterruptedException {
        return SqlRunner.retrying(database, sql -> {
            List<Row> rows = sql.rows("""
                    SELECT number, status, desired_state FROM sweep
                    WHERE reader IS NULL AND strpos(lower(id || ' ' || coalesce(name, '')), lower($1)) > 0
                        AND ($2::text IS NULL OR number IN (SELECT sweep FROM sweep_model WHERE name = $2))
                    ORDER BY number DESC""", filter.text(), filter.model());
            Set<Integer> held = filter.status() == null
                    ? Set.of()
                    : SweepTable.held(
                            sql, rows.stream().map(row -> row.getInteger(0)).toArray(Integer[]::new));
            List<Integer> matches = rows.stream()
                    .filter(row -> filter.status() == null || SweepTable.state(row, held) == filter.status())
                    .map(row -> row.getInteger(0))
                    .toList();
            List<Integer> rest =
                    matches.stream().filter(number -> number < before).toList();
            Integer[] page = rest.stream().limit(limit).toArray(Integer[]::new);
            return new Page<>(
                    SweepTable.read(
                            sql,
                            sql.rows(SweepTable.SELECT + "WHERE number = ANY($1) ORDER BY number DESC", (Object) page)),
                    matches.size(),
                    rest.size() > limit);
        });
    }

    /** Of every suite that a sweep has run. */
    public List<String> suiteNames() throws InterruptedException {
        return queries
                .rows(
                        "SELECT DISTINCT snapshot.name FROM snapshot JOIN sweep ON sweep.number = sweep WHERE version = 1 AND reader IS NULL")
                .stream()
                .map(row -> row.getString(0))
                .toList();
    }

    /** Those that have the suite, in the order in which they began. */
    public List<StoredSweep> sweepsOf(String suite) throws InterruptedException {
        return SqlRunner.retrying(
                database,
                sql -> SweepTable.read(
                        sql,
                        sql.rows(
                                SweepTable.LISTED
                                        + "AND number IN (SELECT sweep FROM snapshot WHERE version = 1 AND name = $1) ORDER BY created_at, number",
                                suite)));
    }

    /** The path of the question file that the suite was, by the sweep's number. A sweep of a folder has none. */
    public Map<Integer, String> filesOf(String suite) throws InterruptedException {
        return queries.rows("""
                SELECT sweep, min(origin) FROM snapshot JOIN snapshot_file ON snapshot = number AND path = entry
                WHERE version = 1 AND name = $1 GROUP BY sweep""", suite).stream()
                .collect(Collectors.toMap(row -> row.getInteger(0), row -> row.getString(1)));
    }

    /** Whether one of these sweeps and one of the others ask the same in a task of the suite. */
    public boolean shareATask(String suite, List<StoredSweep> sweeps, List<StoredSweep> others)
            throws InterruptedException {
        return !queries.rows("""
                SELECT problem_hash FROM sweep_task WHERE suite = $1 AND sweep = ANY($2)
                INTERSECT SELECT problem_hash FROM sweep_task WHERE suite = $1 AND sweep = ANY($3) LIMIT 1""", suite, numbers(sweeps), numbers(others)).isEmpty();
    }

    private static Integer[] numbers(List<StoredSweep> sweeps) {
        return sweeps.stream().map(StoredSweep::number).toArray(Integer[]::new);
    }

    /** By the sweep's number. A deleted sweep has none. */
    public Map<Integer, Liveness> liveness(List<StoredSweep> sweeps) throws InterruptedException {
        Integer[] numbers = numbers(sweeps);
        return SqlRunner.retrying(database, sql -> {
            // An attempt that begins between the two statements must count as live, so liveness is asked last.
            List<Row> rows = sql.rows("""
                    SELECT number, desired_state,
                        (SELECT coalesce(max(number), 0) FROM attempt WHERE sweep = s.number) AS attempt,
                        ARRAY(SELECT name FROM snapshot WHERE sweep = s.number AND version = 1
                            GROUP BY name ORDER BY min(position)) AS suites
                    FROM sweep s WHERE number = ANY($1)""", (Object) numbers);
            Set<Integer> held = SweepTable.held(sql, numbers);
            Map<Integer, Liveness> liveness = new HashMap<>();
            for (Row row : rows) {
                int number = row.getInteger("number");
                liveness.put(
                        number,
                        new Liveness(
                                Texts.constant(StoredSweep.DesiredState.class, row.getString("desired_state")),
                                held.contains(number),
                                row.getInteger("attempt"),
                                List.of(row.getArrayOfStrings("suites"))));
            }
            return liveness;
        });
    }

    /** Positions, from {@code first} on, of the tasks whose {@code SUITE/ID} holds the text. */
    public Page<Integer> tasks(StoredSweep sweep, String text, int first, int limit) throws InterruptedException {
        Row row = queries.row("""
                SELECT count(*)::int, (array_agg(position ORDER BY position) FILTER (WHERE position >= $3))[1:$4]
                FROM sweep_task WHERE sweep = $1 AND strpos(lower(suite || '/' || id), lower($2)) > 0""", sweep.number(), text, first, limit + 1);
        List<Integer> found = row.getValue(1) == null ? List.of() : List.of(row.getArrayOfIntegers(1));
        return new Page<>(found.stream().limit(limit).toList(), row.getInteger(0), found.size() > limit);
    }

    public Map<Integer, SweepTable.TaskName> taskNames(StoredSweep sweep, List<Integer> positions)
            throws InterruptedException {
        Map<Integer, SweepTable.TaskName> names = new HashMap<>();
        queries.rows(
                        "SELECT position, suite, id FROM sweep_task WHERE sweep = $1 AND position = ANY($2)",
                        sweep.number(),
                        positions.toArray(Integer[]::new))
                .forEach(row ->
                        names.put(row.getInteger(0), new SweepTable.TaskName(row.getString(1), row.getString(2))));
        return names;
    }
}
