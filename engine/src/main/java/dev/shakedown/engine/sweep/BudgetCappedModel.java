package dev.shakedown.engine.sweep;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TrialFault;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * Fits each call's output cap to what the budget offers. The model never answers for a lowered cap: a call that fails
 * by one is made again with a higher one, and at last with the model's own, which the budget covers or refuses.
 */
record BudgetCappedModel(Model model, Contestant contestant, SweepBudget.TrialFunds funds) implements Model {
    /** Whether the budget, and not the model or the user, ended the reply. */
    static boolean isCutOff(ModelRequest request, ModelReply reply) {
        return request.outputCap() != null && reply.finish() == ModelReply.Finish.TRUNCATED;
    }

    @Override
    public ModelReply reply(ModelRequest request) throws InterruptedException {
        int tried = 0;
        while (true) {
            ModelRequest fitted =
                    funds.offer().map(usd -> contestant.within(request, usd)).orElse(request);
            Integer cap = fitted.outputCap();
            if (cap == null || cap <= tried) {
                return model.reply(request);
            }
            Optional<ModelReply> reply = whole(fitted);
            if (reply.isPresent()) {
                return reply.get();
            }
            tried = cap;
            funds.widen();
        }
    }

    private Optional<ModelReply> whole(ModelRequest fitted) throws InterruptedException {
        try {
            return Optional.of(model.reply(fitted)).filter(reply -> !isCutOff(fitted, reply));
        } catch (TrialFault fault) {
            FailureCause cause = fault.failure().cause();
            if (cause == FailureCause.TOKEN_LIMIT) {
                return Optional.empty();
            }
            // Some servers count a cap that is named against the context.
            ModelRequest least = contestant.within(fitted, BigDecimal.ZERO);
            if (cause == FailureCause.CONTEXT_OVERFLOW && !least.equals(fitted)) {
                return whole(least);
            }
            throw fault;
        }
    }
}
