package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.StoppingRule;
import dev.shakedown.engine.trial.TrialRules;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * What a user asks of a new sweep beside its tasks, with the models still as names.
 *
 * @param vary lists of variants; each model runs under every combination
 * @param reuse a reference to the sweep whose replies are taken where they fit
 * @param untilDecided null if every trial is to run
 */
public record SweepRequest(
        List<String> models,
        List<String> vary,
        TrialRules rules,
        int repeats,
        int concurrency,
        @Nullable BigDecimal budget,
        @Nullable String reuse,
        @Nullable StoppingRule untilDecided) {
    public static final int DEFAULT_CONCURRENCY = 1_000;
}
