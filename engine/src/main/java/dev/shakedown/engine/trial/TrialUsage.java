package dev.shakedown.engine.trial;

import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.TokenUsage;
import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * What the replies behind a result took.
 *
 * @param turns replies of the model under test
 * @param usage of the model under test, in every role but judge
 * @param cost in USD, judges included; null when unknown
 * @param modelTime in calls to the model under test, without queueing
 */
public record TrialUsage(
        int turns, TokenUsage usage, @Nullable BigDecimal cost, Duration modelTime, String servedBy) {
    /** @param priced whether the model has a price, without which even a trial with no reply has an unknown cost */
    public static TrialUsage of(Transcript transcript, boolean priced) {
        int turns = 0;
        TokenUsage usage = TokenUsage.NONE;
        BigDecimal cost = BigDecimal.ZERO;
        Duration time = Duration.ZERO;
        String servedBy = "";
        for (Transcript.Entry entry : transcript.entries()) {
            ModelReply reply = entry.reply();
            if (reply == null) {
                continue;
            }
            cost = cost == null || reply.cost() == null ? null : cost.add(reply.cost());
            if (entry.role() != ModelRole.JUDGE) {
                usage = usage.plus(reply.usage());
                time = time.plus(reply.latency());
                if (!entry.auxiliary()) {
                    turns++;
                    servedBy = reply.servedBy();
                }
            }
        }
        return new TrialUsage(turns, usage, turns == 0 && !priced ? null : cost, time, servedBy);
    }
}
