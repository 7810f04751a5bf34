package dev.shakedown.sweep;

import static java.util.Objects.requireNonNull;

import dev.shakedown.core.Contestant;
import dev.shakedown.support.Heap;
import dev.shakedown.trial.Assignment;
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
final class Dispatcher {
    private static final Logger LOG = LoggerFactory.getLogger(Dispatcher.class);

    /** How soon it notices what sends no signal: a limit that has grown, or a database that is back. */
    private static final Duration POLL = Duration.ofMillis(20);

    private final Plan plan;
    private final Backlog backlog;
    private final @Nullable Budget budget;
    private final Map<Flight, Backlog.Lane> flights = new HashMap<>();
    private final BlockingQueue<Flight> landed = new LinkedBlockingQueue<>();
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

        void run(Assignment assignment, Budget.Purse purse, Flight flight) throws InterruptedException;
    }

    Dispatcher(Plan plan, Backlog backlog, @Nullable Budget budget) {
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
            Heap.noteIfExhausted(e);
        } finally {
            flights.keySet().forEach(Flight::recall);
            draining = true;
            while (!flights.isEmpty()) {
                if (client.forced()) {
                    flights.keySet().forEach(Flight::abort);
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
        Set<Backlog.Lane> passedOver = new HashSet<>();
        boolean unfunded = false;
        while (flights.size() < plan.settings().concurrency()) {
            Backlog.Lane lane = backlog.due(passedOver).orElse(null);
            if (lane == null) {
                break;
            }
            if (!heap.tryAdmit(lane.model())) {
                passedOver.add(lane);
                continue;
            }
            Assignment assignment = plan.assign(lane.peek(), admitted);
            Budget.Purse purse = purse(assignment).orElse(null);
            if (purse == null) {
                heap.release(lane.model());
                passedOver.add(lane);
                unfunded = true;
                continue;
            }
            lane.take();
            admitted++;
            Flight flight = new Flight(self -> fly(client, assignment, purse, self));
            flights.put(flight, lane);
            flight.start();
        }
        waitingForMoney = unfunded;
    }

    private Optional<? extends Budget.Purse> purse(Assignment assignment) {
        if (budget == null) {
            return Optional.of(Budget.Purse.BOTTOMLESS);
        }
        return budget.admit(assignment.key().model(), plan.need(assignment), Math.max(1, backlog.lanesWithWork()));
    }

    private void fly(Client client, Assignment assignment, Budget.Purse purse, Flight flight) {
        try (purse) {
            client.run(assignment, purse, flight);
        } catch (InterruptedException abandoned) {
            LOG.debug("abandoned {}: {}", assignment.key(), abandoned.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!Heap.noteIfExhausted(e)) {
                LOG.error(
                        "a trial of {} could not be stored, and will run again on resume",
                        assignment.task().id(),
                        e);
            }
        } finally {
            landed.add(flight);
        }
    }

    private void collect(HeapWatch heap) throws InterruptedException {
        for (Flight flight = landed.poll(POLL.toMillis(), TimeUnit.MILLISECONDS);
                flight != null;
                flight = landed.poll()) {
            Backlog.Lane lane = requireNonNull(flights.remove(flight));
            lane.giveBack();
            heap.release(lane.model());
        }
    }
}
