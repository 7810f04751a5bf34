package dev.shakedown.engine.store;

import io.vertx.core.buffer.Buffer;
import java.lang.reflect.Array;
import java.util.Arrays;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * The statements that a running sweep writes with, in the order in which a batch runs them. Each takes the sweep, the
 * attempt and then one array for each column. All are idempotent, because a batch is sent again when its commit was not
 * confirmed.
 */
enum InsertStatement {
    CALL("""
            INSERT INTO call (sweep, attempt, model, task, repeat, sequence, place, role, request_hash, reserved_usd)
            SELECT $1, $2, * FROM unnest($3::int[], $4::int[], $5::int[], $6::int[], $7::int[], $8::text[], $9::bytea[],
                $10::text[]::numeric[])
            ON CONFLICT DO NOTHING"""),
    CALL_RESULT("""
            INSERT INTO call_result (sweep, attempt, model, task, repeat, sequence, ending, cost_usd, reserved_usd, reason,
                reply)
            SELECT $1, $2, * FROM unnest($3::int[], $4::int[], $5::int[], $6::int[], $7::text[], $8::text[]::numeric[],
                $9::text[]::numeric[], $10::text[], $11::bytea[])
            ON CONFLICT DO NOTHING"""),
    LEASE("""
            INSERT INTO resource (attempt, model, task, repeat, kind, handle)
            SELECT $2, * FROM unnest($3::int[], $4::int[], $5::int[], $6::text[], $7::text[])
            WHERE $1::int IS NOT NULL
            ON CONFLICT DO NOTHING"""),
    RELEASE("""
            DELETE FROM resource
            WHERE $1::int IS NOT NULL AND attempt = $2 AND (kind, handle) IN (SELECT * FROM unnest($3::text[], $4::text[]))"""),
    TRIAL("""
            INSERT INTO trial (sweep, attempt, model, task, repeat, turns, repairs, input_tokens, output_tokens,
                cache_read_tokens, cache_write_tokens, reasoning_tokens, model_ms, elapsed_ms, status, blame, cause, reason,
                stage, served_by, scores, cost_usd, check_name, circumstance)
            SELECT $1, $2, * FROM unnest($3::int[], $4::int[], $5::int[], $6::int[], $7::int[], $8::bigint[], $9::bigint[],
                $10::bigint[], $11::bigint[], $12::bigint[], $13::bigint[], $14::bigint[], $15::text[], $16::text[],
                $17::text[], $18::text[], $19::text[], $20::text[], $21::text[]::jsonb[], $22::text[]::numeric[],
                $23::text[], $24::text[])
            ON CONFLICT (sweep, model, task, repeat) DO UPDATE
            SET (attempt, turns, repairs, input_tokens, output_tokens, cache_read_tokens, cache_write_tokens,
                reasoning_tokens, model_ms, elapsed_ms, ended_at, status, blame, cause, reason, stage, served_by, scores, cost_usd, check_name, circumstance)
              = (excluded.attempt, excluded.turns, excluded.repairs, excluded.input_tokens, excluded.output_tokens,
                excluded.cache_read_tokens, excluded.cache_write_tokens, excluded.reasoning_tokens, excluded.model_ms,
                excluded.elapsed_ms, now(), excluded.status, excluded.blame, excluded.cause, excluded.reason,
                excluded.stage, excluded.served_by, excluded.scores, excluded.cost_usd, excluded.check_name,
                excluded.circumstance)
            WHERE trial.status = 'error' AND trial.attempt < excluded.attempt"""),
    BODY("""
            INSERT INTO trial_body (sweep, attempt, model, task, repeat, checks, evidence, record)
            SELECT $1, $2, * FROM unnest($3::int[], $4::int[], $5::int[], $6::bytea[], $7::bytea[], $8::bytea[])
            ON CONFLICT (sweep, model, task, repeat) DO UPDATE
            SET (attempt, checks, evidence, record) = (excluded.attempt, excluded.checks, excluded.evidence, excluded.record)
            WHERE excluded.attempt = (SELECT attempt FROM trial
                WHERE (sweep, model, task, repeat) = (excluded.sweep, excluded.model, excluded.task, excluded.repeat))"""),
    UNCLAIM("""
            DELETE FROM claim WHERE $1::int IS NOT NULL AND lead = (SELECT lead FROM attempt WHERE number = $2) AND holder = $2
                AND (model, task, repeat) IN (SELECT * FROM unnest($3::int[], $4::int[], $5::int[]))""");

    private final String statement;

    InsertStatement(String statement) {
        this.statement = statement;
    }

    /** One row's values, in the order of the statement's arrays. */
    @SuppressWarnings("ArrayRecordComponent")
    record Values(InsertStatement insert, @Nullable Object[] columns) {
        /** About how much memory it holds. */
        int size() {
            int size = 256;
            for (Object column : columns) {
                size += column instanceof Buffer bytes ? bytes.length() : 0;
            }
            return size;
        }
    }

    Values of(@Nullable Object... columns) {
        return new Values(this, columns);
    }

    void run(SqlRunner sql, int sweep, int attempt, List<Values> rows) throws InterruptedException {
        Object[] parameters = new Object[2 + rows.getFirst().columns().length];
        parameters[0] = sweep;
        parameters[1] = attempt;
        Matcher array = Pattern.compile("\\$(\\d+)::(\\w+)\\[]").matcher(statement);
        while (array.find()) {
            int parameter = Integer.parseInt(array.group(1)) - 1;
            Object[] column = (Object[]) Array.newInstance(elementType(array.group(2)), rows.size());
            Arrays.setAll(column, row -> rows.get(row).columns()[parameter - 2]);
            parameters[parameter] = column;
        }
        sql.run(statement, parameters);
    }

    private static Class<?> elementType(String sqlType) {
        return switch (sqlType) {
            case "int" -> Integer.class;
            case "bigint" -> Long.class;
            case "bytea" -> Buffer.class;
            default -> String.class;
        };
    }
}
