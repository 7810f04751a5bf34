package dev.shakedown.engine.sweep;

import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Contestant;
import java.util.ArrayList;
import java.util.BitSet;
import java.util.Collections;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.Set;
import java.util.function.IntPredicate;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * The trials still to run, and whose turn it is. Every model goes through the same shuffled order of tasks, one repeat
 * after another, so a sweep that is stopped early is a fair sample. Not thread-safe.
 */
final class TrialBacklog {
    private final IntPredicate outOfMoney;
    private final int[] order;
    private final List<ModelQueue> queues;

    /** One model's trials. */
    final class ModelQueue {
        private final int model;
        private final Contestant contestant;
        /** By repeat and then place in the order. */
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
            return new TrialKey(model, order[next % order.length], next / order.length + 1);
        }

        void take() {
            next = pending.nextSetBit(next + 1);
            running++;
        }

        void giveBack() {
            running--;
        }

        private boolean hasWork() {
            return next >= 0 && contestant.stopped().isEmpty() && !outOfMoney.test(model);
        }
    }

    /**
     * @param finished the trials that are not to run
     * @param outOfMoney whether the money has run out for a model
     */
    TrialBacklog(SweepPlan plan, Predicate<TrialKey> finished, IntPredicate outOfMoney) {
        this.outOfMoney = outOfMoney;
        List<Integer> shuffled =
                new ArrayList<>(IntStream.range(0, plan.tasks().size()).boxed().toList());
        Collections.shuffle(shuffled, new Random(plan.settings().rules().seed()));
        order = shuffled.stream().mapToInt(Integer::intValue).toArray();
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
