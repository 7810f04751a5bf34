package dev.shakedown.engine.sweep;

import dev.shakedown.engine.model.limit.CallPermit;
import dev.shakedown.engine.model.limit.DeclaredLimits;
import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.WorkerLease;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.util.HeapUsage;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A worker's part in a sweep: it runs the trials that it is handed. Whoever hands them out may do so twice, since a
 * claim in the database decides who runs each. Thread-safe.
 */
public final class WorkerRun implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerRun.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration DRAIN_POLL = Duration.ofMillis(20);

    private final SweepStore store;
    private final Post post;
    private final SweepPlan plan;
    private final Bench bench;
    private final SweepRecorder recorder;
    private final SharedQuota concurrency;
    private final @Nullable SharedBudget budget;
    private final StoppedModels stopped;
    private final DiskWatch disks;
    private final HeapWatch heap;
    private final StatusHeartbeat heartbeat;
    private final TrialRunner runner;
    private final AtomicLong admitted = new AtomicLong();
    private final Map<TrialKey, Running> running = new HashMap<>();
    private boolean closed;
    private volatile boolean paused;
    private volatile boolean draining;

    /** Where a worker stands in a sweep. */
    public record Post(
            StoredSweep sweep, SweepHandover handover, WorkerLease shift, LeaseKeeper vigil, SharedQuotas quotas) {}

    /**
     * What a worker has for all of its sweeps.
     *
     * @param slots one for each trial under way
     * @param tidy removes what dead workers left behind
     */
    public record Bench(Semaphore slots, Tidy tidy) {}

    @FunctionalInterface
    public interface Tidy {
        void run() throws InterruptedException;
    }

    private record Running(TrialThread flight, CompletableFuture<Boolean> settled) {}

    public WorkerRun(SweepStore store, Post post, SweepPlan plan, Bench bench, TrialEvent.Listener listener)
            throws InterruptedException {
        this.store = store;
        this.post = post;
        this.plan = plan;
        this.bench = bench;
        WorkerLease lease = post.shift();
        BigDecimal cap = plan.settings().budget();
        recorder = lease.recorder();
        concurrency = new SharedQuota(
                lease.stakes("trials " + post.handover().lead()),
                new DeclaredLimits(plan.settings().concurrency(), null, null));
        budget = cap == null ? null : new SharedBudget(cap, post.handover(), lease);
        stopped = new StoppedModels(
                store.handovers(), post.handover(), plan, budget == null ? model -> false : budget::exhausted);
        heap = new HeapWatch(plan.contestants().size(), () -> !paused);
        heartbeat = new StatusHeartbeat(store, post.sweep(), plan, this::waits);
        heartbeat.haltedWhen(() -> paused || draining);
        disks = new DiskWatch(store, plan);
        TrialEvent.Listener all =
                heap.before(disks.before(recorder.andThen(heartbeat).andThen(listener)));
        runner = new TrialRunner(
                plan.settings().rules(),
                plan.judge(),
                event -> all.on(
                        event instanceof TrialEvent.Finished && post.vigil().wasFrozen()
                                ? new TrialEvent.Abandoned(event.key())
                                : event));
    }

    /** Those of a shard's trials that are still worth handing out. */
    public List<TrialKey> shard(String kind, int number) throws InterruptedException {
        return store.handovers().shard(post.handover(), kind, number).stream()
                .filter(key -> !stopped.has(key.model()))
                .toList();
    }

    /** Starts a trial, unless it is under way here. It completes with false if the trial must be handed out again. */
    public synchronized CompletableFuture<Boolean> start(TrialKey key) {
        if (closed) {
            return CompletableFuture.completedFuture(false);
        }
        Running trial = running.get(key);
        if (trial == null) {
            CompletableFuture<Boolean> settled = new CompletableFuture<>();
            trial = new Running(new TrialThread(self -> fly(key, self, settled)), settled);
            running.put(key, trial);
            trial.flight().start();
        }
        return trial.settled();
    }

    /** Keeps in step with the other workers until the shift must end, or this worker is leaving. */
    public void watch(BooleanSupplier leaving) throws InterruptedException {
        while (post.vigil().goesOn() && !leaving.getAsBoolean()) {
            stopped.exchange();
            paused = heartbeat.desired() == StoredSweep.Desire.PAUSED;
            boolean cancelled = heartbeat.desired() == StoredSweep.Desire.CANCELLED;
            Optional<String> trouble = recorder.refusal().or(disks::look).or(heap::shortage);
            if (cancelled || trouble.isPresent()) {
                store.handovers().close(post.handover(), cancelled, trouble.orElse(null));
                return;
            }
            Thread.sleep(POLL);
        }
    }

    /** Waits for the calls that were sent, abandons every other trial, and stores what happened. */
    @Override
    public void close() throws InterruptedException {
        List<Running> last;
        synchronized (this) {
            closed = true;
            last = List.copyOf(running.values());
        }
        last.forEach(trial -> trial.flight().recall());
        draining = true;
        while (!last.stream().allMatch(trial -> trial.settled().isDone())) {
            if (heartbeat.forced() || heap.shortage().isPresent()) {
                last.forEach(trial -> trial.flight().abort());
            }
            Thread.sleep(DRAIN_POLL);
        }
        try (heap;
                recorder;
                concurrency;
                budget;
                heartbeat) {
            stopped.exchange();
        }
    }

    private void fly(TrialKey key, TrialThread thread, CompletableFuture<Boolean> settled) {
        boolean done = false;
        try {
            done = runWhenDue(plan.assign(key, admitted.getAndIncrement()), thread);
        } catch (InterruptedException | TrialAbandoned abandoned) {
            LOG.debug("abandoned {}: {}", key, abandoned.getMessage());
            done = stopped.has(key.model());
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!HeapUsage.noteIfExhausted(e)) {
                LOG.error(
                        "a trial of {} could not be stored",
                        plan.tasks().get(key.task()).id(),
                        e);
            }
        } finally {
            synchronized (this) {
                running.remove(key);
            }
            settled.complete(done);
        }
    }

    /** A trial that may not start holds nothing while it waits, so a paused sweep keeps no slot from another. */
    private boolean runWhenDue(TrialAssignment assignment, TrialThread thread) throws InterruptedException {
        while (!stopped.has(assignment.key().model())) {
            if (isDue(assignment)) {
                Optional<Boolean> done = tryRun(assignment, thread);
                if (done.isPresent()) {
                    return done.get();
                }
            }
            Thread.sleep(POLL);
        }
        return true;
    }

    private boolean isDue(TrialAssignment assignment) {
        return heartbeat.desired() == StoredSweep.Desire.RUNNING
                && post.vigil().goesOn()
                && !recorder.stalled()
                && !stopped.has(assignment.key().model());
    }

    /** Empty if it is no longer due once it has its turn, memory is short, or another worker has it. */
    private Optional<Boolean> tryRun(TrialAssignment assignment, TrialThread thread) throws InterruptedException {
        CallPermit turn = concurrency.acquire(0);
        try (SweepBudget.Purse purse = budget == null
                ? SweepBudget.Purse.BOTTOMLESS
                : budget.admit(assignment.key().model(), plan.need(assignment), stopped.modelsGoingOn())) {
            try (WorkerSlot slot = new WorkerSlot(bench.slots())) {
                int model = assignment.key().model();
                if (!isDue(assignment) || !heap.tryAdmit(model)) {
                    return Optional.empty();
                }
                try {
                    PauseGate gate = new PauseGate(heartbeat, thread, () -> slot.lendUntilRunning(heartbeat));
                    Optional<WorkerLease.Claim> claim = post.shift().claim(assignment.key());
                    return claim.isEmpty()
                            ? Optional.empty()
                            : Optional.of(run(assignment, claim.get(), purse, thread, gate));
                } finally {
                    heap.release(model);
                }
            }
        } finally {
            turn.released();
        }
    }

    private boolean run(
            TrialAssignment assignment,
            WorkerLease.Claim claim,
            SweepBudget.Purse purse,
            TrialThread thread,
            PauseGate gate)
            throws InterruptedException {
        TrialKey key = assignment.key();
        boolean stored;
        try {
            if (claim.takenOver()) {
                bench.tidy().run();
            }
            if (!claim.finished()) {
                List<CallLedger.Entry> replies =
                        claim.replayable() ? store.ledger().replies(post.sweep(), key) : List.of();
                try (StoredTrialJournal journal =
                        new StoredTrialJournal(key, replies, claim.misjudged(), recorder, purse, thread, gate)) {
                    journal.goOnFrom(claim.lastSequence());
                    runner.run(assignment, journal);
                }
            }
        } finally {
            stored = recorder.release(key);
        }
        return stored && !post.vigil().wasFrozen();
    }

    private List<SweepWait> waits() {
        List<SweepWait> waits = new ArrayList<>(post.quotas().waits());
        if (paused) {
            waits.add(new SweepWait(SweepWait.Kind.POOL, "workers", "paused, so no call goes out", 0));
        }
        if (heap.isFull()) {
            waits.add(HeapWatch.FOR_MEMORY);
        }
        if (recorder.stalled()) {
            waits.add(SweepWait.FOR_DATABASE);
        }
        if (budget != null && budget.waiting() > 0) {
            waits.add(SweepWait.FOR_BUDGET);
        }
        return waits;
    }
}
