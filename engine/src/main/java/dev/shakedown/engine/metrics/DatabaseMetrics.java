package dev.shakedown.engine.metrics;

import dev.shakedown.engine.store.WriteMeasurement;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;

/** What sweeps write to Postgres. */
final class DatabaseMetrics {
    private final Timer commits;
    private final Counter rows;
    private final Counter failures;

    DatabaseMetrics(MeterRegistry registry) {
        commits = HistogramBuckets.QUICK
                .timer("database.write", "Time to commit one batch")
                .register(registry);
        rows = Counter.builder("database.rows").description("Rows committed").register(registry);
        failures = Counter.builder("database.failures")
                .description("Batches that could not be committed, each try counted")
                .register(registry);
    }

    void record(WriteMeasurement write) {
        if (write.committed()) {
            commits.record(write.time());
            rows.increment(write.rows());
        } else {
            failures.increment();
        }
    }
}
