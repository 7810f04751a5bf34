package dev.shakedown.engine.store;

import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/**
 * The files of an archive, in the order in which they are loaded. Each holds a table's rows as JSON Lines. Archives of
 * every release must open, so a field that is added must be optional, and none is ever renamed.
 */
enum ArchiveSection {
    SWEEP("sweep", """
            id text, name text?, status text, stop_reason text?, settings json, tools json, tasks integer, \
            grading integer, created_at time, ended_at time?"""),
    MODELS("sweep_model", "position integer, name text, scripted boolean, settings document"),
    TASKS("sweep_task", "position integer, suite text, id text, tags json?, problem_hash text, checks_hash text"),
    TRIALS("trial", """
            model integer, task integer, repeat integer, attempt attempt, grade integer, turns integer, \
            repairs integer, input_tokens amount, output_tokens amount, cache_read_tokens amount, \
            cache_write_tokens amount, reasoning_tokens amount, model_ms amount, elapsed_ms amount, ended_at time, \
            status text, blame text?, cause text?, reason text?, check_name text?, circumstance text?, stage text?, \
            served_by text, scores json?, cost_usd money?"""),
    BODIES("trial_body", """
            model integer, task integer, repeat integer, attempt attempt, checks document, evidence document, \
            record document"""),
    EARLIER_GRADES("earlier_grade", """
            model integer, task integer, repeat integer, grade integer, status text, cause text?, reason text?, \
            check_name text?, circumstance text?, scores json?, checks document, review text?, replaced_at time"""),
    REVIEWS("review", """
            model integer, task integer, repeat integer, passed boolean, why text, reviewed_at time, \
            checked_status text, checked_blame text?, checked_cause text?, checked_reason text?, \
            checked_check_name text?, checked_circumstance text?"""),
    CALLS("call", """
            model integer, task integer, repeat integer, attempt attempt, sequence integer, place integer, \
            sent_at time, role text, request_hash bytes, reserved_usd money?"""),
    CALL_RESULTS("call_result", """
            model integer, task integer, repeat integer, attempt attempt, sequence integer, ending text, \
            cost_usd money?, reserved_usd money?, reason text?, reply document?"""),
    SUITES("snapshot", "version integer, position integer, name text, origin text, entry text"),
    FILES("snapshot_file", "version integer, position integer, path text, mode integer, modified time, content bytes");

    /** The hash is worked out here, since other sweeps share the content that is stored under it. */
    private static final String INSERT_FILE = """
            WITH file AS (SELECT $7::bytea AS content, encode(sha256($7::bytea), 'hex') AS hash),
                stored AS (INSERT INTO blob SELECT hash, content FROM file ON CONFLICT DO NOTHING)
            INSERT INTO snapshot_file (snapshot, path, blob, mode, modified)
            SELECT (SELECT number FROM snapshot WHERE (sweep, version, position) = ($1::integer, $2::integer, $3::integer)),
                $4::text, hash, $5::integer, $6::timestamptz
            FROM file""";

    private static final Set<String> KEYS =
            Set.of("version", "position", "path", "model", "task", "repeat", "attempt", "sequence", "grade");

    private final String table;
    private final String description;

    /** @param description each field's name and {@link ArchiveValue}, with {@code ?} if it is optional */
    ArchiveSection(String table, String description) {
        this.table = table;
        this.description = description;
    }

    record Field(String name, ArchiveValue kind, boolean optional) {}

    String table() {
        return table;
    }

    String fileName() {
        return Texts.label(this) + ".jsonl";
    }

    List<Field> fields() {
        return Stream.of(description.split(", ", -1))
                .map(field -> field.split("[ ?]", -1))
                .map(words -> new Field(words[0], Texts.constant(ArchiveValue.class, words[1]), words.length > 2))
                .toList();
    }

    /** Whether a row can be large. */
    boolean isBulky() {
        return this == BODIES || this == CALL_RESULTS || this == FILES || this == EARLIER_GRADES;
    }

    /** It takes the sweep's number and its attempts. */
    String select() {
        String rows = switch (this) {
            case SWEEP -> "sweep WHERE number = $1";
            case FILES -> "snapshot JOIN snapshot_file ON snapshot = number JOIN blob ON hash = blob WHERE sweep = $1";
            default -> table + " WHERE sweep = $1";
        };
        String order =
                fields().stream().map(Field::name).takeWhile(KEYS::contains).collect(Collectors.joining(", "));
        return fields().stream()
                        .map(field -> field.kind().select(field.name()) + " AS archived_" + field.name())
                        .collect(Collectors.joining(", ", "SELECT ", " FROM "))
                + rows + " AND $2::integer[] IS NOT NULL" + (order.isEmpty() ? "" : " ORDER BY " + order);
    }

    /** It takes the sweep's number and then the fields. The sweep's own row takes its reader in place of the number. */
    String insert() {
        if (this == FILES) {
            return INSERT_FILE;
        }
        List<Field> fields = fields();
        String names = fields.stream().map(Field::name).collect(Collectors.joining(", "));
        String values = IntStream.range(0, fields.size())
                .mapToObj(index -> fields.get(index).kind().parameter(index + 2))
                .collect(Collectors.joining(", "));
        return this == SWEEP
                ? "INSERT INTO sweep (imported, reader, " + names + ") VALUES (true, $1, " + values
                        + ") RETURNING number"
                : "INSERT INTO " + table + " (sweep, " + names + ") VALUES ($1, " + values + ")";
    }
}
