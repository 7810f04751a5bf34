package dev.shakedown.engine.model;

import dev.shakedown.spi.Failure;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/**
 * A try that gave no reply, and what to do about it.
 *
 * @param hint how long the server asked us to wait
 * @param billed whether the provider may have charged for it
 */
record CallFailure(Remedy remedy, Failure failure, @Nullable Duration hint, boolean billed) {
    CallFailure with(Failure.@Nullable Circumstance circumstance) {
        return new CallFailure(remedy, failure.with(circumstance), hint, billed);
    }

    enum Remedy {
        /** Try again, a bounded number of times. */
        RETRY,
        /** Try again, unless the server has been away too long. */
        RECONNECT,
        /** Tell the limiter, and try again for a bounded time. */
        SLOW_DOWN,
        /** End this call. Others may do better. */
        GIVE_UP,
        /** End this call, and leave the remedy to the agent that wrote it. */
        LEAVE_TO_AGENT,
        /** End this call, and stop the model unless it has worked before. */
        STOP_IF_UNPROVEN,
        /** No call can succeed until the user acts. */
        STOP,
        /** The same, for every model on the key. */
        STOP_ACCOUNT
    }
}
