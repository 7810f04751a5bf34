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
    private final IntPredicate broke;
    private final int[] order;
    private final List<Lane> lanes;

    /** One model's trials. */
    final class Lane {
        private final int model;
        private final Contestant contestant;
        /** By repeat and then place in the order. */
        private final BitSet pending = new BitSet();

        private int next;
        private int running;

        private Lane(int model, Contestant contestant, int trials) {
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
            return next >= 0 && contestant.stopped().isEmpty() && !broke.test(model);
        }
    }

    /**
     * @param finished the trials that are not to run
     * @param broke whether the money has run out for a model
     */
    TrialBacklog(SweepPlan plan, Predicate<TrialKey> finished, IntPredicate broke) {
        this.broke = broke;
        List<Integer> shuffled =
                new ArrayList<>(IntStream.range(0, plan.tasks().size()).boxed().toList());
        Collections.shuffle(shuffled, new Random(plan.settings().rules().seed()));
        order = shuffled.stream().mapToInt(Integer::intValue).toArray();
        int trials = order.length * plan.settings().repeats();
        lanes = IntStream.range(0, plan.contestants().size())
                .mapToObj(model -> new Lane(model, plan.contestants().get(model), trials))
                .toList();
        for (Lane lane : lanes) {
            for (lane.next = 0; lane.next < trials; lane.next++) {
                lane.pending.set(lane.next, !finished.test(lane.peek()));
            }
            lane.next = lane.pending.nextSetBit(0);
        }
    }

    /** How many trials there were to run at the start. */
    long size() {
        return lanes.stream().mapToLong(lane -> lane.pending.cardinality()).sum();
    }

    /** How many models have trials to start, and can still start them. */
    int lanesWithWork() {
        return (int) lanes.stream().filter(Lane::hasWork).count();
    }

    /**
     * The lane with the fewest trials under way, among those whose model can take more. So a freed slot goes back to a
     * quick model, and a slow or throttled one cannot gather them all.
     */
    Optional<Lane> due(Set<Lane> except) {
        Lane due = null;
        for (Lane lane : lanes) {
            boolean ready = lane.hasWork() && !except.contains(lane) && lane.running < lane.contestant.appetite();
            if (ready
                    && (due == null
                            || lane.running < due.running
                            || (lane.running == due.running && lane.next < due.next))) {
                due = lane;
            }
        }
        return Optional.ofNullable(due);
    }
}
