package dev.shakedown.engine.sweep;

import dev.shakedown.engine.trial.TrialRules;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a user asks of a new sweep beside its tasks, with the models still as names. */
public record SweepRequest(
        List<String> models,
        TrialRules rules,
        int repeats,
        int concurrency,
        @Nullable BigDecimal budget) {
    public static final int DEFAULT_CONCURRENCY = 1_000;
}
