package dev.shakedown.engine.sweep;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.util.HeapUsage;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.Iterator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.LinkedBlockingQueue;
import java.util.concurrent.TimeUnit;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Starts trials as slots, memory, money and the database allow, each on a virtual thread of its own. */
final class TrialDispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(TrialDispatcher.class);

    /** How soon it notices what sends no signal: a limit that has grown, or a database that is back. */
    private static final Duration POLL = Duration.ofMillis(20);

    private final SweepPlan plan;
    private final TrialBacklog backlog;
    private final @Nullable SweepBudget budget;
    private final Map<TrialThread, TrialBacklog.Lane> flights = new HashMap<>();
    private final BlockingQueue<TrialThread> landed = new LinkedBlockingQueue<>();
    private final List<Contestant> working;
    private long admitted;
    private volatile boolean waitingForMoney;
    private volatile boolean draining;

    /** What the dispatcher serves. */
    interface Client {
        /** Whether running trials must be recalled, and no more started. */
        boolean stopping();

        /** Whether the calls that were sent are to be dropped, once it is stopping. */
        boolean forced();

        /** Whether no trial may start for now. */
        boolean paused();

        void run(TrialAssignment assignment, SweepBudget.Purse purse, TrialThread thread) throws InterruptedException;
    }

    TrialDispatcher(SweepPlan plan, TrialBacklog backlog, @Nullable SweepBudget budget) {
        this.plan = plan;
        this.backlog = backlog;
        this.budget = budget;
        working = new ArrayList<>(plan.everyModel());
    }

    /** Returns when no trial is running and none can start. */
    void dispatch(Client client, HeapWatch heap) throws InterruptedException {
        try {
            while (!client.stopping() && (!flights.isEmpty() || canGoOn())) {
                if (canGoOn() && !client.paused()) {
                    admit(client, heap);
                }
                collect(heap);
                announceStops();
            }
        } catch (OutOfMemoryError e) {
            HeapUsage.noteIfExhausted(e);
        } finally {
            flights.keySet().forEach(TrialThread::recall);
            draining = true;
            while (!flights.isEmpty()) {
                if (client.forced()) {
                    flights.keySet().forEach(TrialThread::abort);
                }
                collect(heap);
            }
        }
    }

    /** Whether every running trial has been recalled. */
    boolean draining() {
        return draining;
    }

    /** Whether the budget, and not the number of slots, keeps further trials from starting. */
    boolean waitingForMoney() {
        return waitingForMoney;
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
        return backlog.lanesWithWork() > 0 && (judge == null || judge.stopped().isEmpty());
    }

    private void admit(Client client, HeapWatch heap) {
        Set<TrialBacklog.Lane> passedOver = new HashSet<>();
        boolean unfunded = false;
        while (flights.size() < plan.settings().concurrency()) {
            TrialBacklog.Lane lane = backlog.due(passedOver).orElse(null);
            if (lane == null) {
                break;
            }
            if (!heap.tryAdmit(lane.model())) {
                passedOver.add(lane);
                continue;
            }
            TrialAssignment assignment = plan.assign(lane.peek(), admitted);
            SweepBudget.Purse purse = purse(assignment).orElse(null);
            if (purse == null) {
                heap.release(lane.model());
                passedOver.add(lane);
                unfunded = true;
                continue;
            }
            lane.take();
            admitted++;
            TrialThread thread = new TrialThread(self -> fly(client, assignment, purse, self));
            flights.put(thread, lane);
            thread.start();
        }
        waitingForMoney = unfunded;
    }

    private Optional<? extends SweepBudget.Purse> purse(TrialAssignment assignment) {
        if (budget == null) {
            return Optional.of(SweepBudget.Purse.BOTTOMLESS);
        }
        return budget.admit(assignment.key().model(), plan.need(assignment), Math.max(1, backlog.lanesWithWork()));
    }

    private void fly(Client client, TrialAssignment assignment, SweepBudget.Purse purse, TrialThread thread) {
        try (purse) {
            client.run(assignment, purse, thread);
        } catch (InterruptedException | TrialAbandoned abandoned) {
            LOG.debug("abandoned {}: {}", assignment.key(), abandoned.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!HeapUsage.noteIfExhausted(e)) {
                LOG.error(
                        "a trial of {} could not be stored, and will run again on resume",
                        assignment.task().id(),
                        e);
            }
        } finally {
            landed.add(thread);
        }
    }

    private void collect(HeapWatch heap) throws InterruptedException {
        for (TrialThread thread = landed.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
                thread != null;
                thread = landed.poll()) {
            TrialBacklog.Lane lane = requireNonNull(flights.remove(thread));
            lane.giveBack();
            heap.release(lane.model());
        }
    }
}
