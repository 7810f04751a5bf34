package dev.shakedown.runtime;

import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;
import java.time.Duration;

/** Runs a contestant's commands, one after another. */
@FunctionalInterface
public interface CommandShell {
    /**
     * Runs a command with no input. All that it prints is in {@code stdout}, in order.
     *
     * @throws TrialFault blaming the model. With {@link TrialFault#output}, the command was stopped at a limit and
     *     more may follow. Without, none can.
     */
    MachineSession.Output run(String command, Duration limit) throws InterruptedException;
}
