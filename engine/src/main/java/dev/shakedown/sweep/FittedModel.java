package dev.shakedown.sweep;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Contestant;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Model;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Request;
import java.math.BigDecimal;
import java.util.Optional;

/**
 * Fits each call's output cap to what the budget offers. The model never answers for a lowered cap: a call that fails
 * by one is made again with a higher one, and at last with the model's own, which the budget covers or refuses.
 */
record FittedModel(Model model, Contestant contestant, Budget.Purse purse) implements Model {
    /** Whether the budget, and not the model or the user, ended the reply. */
    static boolean isCutOff(Request request, Reply reply) {
        return request.outputCap() != null && reply.finish() == Reply.Finish.TRUNCATED;
    }

    @Override
    public Reply reply(Request request) throws InterruptedException {
        int tried = 0;
        while (true) {
            Request fitted =
                    purse.offer().map(usd -> contestant.within(request, usd)).orElse(request);
            Integer cap = fitted.outputCap();
            if (cap == null || cap <= tried) {
                return model.reply(request);
            }
            Optional<Reply> reply = whole(fitted);
            if (reply.isPresent()) {
                return reply.get();
            }
            tried = cap;
            purse.widen();
        }
    }

    private Optional<Reply> whole(Request fitted) throws InterruptedException {
        try {
            return Optional.of(model.reply(fitted)).filter(reply -> !isCutOff(fitted, reply));
        } catch (Fault fault) {
            Cause cause = fault.failure().cause();
            if (cause == Cause.TOKEN_LIMIT) {
                return Optional.empty();
            }
            // Some servers count a cap that is named against the context.
            Request least = contestant.within(fitted, BigDecimal.ZERO);
            if (cause == Cause.CONTEXT_OVERFLOW && !least.equals(fitted)) {
                return whole(least);
            }
            throw fault;
        }
    }
}
