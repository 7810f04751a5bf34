package dev.shakedown.results.failures;

import org.jspecify.annotations.Nullable;

/**
 * Where in a trial's record the evidence of its failure is.
 *
 * @param name of the check or the attachment
 * @param turn of the request or the reply, from 1
 */
public record EvidencePointer(
        Kind kind, @Nullable String name, @Nullable Integer turn) {
    public enum Kind {
        CHECK,
        ATTACHMENT,
        REQUEST,
        REPLY,
        /** The trial ended before it recorded anything else. */
        REASON
    }

    public String text() {
        return switch (kind) {
            case CHECK -> "check '" + name + "'";
            case ATTACHMENT -> "attachment " + name;
            case REQUEST -> "the request of turn " + turn;
            case REPLY -> "the reply of turn " + turn + ", and what follows it";
            case REASON -> "the reason alone";
        };
    }
}
