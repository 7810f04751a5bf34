package dev.shakedown.util;

import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.TrialFault;

/** Words the end of a command that passed a limit. */
public final class StoppedCommands {
    private static final int MOST_SHOWN = 8_000;

    private StoppedCommands() {}

    /** The fault's reason, and what the command had printed by then. */
    public static String describe(TrialFault fault) {
        MachineSession.Output output = fault.output();
        String printed = output == null ? "" : (output.stdout() + output.stderr()).stripTrailing();
        return fault.failure().reason()
                + (printed.isEmpty() ? "" : "; it printed:\n" + Texts.abridge(printed, MOST_SHOWN));
    }
}
