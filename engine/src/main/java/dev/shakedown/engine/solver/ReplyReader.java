package dev.shakedown.engine.solver;

import dev.shakedown.engine.reply.ReasoningMarks;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.ModelReply;
import java.util.Optional;

/** Reads a model's reply in the same way for every solver. */
public final class ReplyReader {
    private ReplyReader() {}

    /** The reply's text without the reasoning that some servers leave in it. */
    public static String visibleText(ModelReply reply) {
        return ReasoningMarks.remove(reply.message().text());
    }

    /** The failure of a reply that was refused or cut off. */
    public static Optional<Failure> shortfall(ModelReply reply) {
        return switch (reply.finish()) {
            case COMPLETE -> Optional.empty();
            case REFUSED ->
                Optional.of(
                        new Failure(FailureCause.REFUSAL, "the model refused, or a content filter stopped its reply"));
            case TRUNCATED ->
                Optional.of(new Failure(FailureCause.TOKEN_LIMIT, "the reply was cut off at its token cap"));
        };
    }
}
