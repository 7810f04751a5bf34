package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.SweepWait;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sweep's trials on this machine. */
public final class LocalRun implements SweepRun {
    private final SweepStore store;
    private final StoredSweep sweep;
    private final SweepPlan plan;
    private final @Nullable SweepBudget budget;
    private final Set<TrialKey> replayable;
    private final StandingResults results;
    private final SweepProgress progress = new SweepProgress();
    private final TrialDispatcher dispatcher;
    private final DiskWatch disks;
    private final long pending;
    private volatile boolean interrupted;
    private volatile boolean paused;
    private volatile @Nullable SweepRecorder recorder;

    /**
     * The caller must hold the sweep's {@link SweepAttempt}.
     *
     * @param retryErrors whether trials that ended in error run again. Those that met a spent quota always do.
     */
    public LocalRun(SweepStore store, StoredSweep sweep, SweepPlan plan, boolean retryErrors)
            throws InterruptedException {
        this.store = store;
        this.sweep = sweep;
        this.plan = plan;
        results = new StandingResults(store, sweep, plan, retryErrors);
        BigDecimal cap = plan.settings().budget();
        budget = cap == null ? null : new SweepBudget(cap, store.ledger().accounts(sweep));
        TrialBacklog backlog =
                new TrialBacklog(plan, results::finished, budget == null ? model -> false : budget::exhausted);
        replayable = store.ledger().unfinishedWithReplies(sweep);
        pending = backlog.size();
        disks = new DiskWatch(store, plan);
        dispatcher = new TrialDispatcher(plan, backlog, budget);
    }

    @Override
    public SweepProgress progress() {
        return progress;
    }

    @Override
    public long pending() {
        return pending;
    }

    @Override
    public void interrupt() {
        interrupted = true;
    }

    @Override
    public boolean outOfMoney() {
        return budget != null && budget.exhaustedForAny();
    }

    @Override
    public Optional<String> waitingFor() {
        SweepRecorder current = recorder;
        if (current != null && current.stalled()) {
            return Optional.of("the database");
        }
        if (interrupted && dispatcher.draining()) {
            return Optional.of("the calls that were sent");
        }
        if (paused) {
            return Optional.of("someone to resume it");
        }
        return waitingForMoney() ? Optional.of("the budget") : Optional.empty();
    }

    private boolean waitingForMoney() {
        return !paused && dispatcher.waitingForMoney() && !outOfMoney();
    }

    private List<SweepWait> waits(SweepRecorder books, HeapWatch heap) {
        if (books.stalled()) {
            return List.of(SweepWait.FOR_DATABASE);
        }
        if (heap.isFull()) {
            return List.of(HeapWatch.FOR_MEMORY);
        }
        return waitingForMoney() ? List.of(SweepWait.FOR_BUDGET) : List.of();
    }

    @Override
    public void run(SweepAttempt attempt, TrialEvent.Listener listener) throws InterruptedException {
        attempt.mark(StoredSweep.State.RUNNING, null);
        SweepRecorder books = attempt.recorder();
        recorder = books;
        HeapWatch heap = new HeapWatch(plan.contestants().size(), () -> !paused);
        try (heap;
                books;
                StatusHeartbeat heartbeat = new StatusHeartbeat(store, sweep, plan, () -> waits(books, heap))) {
            heartbeat.haltedWhen(() -> heartbeat.desired() == StoredSweep.Desire.PAUSED || dispatcher.draining());
            TrialRunner runner = new TrialRunner(
                    plan.settings().rules(),
                    plan.judge(),
                    heap.before(disks.before(
                            books.andThen(heartbeat).andThen(progress).andThen(listener))));
            dispatcher.dispatch(
                    new TrialDispatcher.Client() {
                        @Override
                        public boolean stopping() {
                            if (heartbeat.desired() == StoredSweep.Desire.CANCELLED) {
                                interrupt();
                            }
                            paused = heartbeat.desired() == StoredSweep.Desire.PAUSED;
                            return interrupted
                                    || heap.shortage().isPresent()
                                    || attempt.superseded()
                                    || books.refusal().isPresent()
                                    || disks.look().isPresent();
                        }

                        @Override
                        public boolean forced() {
                            return heartbeat.forced() || heap.shortage().isPresent();
                        }

                        @Override
                        public boolean paused() {
                            return paused || books.stalled();
                        }

                        @Override
                        public void run(TrialAssignment assignment, SweepBudget.Purse purse, TrialThread thread)
                                throws InterruptedException {
                            TrialKey key = assignment.key();
                            List<CallLedger.Entry> stored =
                                    replayable.contains(key) ? store.ledger().replies(sweep, key) : List.of();
                            PauseGate gate = new PauseGate(heartbeat, thread, heartbeat::awaitRunning);
                            try (StoredTrialJournal journal = new StoredTrialJournal(
                                    key, stored, results.misjudged(key), books, purse, thread, gate)) {
                                runner.run(assignment, journal);
                            }
                        }
                    },
                    heap);
        }
        conclude(attempt, books, heap);
    }

    private void conclude(SweepAttempt attempt, SweepRecorder books, HeapWatch heap) throws InterruptedException {
        List<String> troubles = new ArrayList<>();
        if (outOfMoney()) {
            BudgetShortfall.of(store, sweep, plan, false).forEach(shortfall -> troubles.add(shortfall.advice()));
        }
        books.refusal().ifPresent(troubles::add);
        heap.shortage().ifPresent(troubles::add);
        disks.shortage().ifPresent(troubles::add);
        for (Contestant contestant : plan.everyModel()) {
            contestant.stopped().ifPresent(failure -> troubles.add(SweepEnding.stopOf(contestant, failure)));
        }
        SweepEnding ending = SweepEnding.of(store, sweep, interrupted, outOfMoney(), troubles);
        attempt.mark(ending.state(), ending.reason());
    }
}
