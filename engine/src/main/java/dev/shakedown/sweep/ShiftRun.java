package dev.shakedown.sweep;

import dev.shakedown.core.Wait;
import dev.shakedown.model.limit.Limits;
import dev.shakedown.model.limit.Permit;
import dev.shakedown.store.Handover;
import dev.shakedown.store.Ledger;
import dev.shakedown.store.Recorder;
import dev.shakedown.store.Shift;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.support.Heap;
import dev.shakedown.trial.Assignment;
import dev.shakedown.trial.TrialEvent;
import dev.shakedown.trial.TrialKey;
import dev.shakedown.trial.TrialRunner;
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
public final class ShiftRun implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(ShiftRun.class);
    private static final Duration POLL = Duration.ofMillis(200);
    private static final Duration DRAIN_POLL = Duration.ofMillis(20);

    private final Store store;
    private final Post post;
    private final Plan plan;
    private final Bench bench;
    private final Recorder recorder;
    private final SharedQuota concurrency;
    private final @Nullable SharedBudget budget;
    private final Halts halts;
    private final DiskWatch disks;
    private final HeapWatch heap;
    private final Pulse pulse;
    private final TrialRunner runner;
    private final AtomicLong admitted = new AtomicLong();
    private final Map<TrialKey, Running> running = new HashMap<>();
    private boolean closed;
    private volatile boolean paused;
    private volatile boolean draining;

    /** Where a worker stands in a sweep. */
    public record Post(Sweep sweep, Handover handover, Shift shift, Vigil vigil, SharedQuotas quotas) {}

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

    private record Running(Flight flight, CompletableFuture<Boolean> settled) {}

    public ShiftRun(Store store, Post post, Plan plan, Bench bench, TrialEvent.Listener listener)
            throws InterruptedException {
        this.store = store;
        this.post = post;
        this.plan = plan;
        this.bench = bench;
        Shift shift = post.shift();
        BigDecimal cap = plan.settings().budget();
        recorder = shift.recorder();
        concurrency = new SharedQuota(
                shift.stakes("trials " + post.handover().lead()),
                new Limits(plan.settings().concurrency(), null, null));
        budget = cap == null ? null : new SharedBudget(cap, post.handover(), shift);
        halts = new Halts(
                store.handovers(), post.handover(), plan, budget == null ? model -> false : budget::exhausted);
        heap = new HeapWatch(plan.contestants().size(), () -> !paused);
        pulse = new Pulse(store, post.sweep(), plan, this::waits);
        pulse.haltedWhen(() -> paused || draining);
        disks = new DiskWatch(store, plan);
        TrialEvent.Listener all =
                heap.before(disks.before(recorder.andThen(pulse).andThen(listener)));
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
                .filter(key -> !halts.has(key.model()))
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
            trial = new Running(new Flight(self -> fly(key, self, settled)), settled);
            running.put(key, trial);
            trial.flight().start();
        }
        return trial.settled();
    }

    /** Keeps in step with the other workers until the shift must end, or this worker is leaving. */
    public void watch(BooleanSupplier leaving) throws InterruptedException {
        while (post.vigil().goesOn() && !leaving.getAsBoolean()) {
            halts.exchange();
            paused = pulse.desired() == Sweep.Desire.PAUSED;
            boolean cancelled = pulse.desired() == Sweep.Desire.CANCELLED;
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
            if (pulse.forced() || heap.shortage().isPresent()) {
                last.forEach(trial -> trial.flight().abort());
            }
            Thread.sleep(DRAIN_POLL);
        }
        try (heap;
                recorder;
                concurrency;
                budget;
                pulse) {
            halts.exchange();
        }
    }

    private void fly(TrialKey key, Flight flight, CompletableFuture<Boolean> settled) {
        boolean done = false;
        try {
            done = runWhenDue(plan.assign(key, admitted.getAndIncrement()), flight);
        } catch (InterruptedException abandoned) {
            LOG.debug("abandoned {}: {}", key, abandoned.getMessage());
            done = halts.has(key.model());
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!Heap.noteIfExhausted(e)) {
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
    private boolean runWhenDue(Assignment assignment, Flight flight) throws InterruptedException {
        while (!halts.has(assignment.key().model())) {
            if (isDue(assignment)) {
                Optional<Boolean> done = tryRun(assignment, flight);
                if (done.isPresent()) {
                    return done.get();
                }
            }
            Thread.sleep(POLL);
        }
        return true;
    }

    private boolean isDue(Assignment assignment) {
        return pulse.desired() == Sweep.Desire.RUNNING
                && post.vigil().goesOn()
                && !recorder.stalled()
                && !halts.has(assignment.key().model());
    }

    /** Empty if it is no longer due once it has its turn, memory is short, or another worker has it. */
    private Optional<Boolean> tryRun(Assignment assignment, Flight flight) throws InterruptedException {
        Permit turn = concurrency.acquire(0);
        try (Budget.Purse purse = budget == null
                ? Budget.Purse.BOTTOMLESS
                : budget.admit(assignment.key().model(), plan.need(assignment), halts.modelsGoingOn())) {
            try (WorkerSlot slot = new WorkerSlot(bench.slots())) {
                int model = assignment.key().model();
                if (!isDue(assignment) || !heap.tryAdmit(model)) {
                    return Optional.empty();
                }
                try {
                    PauseGate gate = new PauseGate(pulse, flight, () -> slot.lendUntilRunning(pulse));
                    Optional<Shift.Claim> claim = post.shift().claim(assignment.key());
                    return claim.isEmpty()
                            ? Optional.empty()
                            : Optional.of(run(assignment, claim.get(), purse, flight, gate));
                } finally {
                    heap.release(model);
                }
            }
        } finally {
            turn.released();
        }
    }

    private boolean run(Assignment assignment, Shift.Claim claim, Budget.Purse purse, Flight flight, PauseGate gate)
            throws InterruptedException {
        TrialKey key = assignment.key();
        boolean stored;
        try {
            if (claim.takenOver()) {
                bench.tidy().run();
            }
            if (!claim.finished()) {
                List<Ledger.Entry> replies = claim.replayable() ? store.ledger().replies(post.sweep(), key) : List.of();
                try (Journal journal = new Journal(key, replies, claim.misjudged(), recorder, purse, flight, gate)) {
                    journal.goOnFrom(claim.lastSequence());
                    runner.run(assignment, journal);
                }
            }
        } finally {
            stored = recorder.release(key);
        }
        return stored && !post.vigil().wasFrozen();
    }

    private List<Wait> waits() {
        List<Wait> waits = new ArrayList<>(post.quotas().waits());
        if (paused) {
            waits.add(new Wait(Wait.Kind.POOL, "workers", "paused, so no call goes out", 0));
        }
        if (heap.isFull()) {
            waits.add(HeapWatch.FOR_MEMORY);
        }
        if (recorder.stalled()) {
            waits.add(Wait.FOR_DATABASE);
        }
        if (budget != null && budget.waiting() > 0) {
            waits.add(Wait.FOR_BUDGET);
        }
        return waits;
    }
}
