package dev.shakedown.spi;

import org.jspecify.annotations.Nullable;

/** Ends a trial with a known failure. It has no stack trace, so that a thousand at once stay cheap. */
public final class TrialFault extends RuntimeException {
    private final Failure failure;
    private final MachineSession.@Nullable Output output;

    public TrialFault(FailureCause cause, String reason) {
        this(new Failure(cause, reason));
    }

    public TrialFault(Failure failure) {
        this(failure, null);
    }

    public TrialFault(Failure failure, MachineSession.@Nullable Output output) {
        super(failure.reason(), null, true, false);
        this.failure = failure;
        this.output = output;
    }

    public Failure failure() {
        return failure;
    }

    /** @throws TrialFault this one, unless the model is to blame */
    public Failure modelFailureOrRethrow() {
        if (failure.blame() != Blame.MODEL) {
            throw this;
        }
        return failure;
    }

    /** What a command had printed when it was stopped at a limit. Null for any other fault. */
    public MachineSession.@Nullable Output output() {
        return output;
    }
}
