package dev.shakedown.engine.store;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import io.vertx.core.buffer.Buffer;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Holds an archive to what the rest of the store takes for granted, so that no later command trips over it. */
final class ArchiveChecks {
    private static final Set<String> STORED_STATES = Set.of("running", "finished", "incomplete", "interrupted");
    private static final int MOST_COST_DIGITS = 400;

    /** Each finds the problem that it is paired with. */
    private static final Map<String, String> CONTRADICTIONS = new TreeMap<>(Map.of(
            "its models are not numbered from 0", """
            SELECT 1 FROM sweep_model WHERE sweep = $1
            HAVING count(*) = 0 OR min(position) <> 0 OR max(position) <> count(*) - 1""",
            "its tasks are not those that the sweep counts", """
            SELECT 1 FROM sweep_task WHERE sweep = $1
            HAVING count(*) = 0 OR min(position) <> 0 OR max(position) <> count(*) - 1
                OR count(*) <> (SELECT tasks FROM sweep WHERE number = $1)""",
            "it has too many trials", """
            SELECT 1 FROM sweep WHERE number = $1
                AND tasks * (settings ->> 'repeats')::numeric * (SELECT count(*) FROM sweep_model WHERE sweep = $1) > 1e9""",
            "a trial is of no model, task or repeat of the sweep", """
            SELECT 1 FROM trial WHERE sweep = $1 AND NOT (
                model BETWEEN 0 AND (SELECT count(*) - 1 FROM sweep_model WHERE sweep = $1)
                AND task BETWEEN 0 AND (SELECT tasks - 1 FROM sweep WHERE number = $1)
                AND repeat BETWEEN 1 AND (SELECT (settings ->> 'repeats')::numeric FROM sweep WHERE number = $1)) LIMIT 1""",
            "a trial has no body", missing("trial", "trial_body", "model, task, repeat"),
            "a body has no trial", missing("trial_body", "trial", "model, task, repeat"),
            "a review has no trial", missing("review", "trial", "model, task, repeat"),
            "a result has no call", missing("call_result", "call", "model, task, repeat, attempt, sequence"),
            "an earlier grade is not earlier", """
            SELECT 1 FROM (SELECT model, task, repeat, grade, true AS current FROM trial WHERE sweep = $1
                UNION ALL SELECT model, task, repeat, grade, false FROM earlier_grade WHERE sweep = $1) grades
            GROUP BY model, task, repeat HAVING NOT bool_or(current) LIMIT 1"""));

    private ArchiveChecks() {}

    /** What is wrong with one row, whose values are of their kinds. Stored documents meet their real readers. */
    static Optional<String> problem(ArchiveSection section, Map<String, @Nullable Object> row) {
        try {
            return isSound(section, row) ? Optional.empty() : Optional.of("it holds a value that no sweep has");
        } catch (RuntimeException e) {
            return Optional.of("it holds a value that this Shakedown cannot read; a newer one may have written it");
        }
    }

    /** What is wrong with the loaded sweep as a whole. */
    static Optional<String> contradiction(SqlRunner sql, int sweep) throws InterruptedException {
        for (Map.Entry<String, String> check : CONTRADICTIONS.entrySet()) {
            if (!sql.rows(check.getValue(), sweep).isEmpty()) {
                return Optional.of(check.getKey());
            }
        }
        return Optional.empty();
    }

    private static String missing(String table, String other, String key) {
        return "SELECT %3$s FROM %1$s WHERE sweep = $1 EXCEPT SELECT %3$s FROM %2$s WHERE sweep = $1 LIMIT 1"
                .formatted(table, other, key);
    }

    private static boolean isSound(ArchiveSection section, Map<String, @Nullable Object> row) {
        return switch (section) {
            case SWEEP -> isSweep(row);
            case MODELS -> JsonDocuments.read(bytes(row, "settings")).isObject();
            case TASKS -> row.get("tags") == null || isListOfTexts(Json.MAPPER.readTree(text(row, "tags")));
            case TRIALS -> isGrade(row, "") && hasScores(row);
            case BODIES -> isBody(row);
            case EARLIER_GRADES -> {
                BodyFormat.readChecks(bytes(row, "checks"));
                yield isGrade(row, "") && hasScores(row);
            }
            case REVIEWS -> isGrade(row, "checked_");
            case CALLS ->
                Texts.byLabel(ModelRole.class).containsKey(text(row, "role"))
                        && bytes(row, "request_hash").length() >= Long.BYTES;
            case CALL_RESULTS ->
                row.get("reply") == null || hasUsualCost(MessageFormat.reply(JsonDocuments.read(bytes(row, "reply"))));
            case SUITES -> isPath(text(row, "entry")) || text(row, "entry").isEmpty();
            case FILES -> isPath(text(row, "path")) && row.get("mode") instanceof Integer mode && (mode & ~0777) == 0;
        };
    }

    private static boolean isSweep(Map<String, @Nullable Object> row) {
        SweepSettings settings = SweepSettings.parse(text(row, "settings"));
        Json.readObject(text(row, "tools"));
        return text(row, "id").matches("[0-9a-f]{12}")
                && STORED_STATES.contains(text(row, "status"))
                && settings.repeats() >= 1
                && settings.concurrency() >= 1;
    }

    private static boolean isBody(Map<String, @Nullable Object> row) {
        BodyFormat.readChecks(bytes(row, "checks"));
        BodyFormat.readWork(bytes(row, "evidence"));
        return BodyFormat.readTranscript(bytes(row, "record")).entries().stream()
                .allMatch(entry -> hasUsualCost(entry.reply()));
    }

    private static boolean isGrade(Map<String, @Nullable Object> row, String prefix) {
        Object status = row.get(prefix + "status");
        if (row.get(prefix + "circumstance") instanceof String circumstance) {
            Texts.constant(Failure.Circumstance.class, circumstance);
        }
        return row.get(prefix + "cause") instanceof String cause
                ? Texts.label(Texts.constant(FailureCause.class, cause).status())
                                .equals(status)
                        && row.get(prefix + "reason") != null
                : Texts.label(TrialStatus.PASSED).equals(status);
    }

    private static boolean hasScores(Map<String, @Nullable Object> row) {
        if (row.get("scores") == null) {
            return true;
        }
        JsonNode scores = Json.MAPPER.readTree(text(row, "scores"));
        JsonDocuments.scores(scores);
        return scores.isObject();
    }

    /** Written out in full, a cost such as 1e999999999 would fill the heap. */
    private static boolean hasUsualCost(@Nullable ModelReply reply) {
        return reply == null
                || reply.cost() == null
                || Math.abs((long) reply.cost().scale()) <= MOST_COST_DIGITS;
    }

    private static boolean isListOfTexts(JsonNode node) {
        return node.isArray() && node.valueStream().allMatch(JsonNode::isString);
    }

    /** Files are written below a trial's folder by these paths. */
    private static boolean isPath(String path) {
        return Stream.of(path.split("/", -1)).noneMatch(Set.of("", ".", "..")::contains);
    }

    private static String text(Map<String, @Nullable Object> row, String field) {
        return (String) requireNonNull(row.get(field));
    }

    private static Buffer bytes(Map<String, @Nullable Object> row, String field) {
        return (Buffer) requireNonNull(row.get(field));
    }
}
