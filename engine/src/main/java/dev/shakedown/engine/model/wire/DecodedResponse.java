package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.TokenUsage;
import java.math.BigDecimal;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What a provider's response held. */
public sealed interface DecodedResponse {
    /**
     * @param usage {@link TokenUsage#NONE} if the server gave none
     * @param hourWriteTokens those of the cache's writes that live for an hour
     * @param audioSeconds the length of a transcription that is billed by it, or zero
     * @param cost in USD, if the provider said what it charged
     * @param fingerprint how the server names its own software, if it does
     */
    record Answer(
            List<MessagePart> parts,
            ModelReply.Finish finish,
            TokenUsage usage,
            long hourWriteTokens,
            double audioSeconds,
            @Nullable BigDecimal cost,
            String servedBy,
            String fingerprint)
            implements DecodedResponse {}

    /** An error that came under a status of success. */
    record Rejected(ApiError error, boolean afterOutput) implements DecodedResponse {}

    /** Neither a whole reply nor an error. */
    record Unusable(String reason) implements DecodedResponse {}
}
