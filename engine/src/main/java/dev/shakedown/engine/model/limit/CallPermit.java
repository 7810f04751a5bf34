package dev.shakedown.engine.model.limit;

import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Leave to send one call. The first ending counts and later ones do nothing. Any thread may end it. */
public interface CallPermit {
    /** The provider answered. The token count replaces the estimate. */
    void succeeded(long actualTokens);

    /** The provider refused the call because of load, perhaps saying how long to stay away. */
    void throttled(@Nullable Duration retryAfter);

    /** The call ended in a way that says nothing about the provider's limit. */
    void released();
}
