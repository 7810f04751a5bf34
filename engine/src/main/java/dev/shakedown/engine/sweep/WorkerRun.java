package dev.shakedown.engine.sweep;

import dev.shakedown.engine.model.limit.CallPermit;
import dev.shakedown.engine.model.limit.DeclaredLimits;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepHandovers;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.WorkerLease;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.SweepWait;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.BooleanSupplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Admits to a {@link TrialLoop} the trials that a worker is handed. Whoever hands them out may do so twice, since a
 * claim in the database decides who runs each. Thread-safe.
 */
public final class WorkerRun implements TrialLoop.Source, AutoCloseable {

    private static final Duration POLL = Duration.ofMillis(200);

    private final SweepStore store;
    private final Membership membership;
    private final SweepPlan plan;
    private final Resources resources;
    private final BooleanSupplier leaving;
    private final SharedQuota concurrency;
    private final @Nullable SharedBudget budget;
    private final StoppedModels stopped;
    private final TrialLoop loop;
    private final AtomicLong admitted = new AtomicLong();

    /** Where a worker stands in a sweep. */
    public record Membership(
            StoredSweep sweep,
            SweepHandover handover,
            WorkerLease lease,
            LeaseKeeper leaseKeeper,
            SharedQuotas quotas) {}

    /**
     * What a worker has for all of its sweeps.
     *
     * @param slots one for each trial under way
     * @param cleanup removes what dead workers left behind
     */
    public record Resources(Semaphore slots, Cleanup cleanup) {}

    @FunctionalInterface
    public interface Cleanup {
        void run() throws InterruptedException;
    }

    /** @param leaving whether the worker has been told to leave */
    public WorkerRun(
            SweepStore store,
            Membership membership,
            SweepPlan plan,
            Resources resources,
            BooleanSupplier leaving,
            TrialEvent.Listener listener)
            throws InterruptedException {
        this.store = store;
        this.membership = membership;
        this.plan = plan;
        this.resources = resources;
        this.leaving = leaving;
        WorkerLease lease = membership.lease();
        BigDecimal cap = plan.settings().budget();

        concurrency = new SharedQuota(
                lease.allocations("trials " + membership.handover().lead()),
                new DeclaredLimits(plan.settings().concurrency(), null, null));
        budget = cap == null ? null : new SharedBudget(cap, membership.handover(), lease);
        stopped = new StoppedModels(
                store.handovers(), membership.handover(), plan, budget == null ? model -> false : budget::exhausted);
        loop = new TrialLoop(store, membership.sweep(), plan, this, listener);
    }

    /** Those of a shard's trials that are still worth handing out. */
    public List<TrialKey> shard(String kind, int number) throws InterruptedException {
        return store.handovers().shard(membership.handover(), kind, number).stream()
                .filter(key -> !stopped.has(key.model()))
                .toList();
    }

    /** Starts a trial, unless it is under way here. It completes with false if the trial must be handed out again. */
    public CompletableFuture<Boolean> start(TrialKey key) {
        return loop.start(key, thread -> runWhenDue(plan.assign(key, admitted.getAndIncrement()), thread))
                .thenApply(settled -> settled || stopped.has(key.model()));
    }

    /** Returns when the lease must end, or this worker is leaving. What stops the sweep here stops it for all workers. */
    public void run() throws InterruptedException {
        if (loop.run()) {
            store.handovers()
                    .close(
                            membership.handover(),
                            loop.cancelled(),
                            loop.troubles().stream().findFirst().orElse(null));
        }
    }

    @Override
    public SweepRecorder openRecorder() {
        return membership.lease().recorder();
    }

    /** Trials come through {@link #start}, so this only keeps in step with the other workers. */
    @Override
    public boolean advance(TrialLoop loop) throws InterruptedException {
        stopped.exchange();
        Thread.sleep(POLL);
        return membership.leaseKeeper().mayContinue() && !leaving.getAsBoolean();
    }

    @Override
    public boolean distrustsResults() {
        return membership.leaseKeeper().wasFrozen();
    }

    @Override
    public void close() throws InterruptedException {
        try (concurrency;
                budget) {
            loop.close();
            stopped.exchange();
            adviseOnBudget();
        }
    }

    /**
     * Whoever ends the sweep may have no plan, so each worker leaves its advice as it goes, and the last one's stands.
     * Another's open calls count at their reservations, so a sum may be too high but not too low.
     */
    private void adviseOnBudget() throws InterruptedException {
        SweepHandovers handovers = store.handovers();
        if (handovers.halts(membership.handover()).stream().anyMatch(SweepHandover.Halt::outOfMoney)) {
            handovers.explainBudgetHalts(
                    membership.handover(),
                    BudgetShortfall.of(store, membership.sweep(), plan, false).stream()
                            .map(BudgetShortfall::advice)
                            .collect(Collectors.joining("; ")));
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
        return loop.admitsTrials()
                && membership.leaseKeeper().mayContinue()
                && !stopped.has(assignment.key().model());
    }

    /** Empty if it is no longer due once it has its turn, memory is short, or another worker has it. */
    private Optional<Boolean> tryRun(TrialAssignment assignment, TrialThread thread) throws InterruptedException {
        CallPermit turn = concurrency.acquire(0);
        try (SweepBudget.TrialFunds funds = budget == null
                ? SweepBudget.TrialFunds.UNLIMITED
                : budget.admit(assignment.key().model(), plan.need(assignment), stopped.modelsStillRunning())) {
            try (WorkerSlot slot = new WorkerSlot(resources.slots())) {
                int model = assignment.key().model();
                if (!isDue(assignment) || !loop.heap().tryAdmit(model)) {
                    return Optional.empty();
                }
                try {
                    Optional<WorkerLease.Claim> claim = membership.lease().claim(assignment.key());
                    return claim.isEmpty()
                            ? Optional.empty()
                            : Optional.of(run(assignment, claim.get(), funds, thread, slot));
                } finally {
                    loop.heap().release(model);
                }
            }
        } finally {
            turn.released();
        }
    }

    private boolean run(
            TrialAssignment assignment,
            WorkerLease.Claim claim,
            SweepBudget.TrialFunds funds,
            TrialThread thread,
            WorkerSlot slot)
            throws InterruptedException {
        TrialKey key = assignment.key();
        boolean stored;
        try {
            if (claim.takenOver()) {
                resources.cleanup().run();
            }
            if (!claim.finished()) {
                TrialLoop.History history =
                        new TrialLoop.History(claim.replayable(), claim.misjudged(), claim.lastSequence());
                loop.runTrial(assignment, history, funds, thread, () -> slot.lendDuring(loop::awaitRunning));
            }
        } finally {
            stored = loop.recorder().release(key);
        }
        return stored && !membership.leaseKeeper().wasFrozen();
    }

    @Override
    public List<SweepWait> waits(TrialLoop loop) {
        List<SweepWait> waits = new ArrayList<>(membership.quotas().waits());
        if (loop.paused()) {
            waits.add(new SweepWait(SweepWait.Kind.POOL, "workers", "paused, so no call goes out", 0));
        }
        if (loop.heap().isFull()) {
            waits.add(HeapWatch.FOR_MEMORY);
        }
        if (loop.recorder().stalled()) {
            waits.add(SweepWait.FOR_DATABASE);
        }
        if (budget != null && budget.waiting() > 0) {
            waits.add(SweepWait.FOR_BUDGET);
        }
        return waits;
    }
}
