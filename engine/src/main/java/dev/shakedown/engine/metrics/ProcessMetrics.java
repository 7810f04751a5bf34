package dev.shakedown.engine.metrics;

import dev.shakedown.engine.model.TryMeasurement;
import dev.shakedown.engine.store.WriteMeasurement;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.spi.Measurement;
import dev.shakedown.spi.Measurements;
import dev.shakedown.spi.ResourcePool;
import io.micrometer.core.instrument.Meter;
import io.micrometer.core.instrument.binder.jvm.JvmGcMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmMemoryMetrics;
import io.micrometer.core.instrument.binder.jvm.JvmThreadMetrics;
import io.micrometer.core.instrument.binder.system.FileDescriptorMetrics;
import io.micrometer.core.instrument.binder.system.ProcessorMetrics;
import io.micrometer.core.instrument.binder.system.UptimeMetrics;
import io.micrometer.core.instrument.config.MeterFilter;
import io.micrometer.prometheusmetrics.PrometheusConfig;
import io.micrometer.prometheusmetrics.PrometheusMeterRegistry;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpHeaders;
import io.vertx.core.http.HttpServerResponse;
import java.util.List;

/** Counts this process's own work from when it is made until it is closed. Thread-safe. */
public final class ProcessMetrics implements AutoCloseable {
    private static final String CONTENT_TYPE = "text/plain; version=0.0.4; charset=utf-8";

    private final PrometheusMeterRegistry registry = new PrometheusMeterRegistry(PrometheusConfig.DEFAULT);
    private final JvmGcMetrics collections = new JvmGcMetrics();
    private final Vertx vertx;
    private final TrialMetrics trials;
    private final ModelMetrics models;
    private final PoolMetrics pools;
    private final DatabaseMetrics database;
    private final EventLoopLag lag;
    private final Runnable stopListening;

    public ProcessMetrics(Vertx vertx) {
        this.vertx = vertx;
        // These two break Prometheus's rules for names.
        registry.config()
                .meterFilter(MeterFilter.denyNameStartsWith("shakedown.process.cpu.time"))
                .meterFilter(MeterFilter.denyNameStartsWith("shakedown.system.cpu.count"));
        registry.config().meterFilter(new MeterFilter() {
            @Override
            public Meter.Id map(Meter.Id id) {
                return id.withName("shakedown." + id.getName());
            }
        });
        List.of(
                        collections,
                        new JvmMemoryMetrics(),
                        new JvmThreadMetrics(),
                        new ProcessorMetrics(),
                        new FileDescriptorMetrics(),
                        new UptimeMetrics())
                .forEach(binder -> binder.bindTo(registry));
        trials = new TrialMetrics(registry);
        models = new ModelMetrics(registry);
        pools = new PoolMetrics(registry);
        database = new DatabaseMetrics(registry);
        lag = new EventLoopLag(registry, vertx);
        stopListening = Measurements.listen(this::record);
    }

    /** Counts the trials of one sweep. */
    public TrialEvent.Listener listener(SweepPlan plan) {
        return trials.listener(plan);
    }

    /** Answers a scrape. Gauges take locks, so they are read off the event loop. */
    public void answer(HttpServerResponse response) {
        vertx.executeBlocking(this::scrape, false)
                .onSuccess(text -> response.putHeader(HttpHeaders.CONTENT_TYPE, CONTENT_TYPE)
                        .end(text))
                .onFailure(failure -> response.setStatusCode(500).end());
    }

    String scrape() {
        return registry.scrape();
    }

    @Override
    public void close() {
        stopListening.run();
        lag.close();
        collections.close();
        registry.close();
    }

    private void record(Measurement measurement) {
        switch (measurement) {
            case TryMeasurement step -> models.record(step);
            case ResourcePool.Granted granted -> pools.record(granted);
            case WriteMeasurement write -> database.record(write);
            default -> {}
        }
    }
}
