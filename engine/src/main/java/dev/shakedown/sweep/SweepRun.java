package dev.shakedown.sweep;

import dev.shakedown.core.Contestant;
import dev.shakedown.core.Wait;
import dev.shakedown.store.Attempt;
import dev.shakedown.store.Ledger;
import dev.shakedown.store.Recorder;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.trial.Assignment;
import dev.shakedown.trial.TrialEvent;
import dev.shakedown.trial.TrialKey;
import dev.shakedown.trial.TrialRunner;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** A sweep's trials on this machine. */
public final class SweepRun implements Run {
    private final Store store;
    private final Sweep sweep;
    private final Plan plan;
    private final @Nullable Budget budget;
    private final Set<TrialKey> replayable;
    private final Results results;
    private final Progress progress = new Progress();
    private final Dispatcher dispatcher;
    private final DiskWatch disks;
    private final long pending;
    private volatile boolean interrupted;
    private volatile boolean paused;
    private volatile @Nullable Recorder recorder;

    /**
     * The caller must hold the sweep's {@link Attempt}.
     *
     * @param retryErrors whether trials that ended in error run again. Those that met a spent quota always do.
     */
    public SweepRun(Store store, Sweep sweep, Plan plan, boolean retryErrors) throws InterruptedException {
        this.store = store;
        this.sweep = sweep;
        this.plan = plan;
        results = new Results(store, sweep, plan, retryErrors);
        BigDecimal cap = plan.settings().budget();
        budget = cap == null ? null : new Budget(cap, store.ledger().accounts(sweep));
        Backlog backlog = new Backlog(plan, results::finished, budget == null ? model -> false : budget::exhausted);
        replayable = store.ledger().unfinishedWithReplies(sweep);
        pending = backlog.size();
        disks = new DiskWatch(store, plan);
        dispatcher = new Dispatcher(plan, backlog, budget);
    }

    @Override
    public Progress progress() {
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
        Recorder current = recorder;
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

    private List<Wait> waits(Recorder books, HeapWatch heap) {
        if (books.stalled()) {
            return List.of(Wait.FOR_DATABASE);
        }
        if (heap.isFull()) {
            return List.of(HeapWatch.FOR_MEMORY);
        }
        return waitingForMoney() ? List.of(Wait.FOR_BUDGET) : List.of();
    }

    @Override
    public void run(Attempt attempt, TrialEvent.Listener listener) throws InterruptedException {
        attempt.mark(Sweep.State.RUNNING, null);
        Recorder books = attempt.recorder();
        recorder = books;
        HeapWatch heap = new HeapWatch(plan.contestants().size(), () -> !paused);
        try (heap;
                books;
                Pulse pulse = new Pulse(store, sweep, plan, () -> waits(books, heap))) {
            pulse.haltedWhen(() -> pulse.desired() == Sweep.Desire.PAUSED || dispatcher.draining());
            TrialRunner runner = new TrialRunner(
                    plan.settings().rules(),
                    plan.judge(),
                    heap.before(
                            disks.before(books.andThen(pulse).andThen(progress).andThen(listener))));
            dispatcher.dispatch(
                    new Dispatcher.Client() {
                        @Override
                        public boolean stopping() {
                            if (pulse.desired() == Sweep.Desire.CANCELLED) {
                                interrupt();
                            }
                            paused = pulse.desired() == Sweep.Desire.PAUSED;
                            return interrupted
                                    || heap.shortage().isPresent()
                                    || attempt.superseded()
                                    || books.refusal().isPresent()
                                    || disks.look().isPresent();
                        }

                        @Override
                        public boolean forced() {
                            return pulse.forced() || heap.shortage().isPresent();
                        }

                        @Override
                        public boolean paused() {
                            return paused || books.stalled();
                        }

                        @Override
                        public void run(Assignment assignment, Budget.Purse purse, Flight flight)
                                throws InterruptedException {
                            TrialKey key = assignment.key();
                            List<Ledger.Entry> stored =
                                    replayable.contains(key) ? store.ledger().replies(sweep, key) : List.of();
                            PauseGate gate = new PauseGate(pulse, flight, pulse::awaitRunning);
                            try (Journal journal =
                                    new Journal(key, stored, results.misjudged(key), books, purse, flight, gate)) {
                                runner.run(assignment, journal);
                            }
                        }
                    },
                    heap);
        }
        conclude(attempt, books, heap);
    }

    private void conclude(Attempt attempt, Recorder books, HeapWatch heap) throws InterruptedException {
        List<String> troubles = new ArrayList<>();
        books.refusal().ifPresent(troubles::add);
        heap.shortage().ifPresent(troubles::add);
        disks.shortage().ifPresent(troubles::add);
        for (Contestant contestant : plan.everyModel()) {
            contestant.stopped().ifPresent(failure -> troubles.add(Ending.stopOf(contestant, failure)));
        }
        Ending ending = Ending.of(store, sweep, interrupted, outOfMoney(), troubles);
        attempt.mark(ending.state(), ending.reason());
    }
}
