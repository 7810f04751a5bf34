package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.Grader;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.time.OffsetDateTime;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds, creates, changes and deletes sweeps. */
public final class SweepTable {
    static final String SELECT = """
            SELECT number, id, name, status, desired_state, stop_reason, settings::text, tools::text, tasks, created_at,
                ended_at, grading, imported
            FROM sweep
            """;
    /** Without the copies of archives that commands have open. */
    static final String LISTED = SELECT + "WHERE reader IS NULL ";

    private static final int TASKS_A_STATEMENT = 5_000;

    private final Database database;
    private final RetryingSql queries;

    SweepTable(Database database) {
        this.database = database;
        queries = new RetryingSql(database);
    }

    /** All that a new sweep stores before its first trial. */
    public record Draft(
            @Nullable String name,
            SweepSettings settings,
            Map<String, String> tools,
            List<StoredModel> models,
            List<SuiteSnapshot> snapshots,
            List<Task> tasks) {}

    /** A task's place in its sweep is its place in the list of these. */
    public record TaskName(String suite, String id) {}

    public StoredSweep create(Draft draft) throws InterruptedException {
        String id = UUID.randomUUID().toString().replace("-", "").substring(0, 12);
        SqlRunner.transaction(database, sql -> {
            int number = sql.row(
                            """
                    INSERT INTO sweep (id, name, status, settings, tools, tasks, grading)
                    VALUES ($1, $2, 'running', $3::text::jsonb, $4::text::jsonb, $5, $6) RETURNING number""",
                            id,
                            draft.name(),
                            Json.write(draft.settings().toJson()),
                            Json.write(draft.tools()),
                            draft.tasks().size(),
                            Grader.VERSION)
                    .getInteger(0);
            addModels(sql, number, draft.models());
            SnapshotTables.add(sql, number, draft.snapshots());
            for (int first = 0; first < draft.tasks().size(); first += TASKS_A_STATEMENT) {
                addTasks(
                        sql,
                        number,
                        first,
                        List.copyOf(draft.tasks()
                                .subList(first, Math.min(draft.tasks().size(), first + TASKS_A_STATEMENT))));
            }
            return number;
        });
        return find(id);
    }

    /**
     * @param reference an id, the start of only one id, a name (the newest sweep that has it) or {@code latest}. An imported
     * sweep counts as older than any that ran here.
     */
    public StoredSweep find(String reference) throws InterruptedException {
        return SqlRunner.retrying(database, sql -> {
            if (reference.equals("latest")) {
                return read(sql, sql.rows(LISTED + "ORDER BY imported, number DESC LIMIT 1")).stream()
                        .findFirst()
                        .orElseThrow(() -> new UserError("there are no sweeps yet; start one with 'shakedown run'"));
            }
            List<Row> rows = sql.rows(
                    LISTED + "AND (id = $1 OR name = $1) ORDER BY id = $1 DESC, imported, number DESC LIMIT 1",
                    reference);
            if (rows.isEmpty() && !reference.isEmpty()) {
                rows = sql.rows(LISTED + "AND starts_with(id, $1) ORDER BY number DESC LIMIT 5", reference);
            }
            if (rows.isEmpty()) {
                throw new UserError("there is no sweep '" + reference + "'; "
                        + (reference.endsWith(ArchiveFormat.ENDING)
                                ? "if that is an archive, check its path and import it first"
                                : "'shakedown list sweeps' shows them"));
            }
            if (rows.size() > 1) {
                throw new UserError("'" + reference + "' starts more than one sweep's id: "
                        + rows.stream().map(row -> row.getString("id")).collect(Collectors.joining(", ")));
            }
            return read(sql, rows).getFirst();
        });
    }

    /** Newest first. */
    public List<StoredSweep> list() throws InterruptedException {
        return SqlRunner.retrying(database, sql -> read(sql, sql.rows(LISTED + "ORDER BY number DESC")));
    }

    public List<TaskName> taskNames(StoredSweep sweep) throws InterruptedException {
        return queries
                .rows("SELECT suite, id FROM sweep_task WHERE sweep = $1 ORDER BY position", sweep.number())
                .stream()
                .map(row -> new TaskName(row.getString(0).intern(), row.getString(1)))
                .toList();
    }

    /** The suites that the sweep started with, and then those that each regrade read. */
    public List<List<SuiteSnapshot>> snapshots(StoredSweep sweep) throws InterruptedException {
        return SqlRunner.retrying(database, sql -> SnapshotTables.read(sql, sweep.number()));
    }

    /** Replaces the settings and adds models, for an attempt that is about to run. */
    public StoredSweep change(StoredSweep sweep, SweepSettings settings, List<StoredModel> added)
            throws InterruptedException {
        SqlRunner.transaction(database, sql -> {
            addModels(sql, sweep.number(), added);
            return sql.rows("""
                    UPDATE sweep SET settings = $2::text::jsonb, status = 'running', desired_state = 'running',
                        served = false, cancel_forced = false, ended_at = NULL
                    WHERE number = $1""", sweep.number(), Json.write(settings.toJson()));
        });
        return find(sweep.id());
    }

    /** The caller holds the sweep's attempt. Resources that it left stay in their ledger until they are removed. */
    public void delete(StoredSweep sweep) throws InterruptedException {
        delete(sweep.number());
    }

