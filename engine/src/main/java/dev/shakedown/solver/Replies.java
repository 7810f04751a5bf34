package dev.shakedown.solver;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Reply;
import dev.shakedown.reply.ReasoningMarks;
import java.util.Optional;

/** Reads a model's reply in the same way for every solver. */
public final class Replies {
    private Replies() {}

    /** The reply's text without the reasoning that some servers leave in it. */
    public static String visibleText(Reply reply) {
        return ReasoningMarks.remove(reply.message().text());
    }

    /** The failure of a reply that was refused or cut off. */
    public static Optional<Failure> shortfall(Reply reply) {
        return switch (reply.finish()) {
            case COMPLETE -> Optional.empty();
            case REFUSED ->
                Optional.of(new Failure(Cause.REFUSAL, "the model refused, or a content filter stopped its reply"));
            case TRUNCATED -> Optional.of(new Failure(Cause.TOKEN_LIMIT, "the reply was cut off at its token cap"));
        };
    }
}
