package dev.shakedown.benchmarks.shell;

import dev.shakedown.runtime.CommandShell;
import dev.shakedown.runtime.bubblewrap.SandboxGuest;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import java.time.Duration;

/** Gives each command a fresh sandbox over the guest's files, for a trial without {@link Trial#hasLastingShell}. */
record SeparateCommands(SandboxGuest guest) implements CommandShell {
    /** It is part of stored requests, so it must not change. */
    static final String DESCRIPTION = JarResources.text(SeparateCommands.class, "separate-commands-tool.txt");

    @Override
    public MachineSession.Output run(String command, Duration limit) throws InterruptedException {
        guest.endProcesses();
        try {
            // On the first line, so that the shell's line numbers stay right.
            MachineSession.Output output = runScript("exec 2>&1; " + command, limit);
            return new MachineSession.Output(output.exitCode(), output.stdout() + output.stderr(), "");
        } catch (TrialFault fault) {
            if (fault.failure().blame() == Blame.MODEL) {
                requireRoom();
            }
            throw fault;
        }
    }

    /** The other caps end with the command. A disk that is still too full fails an empty one too. */
    private void requireRoom() throws InterruptedException {
        try {
            runScript(":", Duration.ofMinutes(1));
        } catch (TrialFault fault) {
            throw new TrialFault(fault.failure());
        }
    }

    private MachineSession.Output runScript(String script, Duration limit) throws InterruptedException {
        ScratchFolder scratch = guest.scratch();
        return scratch.runScript(scratch.folder("work"), script, "", limit);
    }
}
