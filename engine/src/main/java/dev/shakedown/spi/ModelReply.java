package dev.shakedown.spi;

import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A model's whole answer to one request.
 *
 * @param cost in USD; null when unknown
 * @param latency time in the call that gave this reply, without queueing or earlier tries
 * @param servedBy the model, and the host behind a router, that the provider says answered
 */
public record ModelReply(
        Message message,
        Finish finish,
        TokenUsage usage,
        @Nullable BigDecimal cost,
        Duration latency,
        String servedBy) {
    public enum Finish {
        COMPLETE,
        TRUNCATED,
        REFUSED
    }

    /** A reply that no provider was asked for. */
    public static ModelReply scripted(Message message) {
        return new ModelReply(message, Finish.COMPLETE, TokenUsage.NONE, BigDecimal.ZERO, Duration.ZERO, "");
    }
}
