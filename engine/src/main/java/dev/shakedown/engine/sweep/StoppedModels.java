package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepHandovers;
import dev.shakedown.spi.Contestant;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntPredicate;

/** The models of which no worker starts another trial. What one worker finds out holds for all. */
final class StoppedModels {
    private final SweepHandovers handovers;
    private final SweepHandover handover;
    private final SweepPlan plan;
    private final IntPredicate outOfMoney;
    private final Set<Integer> known = ConcurrentHashMap.newKeySet();

    /** @param outOfMoney whether the money has run out for a model */
    StoppedModels(SweepHandovers handovers, SweepHandover handover, SweepPlan plan, IntPredicate outOfMoney) {
        this.handovers = handovers;
        this.handover = handover;
        this.plan = plan;
        this.outOfMoney = outOfMoney;
    }

    boolean has(int model) {
        return known.contains(model) || foundHere(model).isPresent();
    }

    /** At least one. */
    int modelsStillRunning() {
        return Math.max(1, plan.contestants().size() - known.size());
    }

    /** Tells the other workers what this one has found, and learns the same from them. */
    void exchange() throws InterruptedException {
        for (int model = 0; model < plan.contestants().size(); model++) {
            Optional<SweepHandover.Halt> halt = foundHere(model);
            if (halt.isPresent() && !known.contains(model)) {
                handovers.halt(handover, halt.get());
            }
        }
        handovers.halts(handover).forEach(halt -> known.add(halt.model()));
    }

    private Optional<SweepHandover.Halt> foundHere(int model) {
        return stopOf(plan.contestants().get(model), model)
                .or(() -> Optional.ofNullable(plan.judge()).flatMap(judge -> stopOf(judge, model)))
                .or(() -> outOfMoney.test(model)
                        ? Optional.of(new SweepHandover.Halt(model, true, "", ""))
                        : Optional.empty());
    }

    private static Optional<SweepHandover.Halt> stopOf(Contestant contestant, int model) {
        return contestant
                .stopped()
                .map(failure -> new SweepHandover.Halt(
                        model,
                        false,
                        SweepEnding.stopOf(contestant, failure),
                        "model '" + contestant.name() + "' is stopped: " + failure.reason()));
    }
}
