package dev.shakedown.engine.metrics;

import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import io.netty.util.concurrent.EventExecutor;
import io.vertx.core.Vertx;
import io.vertx.core.internal.VertxInternal;
import java.util.concurrent.Executors;
import java.util.concurrent.Future;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;

/** Hands each event loop an empty task now and then, and times how long it waits to run. */
final class EventLoopLag implements AutoCloseable {
    private static final long PERIOD_MS = 250;

    private final ScheduledExecutorService clock = Executors.newSingleThreadScheduledExecutor(
            Thread.ofPlatform().name("loop-lag").daemon().factory());
    private final Future<?> probing;

    EventLoopLag(MeterRegistry registry, Vertx vertx) {
        Timer lag = HistogramBuckets.QUICK
                .timer("event.loop.lag", "Time that a task waits for an event loop")
                .register(registry);
        Iterable<EventExecutor> loops = ((VertxInternal) vertx).nettyEventLoopGroup();
        probing = clock.scheduleWithFixedDelay(
                () -> loops.forEach(loop -> {
                    Timer.Sample waiting = Timer.start(registry);
                    loop.execute(() -> waiting.stop(lag));
                }),
                0,
                PERIOD_MS,
                TimeUnit.MILLISECONDS);
    }

    @Override
    public void close() {
        probing.cancel(false);
        clock.close();
    }
}
