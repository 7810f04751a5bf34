package dev.shakedown.engine.sweep;

import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.spi.UserError;
import java.util.HashSet;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.BlockingQueue;
import java.util.concurrent.Future;
import java.util.concurrent.FutureTask;
import java.util.concurrent.LinkedBlockingQueue;
import org.jspecify.annotations.Nullable;

/** Runs a regrade's slow jobs side by side, and hands each grade back on the caller's thread. */
final class RebuildExecutor implements AutoCloseable {
    /** Each holds a whole transcript, and the machine's pools allow fewer environments than this anyway. */
    private static final int MOST_AT_ONCE = 64;

    private static final String NO_MONEY =
            "what is left of the sweep's budget does not cover the judge; 'resume --retry-errors --budget USD' goes on";

    private final int width;
    private final @Nullable SweepBudget budget;
    private final Set<TrialThread> running = new HashSet<>();
    private final BlockingQueue<Ended> ended = new LinkedBlockingQueue<>();
    private long started;

    interface Receiver {
        void take(TrialRebuilder.Grade grade) throws InterruptedException;
    }

    private record Ended(TrialThread thread, Receiver receiver, FutureTask<TrialRebuilder.Grade> grade) {}

    RebuildExecutor(int concurrency, @Nullable SweepBudget budget) {
        this.width = Math.min(concurrency, MOST_AT_ONCE);
        this.budget = budget;
    }

    long started() {
        return started;
    }

    /** Waits for room. */
    void add(int model, TrialRebuilder.Job job, Receiver receiver) throws InterruptedException {
        while (running.size() >= width) {
            collect();
        }
        Optional<? extends SweepBudget.TrialFunds> admitted = funds(model);
        while (admitted.isEmpty() && !running.isEmpty()) {
            collect();
            admitted = funds(model);
        }
        if (admitted.isEmpty()) {
            receiver.take(TrialRebuilder.Grade.none(NO_MONEY));
            return;
        }
        SweepBudget.TrialFunds funds = admitted.get();
        TrialThread thread = new TrialThread(self -> {
            FutureTask<TrialRebuilder.Grade> grade = new FutureTask<>(() -> {
                try (funds) {
                    return job.run(funds, self);
                }
            });
            grade.run();
            ended.add(new Ended(self, receiver, grade));
        });
        running.add(thread);
        started++;
        thread.start();
    }

    /** Waits for every grade. */
    void finish() throws InterruptedException {
        while (!running.isEmpty()) {
            collect();
        }
    }

    /** Stops the jobs that still run, and waits until their environments are gone. */
    @Override
    public void close() throws InterruptedException {
        running.forEach(TrialThread::requestStop);
        while (!running.isEmpty()) {
            running.remove(ended.take().thread());
        }
    }

    private Optional<? extends SweepBudget.TrialFunds> funds(int model) {
        return budget == null
                ? Optional.of(SweepBudget.TrialFunds.UNLIMITED)
                : budget.admit(model, SweepBudget.Need.NOTHING, 1);
    }

    private void collect() throws InterruptedException {
        Ended next = ended.take();
        running.remove(next.thread());
        Receiver receiver = next.receiver();
        if (next.grade().state() == Future.State.SUCCESS) {
            receiver.take(next.grade().resultNow());
        } else if (next.grade().exceptionNow() instanceof TrialAbandoned abandoned) {
            if (abandoned.reason() != TrialAbandoned.Reason.BUDGET_SPENT) {
                throw new UserError(
                        "the regrade had to stop, and no grade has changed: " + abandoned.getMessage(), abandoned);
            }
            receiver.take(TrialRebuilder.Grade.none(NO_MONEY));
        } else if (next.grade().exceptionNow() instanceof RuntimeException failure) {
            throw failure;
        } else {
            throw new IllegalStateException(
                    "a trial's regrade broke off", next.grade().exceptionNow());
        }
    }
}
