package dev.shakedown.engine.distributed;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepHandovers;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.StatusHeartbeat;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepProgress;
import dev.shakedown.engine.sweep.SweepRun;
import dev.shakedown.engine.sweep.TrialShards;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.spi.UserError;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Hands a sweep's trials to workers, and follows them. If this process dies, they finish the sweep without it. */
final class DistributedRun implements SweepRun {
    private static final Logger LOG = LoggerFactory.getLogger(DistributedRun.class);
    private static final Duration POLL = Duration.ofMillis(200);

    /** Counting a large sweep's results is slow, so it waits this many times as long as that took before it counts again. */
    private static final int COUNT_PAUSE_FACTOR = 20;

    /** Of one kind. Temporal allows a workflow 2,000 children at once. */
    private static final int MOST_OPEN_SHARDS = 400;

    private final WorkerCluster cluster;
    private final SweepStore store;
    private final StoredSweep sweep;
    private final SweepPlan plan;
    private final TrialShards shards;
    private final long pending;
    private final HandoverMonitor monitor;
    private final SweepProgress progress = new SweepProgress();
    private final Set<String> warned = new HashSet<>();
    private long countAgainAt = System.nanoTime();
    private volatile boolean interrupted;
    private volatile Optional<String> waitingFor = Optional.empty();
    private volatile List<String> unhosted = List.of();

    DistributedRun(WorkerCluster cluster, SweepStore store, StoredSweep sweep, SweepPlan plan, TrialShards shards) {
        this.cluster = cluster;
        this.store = store;
        this.sweep = sweep;
        this.plan = plan;
        this.shards = shards;
        pending = shards.trials();
        monitor = new HandoverMonitor(store, cluster.temporal());
    }

    @Override
    public long pending() {
        return pending;
    }

    @Override
    public SweepProgress progress() {
        return progress;
    }

    @Override
    public void interrupt() {
        interrupted = true;
    }

    @Override
    public boolean outOfMoney() {
        return monitor.outOfMoney();
    }

    @Override
    public Optional<String> waitingFor() {
        return waitingFor;
    }

    @Override
    public void run(SweepAttempt attempt, TrialEvent.Listener listener) throws InterruptedException {
        attempt.mark(StoredSweep.State.RUNNING, null);
        SweepHandovers handovers = store.handovers();
        SweepHandover handover = handovers.draft(sweep, attempt, terms());
        Map<String, Integer> counts = shards.store(handover, () -> interrupted);
        handOver(handover, counts);
        try (StatusHeartbeat heartbeat = new StatusHeartbeat(
                store, sweep, plan, this::waits, desire -> interrupted || desire != StoredSweep.DesiredState.RUNNING)) {
            for (Optional<SweepHandover> now = handovers.refresh(handover);
                    now.isPresent();
                    now = handovers.refresh(handover)) {
                if (interrupted) {
                    handovers.close(handover, true, null);
                }
                observe(now.get(), counts.keySet(), heartbeat.desired());
                monitor.look(sweep, now.get());
                Thread.sleep(POLL);
            }
        }
        waitingFor = Optional.empty();
        progress.set(handovers.results(sweep, handover), 0);
    }

    private SweepHandover.Terms terms() {
        Contestant judge = plan.judge();
        return new SweepHandover.Terms(
                cluster.version(),
                cluster.heartbeat().toMillis(),
                plan.contestants().stream().map(StoredModel::of).toList(),
                judge == null ? null : StoredModel.of(judge));
    }

    private void handOver(SweepHandover handover, Map<String, Integer> counts) throws InterruptedException {
        if (interrupted || counts.isEmpty()) {
            store.handovers().close(handover, interrupted, null);
            return;
        }
        // An open shard is half done on average.
        int width = Math.min(MOST_OPEN_SHARDS, 2 * (plan.settings().concurrency() / TrialShards.SIZE + 1));
        List<TemporalWorkflows.Span> kinds = counts.entrySet().stream()
                .map(kind -> new TemporalWorkflows.Span(
                        kind.getKey(),
                        0,
                        kind.getValue(),
                        width,
                        cluster.heartbeat().toMillis()))
                .toList();
        try {
            cluster.temporal().start(handover, kinds);
            store.handovers().open(handover);
        } catch (UserError e) {
            LOG.warn("{}", e.getMessage());
            store.handovers().close(handover, false, "Temporal did not take it");
        }
    }

    private void observe(SweepHandover handover, Set<String> kinds, StoredSweep.DesiredState desire)
            throws InterruptedException {
        SweepHandovers handovers = store.handovers();
        long start = System.nanoTime();
        if (start - countAgainAt >= 0) {
            Map<TrialStatus, Long> results = handovers.results(sweep, handover);
            countAgainAt = start + COUNT_PAUSE_FACTOR * (System.nanoTime() - start);
            progress.set(results, handovers.running(handover));
        }
        handovers.halts(handover).stream().filter(halt -> !halt.outOfMoney()).forEach(halt -> warnOnce(halt.detail()));
        if (handover.state() == SweepHandover.State.CLOSING) {
            unhosted = List.of();
            waitingFor = Optional.of("the workers to wind down");
            return;
        }
        List<SweepHandover.Participant> participants = handovers.participants(handover);
        participants.forEach(participant ->
                participant.obstacles().forEach(obstacle -> warnOnce(participant.name() + " " + obstacle)));
        unhosted = kinds.stream()
                .filter(kind -> participants.stream()
                        .noneMatch(participant -> participant.kinds().contains(kind)))
                .toList();
        if (monitor.temporalAway()) {
            waitingFor = Optional.of("Temporal");
        } else if (desire == StoredSweep.DesiredState.PAUSED) {
            waitingFor = Optional.of("someone to resume it");
        } else if (participants.isEmpty()) {
            waitingFor = Optional.of("a worker on this database");
        } else {
            waitingFor = unhosted.stream().findFirst().map(kind -> "a worker that hosts '" + kind + "'");
        }
    }

    private List<SweepWait> waits() {
        Stream<String> temporal = Stream.of("Temporal is not answering").filter(unused -> monitor.temporalAway());
        return Stream.concat(temporal, unhosted.stream().map(kind -> "no worker hosts '" + kind + "'"))
                .map(detail -> new SweepWait(SweepWait.Kind.POOL, "workers", detail, 0))
                .toList();
    }

    private void warnOnce(String warning) {
        if (warned.add(warning)) {
            LOG.warn("{}", warning);
        }
    }
}
