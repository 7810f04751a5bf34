package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.math.BigDecimal;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Reads the ledger: what was spent, and the replies that were paid for. */
public final class CallLedger {
    private final RetryingSql queries;

    CallLedger(Database database) {
        queries = new RetryingSql(database);
    }

    /**
     * One model's calls over all attempts, with those of its trials' judges.
     *
     * @param lost calls that may have been billed but gave no usable reply, or that are still under way
     * @param unpriced replies whose cost is unknown
     * @param cost all known costs in USD, with lost calls at their reservations
     * @param overrun the dearest call that cost more than its reservation, or zero
     */
    public record Account(
            long calls, long refused, long lost, long unpriced, BigDecimal cost, BigDecimal overrun, Reused reused) {
        public static final Account EMPTY = new Account(0, 0, 0, 0, BigDecimal.ZERO, BigDecimal.ZERO, Reused.NONE);

        public Account since(Account earlier) {
            return new Account(
                    calls - earlier.calls,
                    refused - earlier.refused,
                    lost - earlier.lost,
                    unpriced - earlier.unpriced,
                    cost.subtract(earlier.cost),
                    overrun,
                    reused);
        }
    }

    /**
     * Replies that were taken from another sweep. They are no calls, and nothing was spent on them.
     *
     * @param cost in USD, when they were paid for; null if that of any is unknown
     */
    public record Reused(long replies, @Nullable BigDecimal cost) {
        public static final Reused NONE = new Reused(0, BigDecimal.ZERO);
    }

    /** The first request of a trial that got a reply, by the start of its hash. */
    public record Opening(int model, int repeat, long hash) {
        public static Opening of(int model, int repeat, byte[] hash) {
            return new Opening(model, repeat, ByteBuffer.wrap(hash).getLong());
        }
    }

    /**
     * A stored reply, with its place in its trial and the hash of its request in hexadecimal.
     *
     * @param replayKey what requests that differ only by the clock have in common; null if only the same one fits
     */
    public record Entry(
            int place, String requestHash, @Nullable String replayKey, ModelReply reply) {}

    /**
     * The replies that one model's trials got in one role, over all attempts.
     *
     * @param model its position
     * @param cost in USD; null if that of any reply is unknown
     */
    public record Use(
            int model,
            ModelRole role,
            long replies,
            long inputTokens,
            long outputTokens,
            @Nullable BigDecimal cost) {}

    /** Reads every stored reply of the sweep, within the database. */
    public List<Use> uses(StoredSweep sweep) throws InterruptedException {
        // Postgres cannot parse JSON that holds a NUL. A quote within a text is escaped, so only the key itself
        // matches.
        return queries.rows("""
                        SELECT model, role, count(*) AS replies, sum(tokens[1]::bigint)::bigint AS input,
                            sum(tokens[2]::bigint)::bigint AS output,
                            CASE WHEN count(cost_usd) = count(*) THEN sum(cost_usd)::text END AS cost
                        FROM call JOIN call_result USING (sweep, model, task, repeat, attempt, sequence),
                            regexp_match(encode(reply, 'escape'), '"tokens":[[]([0-9]+),([0-9]+)') AS tokens
                        WHERE sweep = $1 AND reply IS NOT NULL GROUP BY model, role""", sweep.number()).stream()
                .map(row -> new Use(
                        row.getInteger("model"),
                        Texts.constant(ModelRole.class, row.getString("role")),
                        row.getLong("replies"),
                        row.getLong("input"),
                        row.getLong("output"),
                        SqlRunner.amount(row, "cost")))
                .toList();
    }

