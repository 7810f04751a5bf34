package dev.shakedown.engine.model.limit;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** A process's own permit, and one under the limits that it shares with others. They end together. */
record BothPermits(CallPermit own, CallPermit shared) implements CallPermit {
    @Override
    public void succeeded(long actualTokens) {
        shared.succeeded(actualTokens);
        own.succeeded(actualTokens);
    }

    @Override
    public void throttled(@Nullable Duration retryAfter) {
        shared.throttled(retryAfter);
        own.throttled(retryAfter);
    }

    @Override
    public void released() {
        shared.released();
        own.released();
    }
}
