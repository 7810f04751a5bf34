package dev.shakedown.ui.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.ThroughputQueries;
import java.math.BigDecimal;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import org.jspecify.annotations.Nullable;

/** A sweep's results in even stretches of time, from its start until now or its last result. */
record TimelineView(long bucketSeconds, List<Bucket> buckets) {
    private static final int MOST_BUCKETS = 120;

    record Bucket(
            Instant start,
            long trials,
            long errors,
            BigDecimal costUsd,
            @JsonUnwrapped(prefix = "latency_") Percentiles latency,
            @JsonUnwrapped(prefix = "elapsed_") Percentiles elapsed) {}

    record Percentiles(@Nullable Long p50Ms, @Nullable Long p95Ms) {}

    static TimelineView of(SweepStore store, RequestedSweep subject) throws InterruptedException {
        StoredSweep sweep = subject.sweep();
        Instant origin = sweep.createdAt().truncatedTo(ChronoUnit.SECONDS);
        Instant last = store.throughput().lastEnd(sweep).orElse(origin);
        Instant now = Instant.now();
        Instant end = subject.inProgress() && now.isAfter(last) ? now : last;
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
        List<Bucket> buckets = new ArrayList<>();
        for (long offset = 0; offset <= seconds; offset += width) {
            Instant start = origin.plusSeconds(offset);
            ThroughputQueries.Bucket bucket =
                    filled.getOrDefault(start, new ThroughputQueries.Bucket(start, 0, 0, BigDecimal.ZERO, null, null));
            buckets.add(new Bucket(
                    start,
                    bucket.trials(),
                    bucket.errors(),
                    bucket.cost().stripTrailingZeros(),
                    percentiles(bucket.latency()),
                    percentiles(bucket.elapsed())));
        }
        return new TimelineView(width, buckets);
    }

    private static Percentiles percentiles(ThroughputQueries.@Nullable Spread spread) {
        return spread == null ? new Percentiles(null, null) : new Percentiles(spread.median(), spread.p95());
    }
}
