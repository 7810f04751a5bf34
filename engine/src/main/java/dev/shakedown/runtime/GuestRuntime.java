package dev.shakedown.runtime;

import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;

/** Starts guests that are all alike. It is shared by trials, so it is thread-safe. */
@FunctionalInterface
public interface GuestRuntime {
    /**
     * Records the guest with {@link Trial#lease} before it makes any part of it.
     *
     * @throws TrialFault blaming the task or the environment; whatever was made by then is removed
     */
    Guest start(Trial trial) throws InterruptedException;
}
