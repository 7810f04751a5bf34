package dev.shakedown.runtime.bubblewrap;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;

/**
 * What one command may use, with all its children. Sizes are in bytes.
 *
 * @param processes counts threads too
 * @param disk covers the trial's whole scratch folder
 * @param output for each of standard output and standard error
 */
public record CommandLimits(long memory, int processes, long disk, int output) {
    public static final int MIB = 1 << 20;
    public static final CommandLimits DEFAULT = new CommandLimits(1024L * MIB, 256, 256L * MIB, 8 * MIB);
    static final CommandLimits ROOMY = new CommandLimits(2048L * MIB, 512, 4096L * MIB, 8 * MIB);

    TrialFault memoryPassed() {
        return passed(memory / MIB + " MiB of memory");
    }

    TrialFault processesPassed() {
        return passed(processes + " processes and threads");
    }

    TrialFault diskPassed() {
        return passed(disk / MIB + " MiB of disk");
    }

    TrialFault outputPassed() {
        return passed(output / MIB + " MiB of output");
    }

    private static TrialFault passed(String cap) {
        return new TrialFault(FailureCause.RESOURCE_LIMIT, "a command passed its cap of " + cap);
    }
}
