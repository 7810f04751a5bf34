package dev.shakedown.engine.distributed;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRun;
import dev.shakedown.engine.sweep.TrialShards;
import java.time.Duration;

/**
 * The workers behind one Temporal namespace, as a process that hands sweeps to them sees them.
 *
 * @param version of the engine
 * @param heartbeat how long a worker may be silent before its trials go to others
 */
public record WorkerCluster(TemporalConnection temporal, String version, Duration heartbeat) {
    /** @param retryErrors as for a sweep on one machine */
    public SweepRun run(SweepStore store, StoredSweep sweep, SweepPlan plan, boolean retryErrors)
            throws InterruptedException {
        return new DistributedRun(this, store, sweep, plan, new TrialShards(store, sweep, plan, retryErrors));
    }
}
