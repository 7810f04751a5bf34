package dev.shakedown.engine.metrics;

import dev.shakedown.spi.ResourcePool;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.util.function.ToDoubleFunction;

/** Pools, each from its first use. */
final class PoolMetrics {
    private final MeterRegistry registry;
    private final LabelledMeters<PoolMeters> names = new LabelledMeters<>(PoolMeters::new);

    PoolMetrics(MeterRegistry registry) {
        this.registry = registry;
    }

    void record(ResourcePool.Granted granted) {
        PoolMeters meters = names.of(granted.name());
        meters.pools.add(granted.pool());
        meters.wait.record(granted.waited());
    }

    private final class PoolMeters {
        private final GaugeSources<ResourcePool> pools = new GaugeSources<>();
        private final String name;
        private final Timer wait;

        PoolMeters(String name) {
            this.name = name;
            wait = HistogramBuckets.SLOW
                    .timer("pool.wait", "Time that trials waited for a pool")
                    .tag("pool", name)
                    .register(registry);
            gauge("pool.size", "Units that a pool has", ResourcePool.Load::size);
            gauge("pool.used", "Units that are taken", ResourcePool.Load::used);
            gauge("pool.waiting", "Trials that wait for a pool", ResourcePool.Load::waiting);
        }

        private void gauge(String metric, String description, ToDoubleFunction<ResourcePool.Load> reading) {
            Gauge.builder(metric, () -> pools.sum(pool -> reading.applyAsDouble(pool.load())))
                    .description(description)
                    .tag("pool", name)
                    .register(registry);
        }
    }
}
