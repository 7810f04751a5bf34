package dev.shakedown.engine.sweep;

import dev.shakedown.engine.decision.DrawnOrder;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Contestant;
import java.util.BitSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The trials still to run, and whose turn it is. Every model goes through the same shuffled order of tasks, one repeat
 * after another, so a sweep that is stopped early is a fair sample. One that runs until decided takes a task's repeats together. Not
 * thread-safe.
 */
final class TrialBacklog {
    private final Predicate<TrialKey> mayStart;
    private final int repeatsInARow;
    private final int[] order;
    private final List<ModelQueue> queues;

    /** One model's trials. */
    final class ModelQueue {
        private final int model;
        private final Contestant contestant;
        /** In the order in which they start. */
        private final BitSet pending = new BitSet();

        private int next;
        private int running;

        private ModelQueue(int model, Contestant contestant, int trials) {
            this.model = model;
            this.contestant = contestant;
            pending.set(0, trials);
        }

        int model() {
            return model;
        }

        TrialKey peek() {
            int turn = next / repeatsInARow;
            return new TrialKey(model, order[turn % order.length], turn / order.length + next % repeatsInARow + 1);
        }

        void take() {
            next = pending.nextSetBit(next + 1);
            running++;
        }

        void giveBack() {
            running--;
        }

        private boolean hasWork() {
            return next >= 0 && contestant.stopped().isEmpty() && mayStart.test(peek());
        }
    }

    /**
     * @param finished the trials that are not to run
     * @param mayStart whether a trial whose turn has come may start now
     */
    TrialBacklog(SweepPlan plan, Predicate<TrialKey> finished, Predicate<TrialKey> mayStart) {
        this.mayStart = mayStart;
        order = DrawnOrder.of(plan.tasks().size(), plan.settings().rules().seed());
        repeatsInARow =
                plan.settings().untilDecided() == null ? 1 : plan.settings().repeats();
        int trials = order.length * plan.settings().repeats();
        queues = IntStream.range(0, plan.contestants().size())
                .mapToObj(model -> new ModelQueue(model, plan.contestants().get(model), trials))
                .toList();
        for (ModelQueue queue : queues) {
            for (queue.next = 0; queue.next < trials; queue.next++) {
                queue.pending.set(queue.next, !finished.test(queue.peek()));
            }
            queue.next = queue.pending.nextSetBit(0);
        }
    }

    /** How many trials there were to run at the start. */
    long size() {
        return queues.stream().mapToLong(queue -> queue.pending.cardinality()).sum();
    }

    /** How many models have trials to start, and can still start them. */
    int modelsWithWork() {
        return (int) queues.stream().filter(ModelQueue::hasWork).count();
    }

    /**
     * The queue with the fewest trials under way, among those whose model can take more. So a freed slot goes back to a
     * quick model, and a slow or throttled one cannot gather them all.
     */
    Optional<ModelQueue> due(Set<ModelQueue> except) {
        ModelQueue due = null;
        for (ModelQueue queue : queues) {
            boolean ready =
                    queue.hasWork() && !except.contains(queue) && queue.running < queue.contestant.usefulConcurrency();
            if (ready
                    && (due == null
                            || queue.running < due.running
                            || (queue.running == due.running && queue.next < due.next))) {
                due = queue;
            }
        }
        return Optional.ofNullable(due);
    }
}
