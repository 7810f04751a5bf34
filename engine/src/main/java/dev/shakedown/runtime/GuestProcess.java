package dev.shakedown.runtime;

import dev.shakedown.spi.TrialFault;
import java.util.concurrent.CompletableFuture;

/** A program that runs in a {@link Guest}. No method blocks. */
public interface GuestProcess extends AutoCloseable {
    /** Queues bytes for its standard input. They are dropped if it has ended. */
    void write(byte[] input);

    /** Ends its standard input, after what is queued. */
    void endInput();

    /**
     * Its exit code, or 128 plus the signal that killed it. It comes once all that the program wrote has been passed
     * on, even if a child still holds its streams. It fails with a {@link TrialFault} if the guest is lost.
     */
    CompletableFuture<Integer> exit();

    /** Lets go of its streams. The program may run on until the guest is closed. */
    @Override
    void close();
}
