package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.ThroughputQueries;
import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A sweep's results in even stretches of time, from its start until now or its last result. */
final class TimelineView {
    private static final int MOST_BUCKETS = 120;

    private TimelineView() {}

    static ObjectNode of(SweepStore store, RequestedSweep subject) throws InterruptedException {
        StoredSweep sweep = subject.sweep();
        Instant origin = sweep.createdAt().truncatedTo(ChronoUnit.SECONDS);
        Instant last = store.throughput().lastEnd(sweep).orElse(origin);
        Instant now = Instant.now();
        Instant end = subject.moving() && now.isAfter(last) ? now : last;
        long seconds = Math.max(0, Duration.between(origin, end).toSeconds());
        long width = LongStream.concat(
                        LongStream.of(1, 2, 5, 10, 15, 30, 60, 120, 300, 600, 900, 1_800),
                        LongStream.iterate(3_600, step -> step * 2))
                .filter(step -> seconds / step < MOST_BUCKETS)
                .findFirst()
                .orElseThrow();
        Map<Instant, ThroughputQueries.Bucket> filled =
                store.throughput().buckets(sweep, origin, Duration.ofSeconds(width)).stream()
                        .collect(Collectors.toMap(ThroughputQueries.Bucket::start, bucket -> bucket));
        ObjectNode json = Json.MAPPER.createObjectNode().put("bucket_seconds", width);
        ArrayNode buckets = json.putArray("buckets");
        for (long offset = 0; offset <= seconds; offset += width) {
            Instant start = origin.plusSeconds(offset);
            ThroughputQueries.Bucket bucket =
                    filled.getOrDefault(start, new ThroughputQueries.Bucket(start, 0, 0, BigDecimal.ZERO, null, null));
            ObjectNode item = buckets.addObject()
                    .put("start", start.toString())
                    .put("trials", bucket.trials())
                    .put("errors", bucket.errors())
                    .put("cost_usd", bucket.cost().stripTrailingZeros());
            put(item, "latency", bucket.latency());
            put(item, "elapsed", bucket.elapsed());
        }
        return json;
    }

    private static void put(ObjectNode item, String name, ThroughputQueries.@Nullable Spread spread) {
        item.put(name + "_p50_ms", spread == null ? null : Long.valueOf(spread.median()))
                .put(name + "_p95_ms", spread == null ? null : Long.valueOf(spread.p95()));
    }
}
