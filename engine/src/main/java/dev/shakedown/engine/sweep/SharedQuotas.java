package dev.shakedown.engine.sweep;

import dev.shakedown.engine.model.limit.DeclaredLimits;
import dev.shakedown.engine.model.limit.SharedLimit;
import dev.shakedown.engine.store.WorkerLease;
import dev.shakedown.spi.SweepWait;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;

/** The providers' limits that one shift keeps together with all other workers, whichever sweep those are on. */
public final class SharedQuotas implements SharedLimit.Source, AutoCloseable {
    private final WorkerLease lease;
    private final Map<String, SharedQuota> lanes = new ConcurrentHashMap<>();

    public SharedQuotas(WorkerLease lease) {
        this.lease = lease;
    }

    @Override
    public SharedLimit of(String lane, DeclaredLimits limits) {
        return lanes.computeIfAbsent(lane, unused -> new SharedQuota(lease.stakes("model " + lane), limits));
    }

    List<SweepWait> waits() {
        return lanes.entrySet().stream()
                .map(lane -> new SweepWait(
                        SweepWait.Kind.RATE_LIMIT,
                        lane.getKey(),
                        "at a limit that all workers share",
                        lane.getValue().waiting()))
                .filter(wait -> wait.count() > 0)
                .toList();
    }

    @Override
    public void close() throws InterruptedException {
        for (SharedQuota quota : lanes.values()) {
            quota.close();
        }
    }
}
