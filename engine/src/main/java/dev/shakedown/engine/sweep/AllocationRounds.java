package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SharedAllocations;
import dev.shakedown.spi.TrialAbandoned;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.Queue;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import java.util.function.Consumer;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Decides a worker's requests for something that workers share. A round is one transaction, in which the worker reads
 * the others' stakes, grants all that it can, and stores its own. Nothing is handed out before that is committed.
 */
final class AllocationRounds implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AllocationRounds.class);

    /** How soon a request that waits learns what other workers have given back. */
    private static final Duration POLL = Duration.ofMillis(25);

    private final SharedAllocations allocations;
    private final Party party;
    private final Queue<Ticket<?>> tickets = new ConcurrentLinkedQueue<>();
    private final Semaphore changes = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closing;
    private volatile int waiting;

    /** The rules of what is shared. All of it is called on one thread. */
    interface Party {
        void begin(SharedAllocations.Table table);

        /** @param waiting whether some requests could not be granted */
        SharedAllocations.Move end(boolean waiting);

        /** The last move is stored. */
        default void committed() {}
    }

    @FunctionalInterface
    interface Request<T> {
        /**
         * @return empty if it has to wait
         * @throws TrialAbandoned if it can never be granted
         */
        Optional<T> tryGrant();
    }

    private static final class Ticket<T> {
        final Request<T> request;
        final Consumer<T> giveBack;
        final CompletableFuture<T> answer = new CompletableFuture<>();
        Optional<T> granted = Optional.empty();

        Ticket(Request<T> request, Consumer<T> giveBack) {
            this.request = request;
            this.giveBack = giveBack;
        }

        void tryGrant() {
            try {
                granted = request.tryGrant();
            } catch (TrialAbandoned never) {
                answer.completeExceptionally(never);
            }
        }

        void undo() {
            granted.ifPresent(giveBack);
            granted = Optional.empty();
        }

        void deliver() {
            if (granted.isPresent() && !answer.complete(granted.get())) {
                undo();
            }
        }

        boolean waits() {
            return granted.isEmpty() && !answer.isDone();
        }
    }

    AllocationRounds(SharedAllocations allocations, Party party) {
        this.allocations = allocations;
        this.party = party;
        thread = Thread.ofVirtual().name("rounds").start(this::playUntilClosed);
    }

    /** Requests are tried in their order of arrival. */
    <T> T await(Request<T> request, Consumer<T> giveBack) throws InterruptedException {
        Ticket<T> ticket = new Ticket<>(request, giveBack);
        tickets.add(ticket);
        changed();
        try {
            return ticket.answer.get();
        } catch (ExecutionException refused) {
            throw refused.getCause() instanceof TrialAbandoned never
                    ? never
                    : new TrialAbandoned(TrialAbandoned.Reason.NOT_RECORDED, String.valueOf(refused.getMessage()));
        } catch (InterruptedException e) {
            if (!ticket.answer.cancel(false) && !ticket.answer.isCompletedExceptionally()) {
                giveBack.accept(ticket.answer.join());
            }
            throw e;
        }
    }

    /** Has the stake stored soon. */
    void changed() {
        changes.release();
    }

    /** How many requests the last round could not grant. */
    int waiting() {
        return waiting;
    }

    /** Stores the stake a last time. */
    @Override
    public void close() throws InterruptedException {
        closing = true;
        changed();
        thread.join();
    }

    private void playUntilClosed() {
        try {
            boolean last = false;
            while (!last) {
                if (tickets.isEmpty()) {
                    changes.acquire();
                } else {
                    boolean unused = changes.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS);
                }
                changes.drainPermits();
                last = closing;
                List<Ticket<?>> round = List.copyOf(tickets);
                play(round);
                waiting = (int) round.stream().filter(Ticket::waits).count();
                tickets.removeIf(ticket -> ticket.answer.isDone());
            }
        } catch (InterruptedException e) {
            throw new AssertionError("nobody interrupts the rounds", e);
        }
    }

    private void play(List<Ticket<?>> round) throws InterruptedException {
        try {
            allocations.revise(table -> {
                round.forEach(Ticket::undo);
                party.begin(table);
                if (table.member()) {
                    round.stream().filter(Ticket::waits).forEach(Ticket::tryGrant);
                }
                return party.end(round.stream().anyMatch(Ticket::waits));
            });
        } catch (RuntimeException e) {
            LOG.warn("could not agree with the other workers on a limit", e);
            round.forEach(Ticket::undo);
            round.forEach(ticket -> ticket.answer.completeExceptionally(e));
            return;
        }
        party.committed();
        round.forEach(Ticket::deliver);
    }
}
