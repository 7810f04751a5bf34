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
 * the others' allocations, grants all that it can, and stores its own. Nothing is handed out before that is committed.
 */
final class AllocationRounds implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(AllocationRounds.class);

    /** How soon a request that waits learns what other workers have given back. */
    private static final Duration POLL = Duration.ofMillis(25);

    private final SharedAllocations allocations;
    private final Rules rules;
    private final Queue<PendingRequest<?>> requests = new ConcurrentLinkedQueue<>();
    private final Semaphore changes = new Semaphore(0);
    private final Thread thread;
    private volatile boolean closing;
    private volatile int waiting;

    /** The rules of what is shared. All of it is called on one thread. */
    interface Rules {
        void begin(SharedAllocations.Snapshot snapshot);

        /** @param waiting whether some requests could not be granted */
        SharedAllocations.Update end(boolean waiting);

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

    private static final class PendingRequest<T> {
        final Request<T> request;
        final Consumer<T> giveBack;
        final CompletableFuture<T> answer = new CompletableFuture<>();
        Optional<T> granted = Optional.empty();

        PendingRequest(Request<T> request, Consumer<T> giveBack) {
            this.request = request;
            this.giveBack = giveBack;
        }

        void tryGrant() {
            try {
                granted = request.tryGrant();
            } catch (TrialAbandoned refusal) {
                answer.completeExceptionally(refusal);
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

    AllocationRounds(SharedAllocations allocations, Rules rules) {
        this.allocations = allocations;
        this.rules = rules;
        thread = Thread.ofVirtual().name("rounds").start(this::runUntilClosed);
    }

    /** Requests are tried in their order of arrival. */
    <T> T await(Request<T> request, Consumer<T> giveBack) throws InterruptedException {
        PendingRequest<T> pending = new PendingRequest<>(request, giveBack);
        requests.add(pending);
        changed();
        try {
            return pending.answer.get();
        } catch (ExecutionException refused) {
            throw refused.getCause() instanceof TrialAbandoned refusal
                    ? refusal
                    : new TrialAbandoned(TrialAbandoned.Reason.NOT_RECORDED, String.valueOf(refused.getMessage()));
        } catch (InterruptedException e) {
            if (!pending.answer.cancel(false) && !pending.answer.isCompletedExceptionally()) {
                giveBack.accept(pending.answer.join());
            }
            throw e;
        }
    }

    /** Has the allocation stored soon. */
    void changed() {
        changes.release();
    }

    /** How many requests the last round could not grant. */
    int waiting() {
        return waiting;
    }

    /** Stores the allocation a last time. */
    @Override
    public void close() throws InterruptedException {
        closing = true;
        changed();
        thread.join();
    }

    private void runUntilClosed() {
        try {
            boolean last = false;
            while (!last) {
                if (requests.isEmpty()) {
                    changes.acquire();
                } else {
                    boolean unused = changes.tryAcquire(POLL.toMillis(), TimeUnit.MILLISECONDS);
                }
                changes.drainPermits();
                last = closing;
                List<PendingRequest<?>> round = List.copyOf(requests);
                runRound(round);
                waiting = (int) round.stream().filter(PendingRequest::waits).count();
                requests.removeIf(pending -> pending.answer.isDone());
            }
        } catch (InterruptedException e) {
            throw new AssertionError("nobody interrupts the rounds", e);
        }
    }

    private void runRound(List<PendingRequest<?>> round) throws InterruptedException {
        try {
            allocations.revise(snapshot -> {
                round.forEach(PendingRequest::undo);
                rules.begin(snapshot);
                if (snapshot.member()) {
                    round.stream().filter(PendingRequest::waits).forEach(PendingRequest::tryGrant);
                }
                return rules.end(round.stream().anyMatch(PendingRequest::waits));
            });
        } catch (RuntimeException e) {
            LOG.warn("could not agree with the other workers on a limit", e);
            round.forEach(PendingRequest::undo);
            round.forEach(pending -> pending.answer.completeExceptionally(e));
            return;
        }
        rules.committed();
        round.forEach(PendingRequest::deliver);
    }
}
