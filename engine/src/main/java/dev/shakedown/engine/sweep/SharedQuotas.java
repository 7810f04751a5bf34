package dev.shakedown.engine.sweep;

import dev.shakedown.engine.model.limit.DeclaredLimits;
import dev.shakedown.engine.model.limit.SharedLimit;
import dev.shakedown.engine.store.WorkerLease;
import dev.shakedown.spi.SweepWait;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The providers' limits that one worker keeps together with all other workers, whichever sweep those are on. */
public final class SharedQuotas implements SharedLimit.Source, AutoCloseable {
    private final WorkerLease lease;
    private final Map<String, SharedQuota> quotas = new ConcurrentHashMap<>();

    public SharedQuotas(WorkerLease lease) {
        this.lease = lease;
    }

    @Override
    public SharedLimit of(String modelKey, DeclaredLimits limits) {
        return quotas.computeIfAbsent(
                modelKey, unused -> new SharedQuota(lease.allocations("model " + modelKey), limits));
    }

    List<SweepWait> waits() {
        return quotas.entrySet().stream()
                .map(quota -> new SweepWait(
                        SweepWait.Kind.RATE_LIMIT,
                        quota.getKey(),
                        "at a limit that all workers share",
                        quota.getValue().waiting()))
                .filter(wait -> wait.count() > 0)
                .toList();
    }

    @Override
    public void close() throws InterruptedException {
        for (SharedQuota quota : quotas.values()) {
            quota.close();
        }
    }
}