    void delete(int number) throws InterruptedException {
        SqlRunner.transaction(database, sql -> {
            for (String table : List.of("call_result", "call", "earlier_grade", "trial_body", "trial", "sweep_task")) {
                sql.run("DELETE FROM " + table + " WHERE sweep = $1", number);
            }
            sql.run("DELETE FROM sweep WHERE number = $1", number);
            SnapshotTables.removeUnusedBlobs(sql);
            return true;
        });
    }

    private static void addModels(SqlRunner sql, int sweep, List<StoredModel> models) throws InterruptedException {
        for (StoredModel model : models) {
            sql.run(
                    """
                    INSERT INTO sweep_model (sweep, position, name, scripted, settings)
                    SELECT $1, count(*), $2, $3, $4 FROM sweep_model WHERE sweep = $1""",
                    sweep,
                    model.name(),
                    model.scripted(),
                    JsonDocuments.write(json -> json.writePOJO(model.settings())));
        }
    }

    private static void addTasks(SqlRunner sql, int sweep, int first, List<Task> tasks) throws InterruptedException {
        List<Task.Fingerprint> fingerprints =
                tasks.stream().map(task -> task.fingerprint().get()).toList();
        Function<Function<Task, @Nullable String>, String[]> column =
                field -> tasks.stream().map(field).toArray(String[]::new);
        sql.run(
                """
                INSERT INTO sweep_task (sweep, position, suite, id, tags, problem_hash, checks_hash)
                SELECT $1, $2::int + place - 1, suite, id, tags::jsonb, problem, checks
                FROM unnest($3::text[], $4::text[], $5::text[], $6::text[], $7::text[])
                    WITH ORDINALITY AS task (suite, id, tags, problem, checks, place)""",
                sweep,
                first,
                column.apply(Task::suite),
                column.apply(task -> SqlRunner.text(task.id())),
                column.apply(task -> task.tags().isEmpty()
                        ? null
                        : Json.write(task.tags().stream().map(SqlRunner::text).toList())),
                fingerprints.stream().map(Task.Fingerprint::problem).toArray(String[]::new),
                fingerprints.stream().map(Task.Fingerprint::checks).toArray(String[]::new));
    }

    /** Those of the sweeps that a live process has, or that were handed to workers, who go on without it. */
    static Set<Integer> held(SqlRunner sql, Integer[] numbers) throws InterruptedException {
        List<Row> attempts =
                sql.rows(AttemptOwner.ATTEMPTS + "WHERE sweep = ANY($1) AND " + AttemptOwner.AT_WORK, (Object) numbers);
        List<Row> handedOver = sql.rows("""
                SELECT sweep FROM handover JOIN sweep ON number = sweep
                WHERE sweep = ANY($1) AND state = 'open' AND desired_state <> 'cancelled'""", (Object) numbers);
        return Stream.concat(attempts.stream().filter(AttemptOwner::isLive), handedOver.stream())
                .map(row -> row.getInteger("sweep"))
                .collect(Collectors.toSet());
    }

    private static boolean died(Row row, Set<Integer> held) {
        return row.getString("status").equals("running") && !held.contains(row.getInteger("number"));
    }

    static StoredSweep.State state(Row row, Set<Integer> held) {
        StoredSweep.State state = died(row, held)
                ? StoredSweep.State.INTERRUPTED
                : Texts.constant(StoredSweep.State.class, row.getString("status"));
        boolean stopped = state == StoredSweep.State.INTERRUPTED;
        return switch (Texts.constant(StoredSweep.DesiredState.class, row.getString("desired_state"))) {
            case RUNNING -> state;
            case PAUSED -> stopped || state == StoredSweep.State.RUNNING ? StoredSweep.State.PAUSED : state;
            case CANCELLED -> stopped ? StoredSweep.State.CANCELLED : state;
        };
    }

    static List<StoredSweep> read(SqlRunner sql, List<Row> rows) throws InterruptedException {
        Integer[] numbers = rows.stream().map(row -> row.getInteger("number")).toArray(Integer[]::new);
        Map<Integer, List<StoredModel>> models =
                sql.rows("SELECT * FROM sweep_model WHERE sweep = ANY($1) ORDER BY position", (Object) numbers).stream()
                        .collect(Collectors.groupingBy(
                                row -> row.getInteger("sweep"),
                                Collectors.mapping(
                                        row -> new StoredModel(
                                                row.getString("name"),
                                                row.getBoolean("scripted"),
                                                JsonDocuments.object(JsonDocuments.read(row.getBuffer("settings")))),
                                        Collectors.toList())));
        Set<Integer> held = held(sql, numbers);
        return rows.stream()
                .map(row -> {
                    int number = row.getInteger("number");
                    OffsetDateTime ended = row.getOffsetDateTime("ended_at");
                    return new StoredSweep(
                            number,
                            row.getString("id"),
                            row.getString("name"),
                            state(row, held),
                            died(row, held) ? "its process is gone" : row.getString("stop_reason"),
                            SweepSettings.parse(row.getString("settings")),
                            Json.readObject(row.getString("tools")),
                            models.getOrDefault(number, List.of()),
                            row.getInteger("tasks"),
                            row.getInteger("grading"),
                            row.getBoolean("imported"),
                            row.getOffsetDateTime("created_at").toInstant(),
                            ended == null ? null : ended.toInstant());
                })
                .toList();
    }
}
