package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepDirectory;
import dev.shakedown.engine.store.SweepStore;
import java.time.Duration;
import java.util.List;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Makes the digests of sweeps at rest before anybody asks: of all at the start, and then of the newest as they end. */
final class ResultCacheWarmer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ResultCacheWarmer.class);
    private static final Duration INTERVAL = Duration.ofSeconds(5);

    private final SweepStore store;
    private final ApiViews views;
    private final Thread thread;

    ResultCacheWarmer(SweepStore store, ApiViews views) {
        this.store = store;
        this.views = views;
        thread = Thread.ofVirtual().name("warmer").start(this::warmUntilClosed);
    }

    @Override
    public void close() {
        thread.interrupt();
    }

    private void warmUntilClosed() {
        try {
            for (int limit = Integer.MAX_VALUE; ; limit = RequestParameters.DEFAULT_LIMIT) {
                try {
                    warm(store.directory()
                            .sweeps(SweepDirectory.Filter.ALL, Integer.MAX_VALUE, limit)
                            .items());
                } catch (RuntimeException e) {
                    LOG.debug("digests are left for the first request", e);
                }
                Thread.sleep(INTERVAL);
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void warm(List<StoredSweep> sweeps) throws InterruptedException {
        List<RequestedSweep> resting = RequestedSweep.of(store, sweeps).stream()
                .filter(subject -> !subject.liveness().held())
                .toList();
        for (RequestedSweep subject : resting) {
            views.sweeps().describe(subject);
        }
        for (RequestedSweep subject : resting) {
            views.results().summary(subject);
            views.results().timeline(subject);
        }
    }
}
