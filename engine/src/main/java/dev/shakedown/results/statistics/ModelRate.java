package dev.shakedown.results.statistics;

import dev.shakedown.engine.decision.SweepDecision;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import java.util.List;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A model's pass rate in a sweep, for lists. It costs less than a {@link ModelStanding}, and says the same. */
public record ModelRate(StoredModel model, PassRate passRate) {
    /** In the sweep's order. */
    public static List<ModelRate> of(SweepStore store, StoredSweep sweep) throws InterruptedException {
        SweepDecision decision = SweepDecision.of(store, sweep);
        List<TaskResults> results = TaskResults.byModel(store, sweep);
        return IntStream.range(0, results.size())
                .mapToObj(model ->
                        new ModelRate(sweep.models().get(model), passRate(results.get(model), decision, model)))
                .toList();
    }

    static PassRate passRate(TaskResults results, @Nullable SweepDecision decision, int model) {
        return decision == null
                ? results.passRate()
                : PassRate.sequential(PassRate.frequencies(decision.shares(model)));
    }
}
