package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.SweepWait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import java.util.function.BooleanSupplier;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts a backlog's trials on this machine, as slots, memory, money and the database allow. */
final class TrialDispatcher implements TrialLoop.Source {
    private static final Logger LOG = LoggerFactory.getLogger(TrialDispatcher.class);

    /** How soon it notices what sends no signal: a limit that has grown, or a database that is back. */
    private static final Duration POLL = Duration.ofMillis(20);

    private final SweepPlan plan;
    private final TrialBacklog backlog;
    private final @Nullable SweepBudget budget;
    private final Function<TrialKey, TrialLoop.History> history;
    private final SweepAttempt attempt;
    private final BooleanSupplier interrupted;
    private final BlockingQueue<TrialBacklog.ModelQueue> ended = new LinkedBlockingQueue<>();
    private final List<Contestant> working;
    private int running;
    private long admitted;
    private volatile boolean waitingForMoney;

    TrialDispatcher(
            SweepPlan plan,
            TrialBacklog backlog,
            @Nullable SweepBudget budget,
            Function<TrialKey, TrialLoop.History> history,
            SweepAttempt attempt,
            BooleanSupplier interrupted) {
        this.plan = plan;
        this.backlog = backlog;
        this.budget = budget;
        this.history = history;
        this.attempt = attempt;
        this.interrupted = interrupted;
        working = new ArrayList<>(plan.everyModel());
    }

    @Override
    public SweepRecorder openRecorder() {
        return attempt.recorder();
    }

    @Override
    public boolean advance(TrialLoop loop) throws InterruptedException {
        if (interrupted.getAsBoolean() || attempt.superseded() || (running == 0 && !canGoOn())) {
            return false;
        }
        if (canGoOn() && loop.admitsTrials()) {
            admit(loop);
        }
        collect();
        announceStops();
        return true;
    }

    @Override
    public List<SweepWait> waits(TrialLoop loop) {
        if (loop.recorder().stalled()) {
            return List.of(SweepWait.FOR_DATABASE);
        }
        if (loop.heap().isFull()) {
            return List.of(HeapWatch.FOR_MEMORY);
        }
        return !loop.paused() && waitingForMoney() ? List.of(SweepWait.FOR_BUDGET) : List.of();
    }

    /** Whether the money that running trials hold, and not the number of slots, keeps further trials from starting. */
    boolean waitingForMoney() {
        return waitingForMoney && budget != null && !budget.exhaustedForAny();
    }

    private void announceStops() {
        for (Iterator<Contestant> each = working.iterator(); each.hasNext(); ) {
            Contestant contestant = each.next();
            contestant.stopped().ifPresent(failure -> {
                LOG.warn("model '{}' is stopped: {}", contestant.name(), failure.reason());
                each.remove();
            });
        }
    }

    private boolean canGoOn() {
        Contestant judge = plan.judge();
        return backlog.modelsWithWork() > 0 && (judge == null || judge.stopped().isEmpty());
    }

    private void admit(TrialLoop loop) {
        HeapWatch heap = loop.heap();
        Set<TrialBacklog.ModelQueue> passedOver = new HashSet<>();
        boolean unfunded = false;
        while (running < plan.settings().concurrency()) {
            TrialBacklog.ModelQueue queue = backlog.due(passedOver).orElse(null);
            if (queue == null) {
                break;
            }
            if (!heap.tryAdmit(queue.model())) {
                passedOver.add(queue);
                continue;
            }
            TrialAssignment assignment = plan.assign(queue.peek(), admitted);
            SweepBudget.TrialFunds funds = funds(assignment).orElse(null);
            if (funds == null) {
                heap.release(queue.model());
                passedOver.add(queue);
                unfunded = true;
                continue;
            }
            queue.take();
            admitted++;
            running++;
            start(loop, queue, assignment, funds);
        }
        waitingForMoney = unfunded;
    }

    private Optional<? extends SweepBudget.TrialFunds> funds(TrialAssignment assignment) {
        if (budget == null) {
            return Optional.of(SweepBudget.TrialFunds.UNLIMITED);
        }
        return budget.admit(assignment.key().model(), plan.need(assignment), Math.max(1, backlog.modelsWithWork()));
    }

    private void start(
            TrialLoop loop, TrialBacklog.ModelQueue queue, TrialAssignment assignment, SweepBudget.TrialFunds funds) {
        CompletableFuture<Boolean> unused = loop.start(assignment.key(), thread -> {
            try (funds) {
                loop.runTrial(assignment, history.apply(assignment.key()), funds, thread, loop::awaitRunning);
                return true;
            } finally {
                loop.heap().release(queue.model());
                ended.add(queue);
            }
        });
    }

    private void collect() throws InterruptedException {
        for (TrialBacklog.ModelQueue queue = ended.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
                queue != null;
                queue = ended.poll()) {
            queue.giveBack();
            running--;
        }
    }
}
