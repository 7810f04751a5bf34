package dev.shakedown.spi;

import org.jspecify.annotations.Nullable;

/**
 * Why a trial did not pass. Code reads its fields, and never its reason.
 *
 * @param reason a sentence for people
 * @param check the name of the check that gave it, if one did
 */
public record Failure(
        FailureCause cause,
        String reason,
        @Nullable String check,
        @Nullable Circumstance circumstance) {
    /** What tells failures of one cause apart. The names are stored, so they are never changed. */
    public enum Circumstance {
        /** A check found no value in the answer of the form that it compares. */
        UNREADABLE_ANSWER,
        /** The provider, or a gateway before it, took too long. */
        CALL_TIMED_OUT,
        /** The provider sent an error in place of the model's reply. */
        REQUEST_REJECTED,
        /** The trial's working time ran out while the model was replying. */
        IN_MODEL_CALL
    }

    public Failure(FailureCause cause, String reason) {
        this(cause, reason, null, null);
    }

    public Failure with(@Nullable Circumstance other) {
        return new Failure(cause, reason, check, other);
    }

    /** The same facts in other words. */
    public Failure reworded(String words) {
        return new Failure(cause, words, check, circumstance);
    }

    public Blame blame() {
        return cause.blame();
    }

    public TrialStatus status() {
        return cause.status();
    }
}
