package dev.shakedown.runtime;

import dev.shakedown.spi.MachineSession;
import java.time.Duration;
import java.util.List;
import java.util.function.Consumer;

/**
 * The place beside a {@link Guest} where the task's checks and services run. It shares the guest's network, but has
 * programs of its own and a folder {@code $HIDDEN} that the guest can neither read nor change. It ends with the guest.
 */
public interface Checker {
    /**
     * Runs a script as {@link Guest#runScript} does, in the guest's working folder. It sees the guest's processes, and
     * its files at their own paths. Where the checker's programs cover those, they are below {@code $GUEST}.
     */
    MachineSession.Output check(String script, byte[] input, Duration limit) throws InterruptedException;

    /**
     * Starts a program that the guest can neither see nor signal. It has the network and {@code $HIDDEN}, and none of the
     * guest's files.
     *
     * @param output gets both streams, and must not block
     */
    GuestProcess spawnService(List<String> arguments, Consumer<byte[]> output) throws InterruptedException;
}
