package dev.shakedown.engine.model.limit;

import java.util.HashMap;
import java.util.Map;
import java.util.Random;
import java.util.function.DoubleUnaryOperator;

/** A provider's rule for refusing calls. Each instance serves one simulation. */
interface SimulatedProvider {
    /** @param serving the calls that it is working on */
    boolean accepts(double now, int serving, int trial);

    default SimulatedProvider and(SimulatedProvider next) {
        return (now, serving, trial) -> accepts(now, serving, trial) && next.accepts(now, serving, trial);
    }

    static SimulatedProvider unlimited() {
        return (now, serving, trial) -> true;
    }

    static SimulatedProvider cap(int calls) {
        return (now, serving, trial) -> serving < calls;
    }

    static SimulatedProvider flaky(double share, long seed) {
        Random random = new Random(seed);
        return (now, serving, trial) -> random.nextDouble() >= share;
    }

    static SimulatedProvider bucket(double rate, double burst) {
        return bucket(now -> rate, burst);
    }

    static SimulatedProvider bucket(DoubleUnaryOperator rateAt, double burst) {
        return new SimulatedProvider() {
            private double level = burst;
            private double updatedAt;

            @Override
            public boolean accepts(double now, int serving, int trial) {
                level = Math.min(burst, level + (now - updatedAt) * rateAt.applyAsDouble(now));
                updatedAt = now;
                if (level < 1) {
                    return false;
                }
                level--;
                return true;
            }
        };
    }

    static SimulatedProvider fixedWindow(int calls, double seconds) {
        Map<Long, Integer> counts = new HashMap<>();
        return (now, serving, trial) -> counts.merge((long) (now / seconds), 1, Integer::sum) <= calls;
    }
}
