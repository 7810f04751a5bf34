package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.BiConsumer;
import org.jspecify.annotations.Nullable;

/** Reads results. */
public final class TrialTable {
    private static final int PAGE_ROWS = 2_000;
    private static final int PAGE_BYTES = 8 << 20;

    /** Each look-up is a subquery with its own limit, which keeps to the indexes however stale the statistics are. */
    private static final String PAGE = """
            SELECT *, scores::text AS scores_json, tags::text AS tags_json, cost_usd::text AS cost FROM (
                SELECT *, sum(size) OVER (ORDER BY model, task, repeat) - size AS before
                FROM (SELECT * FROM trial WHERE sweep = $1 AND (sweep, model, task, repeat) >= ($1, $2, $3, $4)
                        ORDER BY model, task, repeat LIMIT $5) t,
                    LATERAL (SELECT checks, evidence, octet_length(checks) + octet_length(evidence) AS size FROM trial_body
                        WHERE (sweep, model, task, repeat) = (t.sweep, t.model, t.task, t.repeat) LIMIT 1) body,
                    LATERAL (SELECT suite, id, tags FROM sweep_task WHERE (sweep, position) = (t.sweep, t.task) LIMIT 1) name
            ) page LEFT JOIN LATERAL (
                SELECT passed, why, reviewed_at, checked_cause, checked_reason, checked_check_name, checked_circumstance
                FROM review WHERE (sweep, model, task, repeat) = (page.sweep, page.model, page.task, page.repeat) LIMIT 1
            ) reviewed ON true
            WHERE before < %d ORDER BY model, task, repeat""".formatted(PAGE_BYTES);

    private final RetryingSql queries;

    TrialTable(Database database) {
        queries = new RetryingSql(database);
    }

    @FunctionalInterface
    public interface Visitor<T> {
        void visit(T value) throws InterruptedException;
    }

    /**
     * A grade that a regrade or a review replaced.
     *
     * @param review the reviewer's reason, if it was a person's
     */
    public record EarlierGrade(
            int grade, TrialOutcome outcome, @Nullable String review) {}

    /**
     * Visits every result by model, task and repeat, a few megabytes at a time. It leaves out the models and repeats that
     * the sweep has gained since it was read.
     */
    public void forEach(StoredSweep sweep, Visitor<StoredTrial> visitor) throws InterruptedException {
        List<StoredTrial> page = page(sweep, new TrialKey(0, 0, 0), PAGE_ROWS);
        while (!page.isEmpty()) {
            for (StoredTrial trial : page) {
                if (trial.key().model() < sweep.models().size()
                        && trial.key().repeat() <= sweep.settings().repeats()) {
                    visitor.visit(trial);
                }
            }
            TrialKey last = page.getLast().key();
            page = page(sweep, new TrialKey(last.model(), last.task(), last.repeat() + 1), PAGE_ROWS);
        }
    }

    public Optional<StoredTrial> find(StoredSweep sweep, TrialKey key) throws InterruptedException {
        return page(sweep, key, 1).stream()
                .filter(trial -> trial.key().equals(key))
                .findFirst();
    }

    public Transcript transcript(StoredSweep sweep, TrialKey key) throws InterruptedException {
        return BodyFormat.readTranscript(about(sweep, key, "SELECT record FROM trial_body", "")
                .getFirst()
                .getBuffer(0));
    }

    public List<EarlierGrade> earlierGrades(StoredSweep sweep, TrialKey key) throws InterruptedException {
        return about(sweep, key, "SELECT *, scores::text AS scores_json FROM earlier_grade", " ORDER BY grade").stream()
                .map(row -> new EarlierGrade(row.getInteger("grade"), outcome(row), row.getString("review")))
                .toList();
    }

    /** Tells of every trial that has a result, with its cause unless it passed. */
    public void forEachResult(StoredSweep sweep, BiConsumer<TrialKey, @Nullable FailureCause> visitor)
            throws InterruptedException {
        List<Row> groups = queries.rows(
                "SELECT model, repeat, cause, array_agg(task) AS tasks FROM trial WHERE sweep = $1 GROUP BY model, repeat, cause",
                sweep.number());
        for (Row group : groups) {
            String label = group.getString("cause");
            FailureCause cause = label == null ? null : Texts.constant(FailureCause.class, label);
            for (int task : group.getArrayOfIntegers("tasks")) {
                visitor.accept(new TrialKey(group.getInteger("model"), task, group.getInteger("repeat")), cause);
            }
        }
    }

    private List<Row> about(StoredSweep sweep, TrialKey key, String select, String order) throws InterruptedException {
        return queries.rows(
                select + " WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4)" + order,
                sweep.number(),
                key.model(),
                key.task(),
                key.repeat());
    }

    private List<StoredTrial> page(StoredSweep sweep, TrialKey from, long rows) throws InterruptedException {
        return queries.rows(PAGE, sweep.number(), from.model(), from.task(), from.repeat(), rows).stream()
                .map(TrialTable::trial)
                .toList();
    }

    private static StoredTrial trial(Row row) {
        TokenUsage usage = new TokenUsage(
                row.getLong("input_tokens"),
                row.getLong("output_tokens"),
                row.getLong("cache_read_tokens"),
                row.getLong("cache_write_tokens"),
                row.getLong("reasoning_tokens"));

        return new StoredTrial(
                key(row),
                row.getString("suite"),
                row.getString("id"),
                TaskTotals.tags(row.getString("tags_json")),
                row.getInteger("grade"),
                outcome(row),
                BodyFormat.readWork(row.getBuffer("evidence")),
                new TrialUsage(
                        row.getInteger("turns"),
                        usage,
                        SqlRunner.amount(row, "cost"),
                        Duration.ofMillis(row.getLong("model_ms")),
                        row.getString("served_by")),
                Duration.ofMillis(row.getLong("elapsed_ms")),
                row.getOffsetDateTime("ended_at").toInstant(),
                row.getString("why") == null
                        ? null
                        : new TrialReview(
                                row.getBoolean("passed"),
                                row.getString("why"),
                                row.getOffsetDateTime("reviewed_at").toInstant(),
                                FailureColumns.read(row, "checked_")));
    }

    static TrialKey key(Row row) {
        return new TrialKey(row.getInteger("model"), row.getInteger("task"), row.getInteger("repeat"));
    }

    private static TrialOutcome outcome(Row row) {
        String scores = row.getString("scores_json");
        return new TrialOutcome(
                FailureColumns.read(row),
                scores == null ? Map.of() : JsonDocuments.scores(Json.MAPPER.readTree(scores)),
                BodyFormat.readChecks(row.getBuffer("checks")));
    }
}
