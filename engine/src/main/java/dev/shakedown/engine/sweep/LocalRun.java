package dev.shakedown.engine.sweep;

import dev.shakedown.engine.decision.SweepDecision;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialResult;
import dev.shakedown.spi.Contestant;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Supplier;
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
    private final @Nullable SweepDecision decision;
    private final TrialBacklog backlog;
    private final long pending;
    private volatile boolean interrupted;
    private volatile Supplier<Optional<String>> waitingFor = Optional::empty;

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
        decision = SweepDecision.of(store, sweep, results::finished);
        backlog = new TrialBacklog(plan, results::finished, this::mayStart);
        replayable = store.ledger().unfinishedWithReplies(sweep);
        pending = backlog.size();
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
        return waitingFor.get();
    }

    @Override
    public void run(SweepAttempt attempt, TrialEvent.Listener listener) throws InterruptedException {
        attempt.mark(StoredSweep.State.RUNNING, null);
        TrialDispatcher dispatcher =
                new TrialDispatcher(plan, backlog, budget, this::history, attempt, () -> interrupted);
        TrialLoop loop = new TrialLoop(
                store, sweep, plan, dispatcher, progress.andThen(this::decide).andThen(listener));
        try (loop) {
            waitingFor = () -> obstacle(loop, dispatcher);
            if (loop.run() && loop.cancelled()) {
                interrupt();
            }
        }
        conclude(attempt, loop);
    }

    /** An error that was not run again would stay in the results, and could keep them from deciding anything. */
    private boolean mayStart(TrialKey key) {
        return (budget == null || !budget.exhausted(key.model()))
                && (decision == null || results.retried(key) || decision.admits(key));
    }

    private void decide(TrialEvent event) {
        if (decision != null && event instanceof TrialEvent.Finished(TrialKey key, TrialResult result)) {
            decision.add(key, result.outcome().status());
        }
    }

    private TrialLoop.History history(TrialKey key) {
        return new TrialLoop.History(replayable.contains(key), results.misjudged(key), 0);
    }

    private Optional<String> obstacle(TrialLoop loop, TrialDispatcher dispatcher) {
        if (loop.recorder().stalled()) {
            return Optional.of("the database");
        }
        if (interrupted && loop.draining()) {
            return Optional.of("the calls that were sent");
        }
        if (loop.paused()) {
            return Optional.of("someone to resume it");
        }
        return dispatcher.waitingForMoney() ? Optional.of("the budget") : Optional.empty();
    }

    private void conclude(SweepAttempt attempt, TrialLoop loop) throws InterruptedException {
        List<String> troubles = new ArrayList<>();
        if (outOfMoney()) {
            BudgetShortfall.of(store, sweep, plan, false).forEach(shortfall -> troubles.add(shortfall.advice()));
        }
        troubles.addAll(loop.troubles());
        for (Contestant contestant : plan.everyModel()) {
            contestant.stopped().ifPresent(failure -> troubles.add(SweepEnding.stopOf(contestant, failure)));
        }
        SweepEnding ending = SweepEnding.of(store, sweep, interrupted, outOfMoney(), troubles);
        attempt.mark(ending.state(), ending.reason());
    }
}