    /** By the model's position, which is negative for calls that are part of no trial. */
    public Map<Integer, Account> accounts(StoredSweep sweep) throws InterruptedException {
        // Every call costs its reservation, until a result with a known cost takes that back.
        List<Row> rows = queries.rows("""
                SELECT model, calls - coalesce(reused, 0) AS calls, coalesce(refused, 0) AS refused,
                    calls - coalesce(refused + replied + reused, 0) AS lost, coalesce(reused, 0) AS reused,
                    CASE WHEN coalesce(reused = reused_priced, true) THEN coalesce(reused_cost, 0)::text END AS reused_cost,
                    coalesce(unpriced, 0) AS unpriced, (coalesce(reserved, 0) + coalesce(correction, 0))::text AS cost,
                    coalesce(overrun, 0)::text AS overrun
                FROM (SELECT model, count(*) AS calls, sum(reserved_usd) AS reserved FROM call WHERE sweep = $1 GROUP BY model) sent
                LEFT JOIN (
                    SELECT model, count(*) FILTER (WHERE ending = 'refused') AS refused,
                        count(*) FILTER (WHERE ending = 'replied') AS replied,
                        count(*) FILTER (WHERE ending = 'replied' AND cost_usd IS NULL) AS unpriced,
                        count(*) FILTER (WHERE ending = 'reused') AS reused,
                        count(cost_usd) FILTER (WHERE ending = 'reused') AS reused_priced,
                        sum(cost_usd) FILTER (WHERE ending = 'reused') AS reused_cost,
                        sum(cost_usd - coalesce(reserved_usd, 0)) FILTER (WHERE ending <> 'reused') AS correction,
                        max(cost_usd) FILTER (WHERE cost_usd > reserved_usd) AS overrun
                    FROM call_result WHERE sweep = $1 GROUP BY model
                ) ended USING (model)""", sweep.number());
        return rows.stream()
                .collect(Collectors.toMap(
                        row -> row.getInteger("model"),
                        row -> new Account(
                                row.getLong("calls"),
                                row.getLong("refused"),
                                row.getLong("lost"),
                                row.getLong("unpriced"),
                                new BigDecimal(row.getString("cost")),
                                new BigDecimal(row.getString("overrun")),
                                new Reused(row.getLong("reused"), SqlRunner.amount(row, "reused_cost")))));
    }

    /** The positions of the tasks whose trials began in each way, for these models and up to this many repeats. */
    public Map<Opening, List<Integer>> openings(StoredSweep sweep, Collection<Integer> models, int repeats)
            throws InterruptedException {
        Map<Opening, List<Integer>> openings = new HashMap<>();
        for (int model : models) {
            for (Row row : queries.rows("""
                    SELECT DISTINCT ON (task, repeat) task, repeat, request_hash
                    FROM call JOIN call_result USING (sweep, model, task, repeat, attempt, sequence)
                    WHERE (sweep, model) = ($1, $2) AND repeat <= $3 AND reply IS NOT NULL
                    ORDER BY task, repeat, place, attempt DESC""", sweep.number(), model, repeats)) {
                openings.computeIfAbsent(
                                Opening.of(
                                        model,
                                        row.getInteger("repeat"),
                                        row.getBuffer("request_hash").getBytes()),
                                unused -> new ArrayList<>(1))
                        .add(row.getInteger("task"));
            }
        }
        return openings;
    }

    /** Trials that have stored replies, but no result or only an error. */
    public Set<TrialKey> unfinishedWithReplies(StoredSweep sweep) throws InterruptedException {
        return queries.rows("""
                        SELECT model, task, repeat FROM call_result WHERE sweep = $1 AND reply IS NOT NULL
                        EXCEPT SELECT model, task, repeat FROM trial WHERE sweep = $1 AND status <> 'error'""", sweep.number()).stream().map(TrialTable::key).collect(Collectors.toSet());
    }

    /** One trial's stored replies, the newest first. */
    public List<Entry> replies(StoredSweep sweep, TrialKey key) throws InterruptedException {
        return queries.rows("""
                        SELECT place, encode(request_hash, 'hex') AS hash, reply
                        FROM call JOIN call_result USING (sweep, model, task, repeat, attempt, sequence)
                        WHERE (sweep, model, task, repeat) = ($1, $2, $3, $4) AND reply IS NOT NULL
                        ORDER BY sent_at DESC, attempt DESC, sequence DESC""", sweep.number(), key.model(), key.task(), key.repeat()).stream()
                .map(row -> {
                    JsonNode reply = JsonDocuments.read(row.getBuffer("reply"));
                    return new Entry(
                            row.getInteger("place"),
                            row.getString("hash"),
                            MessageFormat.replayKey(reply),
                            MessageFormat.reply(reply));
                })
                .toList();
    }
}
