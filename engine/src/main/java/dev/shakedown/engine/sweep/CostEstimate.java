package dev.shakedown.engine.sweep;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TokenUsage;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A guess at what one model's trials will cost in USD, before any has run.
 *
 * @param likely if each trial takes one turn with a reply of {@link #LIKELY_OUTPUT_TOKENS}; null without a price
 * @param high if each takes all of its turns and fills its output cap; null without a price and a cap
 */
public record CostEstimate(
        Contestant contestant,
        long trials,
        @Nullable BigDecimal likely,
        @Nullable BigDecimal high) {
    public static final int LIKELY_OUTPUT_TOKENS = 500;

    public static final String WITHOUT_REUSE =
            "The estimate is for every reply; those that are reused will cost nothing.";
    private static final int CHARACTERS_A_TOKEN = 4;

    public static List<CostEstimate> of(SweepPlan plan) {
        return plan.contestants().stream()
                .map(contestant -> of(plan, contestant))
                .toList();
    }

    private static CostEstimate of(SweepPlan plan, Contestant contestant) {
        Optional<BigDecimal> likely = Optional.of(BigDecimal.ZERO);
        Optional<BigDecimal> high = Optional.of(BigDecimal.ZERO);
        for (Task task : plan.tasks()) {
            ModelRequest request = SweepPlan.opening(task);
            BigDecimal turns = BigDecimal.valueOf(contestant
                    .adapt(task)
                    .solver()
                    .mostTurns(plan.settings().rules().turnsFor(task), contestant.strategy()));
            likely = sum(likely, sum(oneTurn(contestant, request), plan.judging(task, CostEstimate::oneTurn)));
            high = sum(
                    high,
                    sum(contestant.ceiling(request).map(turns::multiply), plan.judging(task, Contestant::ceiling)));
        }
        BigDecimal repeats = BigDecimal.valueOf(plan.settings().repeats());
        return new CostEstimate(
                contestant,
                (long) plan.tasks().size() * plan.settings().repeats(),
                likely.map(repeats::multiply).orElse(null),
                high.map(repeats::multiply).orElse(null));
    }

    private static Optional<BigDecimal> oneTurn(Contestant contestant, ModelRequest request) {
        long input = Math.ceilDiv(request.messages().getFirst().text().length(), CHARACTERS_A_TOKEN);
        int output = Math.min(LIKELY_OUTPUT_TOKENS, contestant.outputCap().orElse(LIKELY_OUTPUT_TOKENS));
        return contestant.price(new TokenUsage(input, output, 0, 0, 0));
    }

    private static Optional<BigDecimal> sum(Optional<BigDecimal> one, Optional<BigDecimal> other) {
        return one.flatMap(amount -> other.map(amount::add));
    }
}
