package dev.shakedown.core;

import org.jspecify.annotations.Nullable;

/** Ends a trial with a known failure. It has no stack trace, so that a thousand at once stay cheap. */
public final class Fault extends RuntimeException {
    private final Failure failure;
    private final Machine.@Nullable Output output;

    public Fault(Cause cause, String reason) {
        this(new Failure(cause, reason));
    }

    public Fault(Failure failure) {
        this(failure, null);
    }

    public Fault(Failure failure, Machine.@Nullable Output output) {
        super(failure.reason(), null, true, false);
        this.failure = failure;
        this.output = output;
    }

    public Failure failure() {
        return failure;
    }

    /** What a command had printed when it was stopped at a limit. Null for any other fault. */
    public Machine.@Nullable Output output() {
        return output;
    }
}
