package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import io.vertx.sqlclient.Row;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneOffset;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** How many trials have ended, and when. It reads only results, so it holds for any number of processes. */
public final class ThroughputQueries {
    private final RetryingSql queries;

    ThroughputQueries(Database database) {
        queries = new RetryingSql(database);
    }

    /** In milliseconds. */
    public record Spread(long median, long p95) {}

    /**
     * The trials that ended in one stretch of time.
     *
     * @param latency of each trial's mean time in a call; null if none called a provider
     */
    public record Bucket(
            Instant start,
            long trials,
            long errors,
            BigDecimal cost,
            @Nullable Spread latency,
            @Nullable Spread elapsed) {}

    public Map<TrialStatus, Long> counts(StoredSweep sweep) throws InterruptedException {
        Map<TrialStatus, Long> counts = new EnumMap<>(TrialStatus.class);
        queries.rows(
                        "SELECT status, count(*) FROM trial WHERE sweep = $1 AND status <> '' GROUP BY status",
                        sweep.number())
                .forEach(row -> counts.put(Texts.constant(TrialStatus.class, row.getString(0)), row.getLong(1)));
        return counts;
    }

    /** Trials a second over the last minute or the last 50, whichever is longer, but only since the last attempt began. */
    public double rate(StoredSweep sweep) throws InterruptedException {
        return queries.row("""
                        WITH span AS MATERIALIZED (
                            SELECT greatest(
                                (SELECT max(started_at) FROM attempt WHERE sweep = $1),
                                least(now() - interval '1 minute', coalesce(
                                    (SELECT ended_at FROM trial WHERE sweep = $1 AND ended_at > '-infinity'
                                     ORDER BY ended_at DESC OFFSET 50 LIMIT 1),
                                    'epoch'))) AS since
                        )
                        SELECT (SELECT count(*) FROM trial WHERE sweep = $1 AND ended_at > '-infinity' AND ended_at > since)
                            / greatest(date_part('epoch', now() - since), 0.001) FROM span""", sweep.number()).getDouble(0);
    }

    public Optional<Instant> lastEnd(StoredSweep sweep) throws InterruptedException {
        Row row = queries.row(
                "SELECT max(ended_at) FROM trial WHERE sweep = $1 AND ended_at > '-infinity'", sweep.number());
        return Optional.ofNullable(row.getOffsetDateTime(0)).map(time -> time.toInstant());
    }

    /** Only those in which a trial ended. */
    public List<Bucket> buckets(StoredSweep sweep, Instant origin, Duration width) throws InterruptedException {
        return queries.rows("""
                        SELECT date_bin($3::int * interval '1 second', greatest(ended_at, $2), $2) AS start, count(*) AS trials,
                            count(*) FILTER (WHERE status = 'error') AS errors, coalesce(sum(cost_usd), 0)::text AS cost,
                            percentile_disc('{0.5, 0.95}'::float8[]) WITHIN GROUP (ORDER BY model_ms / turns)
                                FILTER (WHERE model_ms > 0 AND turns > 0) AS latency,
                            percentile_disc('{0.5, 0.95}'::float8[]) WITHIN GROUP (ORDER BY elapsed_ms) AS elapsed
                        FROM trial WHERE sweep = $1 GROUP BY 1""", sweep.number(), origin.atOffset(ZoneOffset.UTC), (int) width.toSeconds()).stream()
                .map(row -> new Bucket(
                        row.getOffsetDateTime("start").toInstant(),
                        row.getLong("trials"),
                        row.getLong("errors"),
                        new BigDecimal(row.getString("cost")),
                        spread(row.getArrayOfLongs("latency")),
                        spread(row.getArrayOfLongs("elapsed"))))
                .toList();
    }

    private static @Nullable Spread spread(Long @Nullable [] percentiles) {
        return percentiles == null ? null : new Spread(percentiles[0], percentiles[1]);
    }
}
