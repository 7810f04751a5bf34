package dev.shakedown.runtime.session;

import dev.shakedown.runtime.CommandContext;
import dev.shakedown.runtime.CommandShell;
import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.ScriptVariables;
import dev.shakedown.util.StoppedCommands;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.Map;

/**
 * Makes what a trial finds in its guest. The contestant has had no turn yet, so nothing that fails here is its fault.
 *
 * @param variables the trial's, which fill the placeholders of files and scripts
 */
public record GuestFixture(Guest guest, Map<String, Object> variables) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final int LONGEST_OUTPUT = 600;

    /** Lays files over the working folder. */
    public void write(FileTree files) throws InterruptedException {
        if (!files.isEmpty()) {
            guest.copyIn(guest.workFolder(), Placeholders.fill(files, variables));
        }
    }

    /**
     * Runs a script under {@code set -e}, with each variable as {@code $VAR_name}.
     *
     * @param name what an error calls the script
     */
    public void setUp(String script, String name) throws InterruptedException {
        setUp(script, name, Map.of());
    }

    /** As {@link #setUp(String, String)}, with the hidden files at {@code $HIDDEN}. */
    void setUp(String script, String name, HiddenFolder hidden) throws InterruptedException {
        try {
            hidden.lend(guest, script, more -> setUp(script, name, more));
        } catch (TrialFault fault) {
            throw blamingTheTask(fault);
        }
    }

    private void setUp(String script, String name, Map<String, String> more) throws InterruptedException {
        Map<String, String> exported = ScriptVariables.environment(variables);
        exported.putAll(more);
        MachineSession.Output output;
        try {
            output = guest.shielded()
                    .runScript(
                            "set -e; " + Placeholders.fill(script, variables),
                            CommandContext.DEFAULT.with(exported),
                            new byte[0],
                            TIME_LIMIT);
        } catch (TrialFault fault) {
            throw blamingTheTask(fault);
        }
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    name + " exited with " + output.exitCode() + ": "
                            + Texts.abridge((output.stdout() + output.stderr()).strip(), LONGEST_OUTPUT));
        }
    }

    /** Does what the solution does. As for a model, a command's exit code ends nothing. */
    public void play(Solution solution, CommandShell shell) throws InterruptedException {
        write(solution.files());
        try {
            for (Message reply : solution.replies()) {
                for (MessagePart.ToolCall call : reply.parts(MessagePart.ToolCall.class)) {
                    if (call.name().equals(ShellTool.NAME)
                            && Json.readObject(call.arguments()).get("command") instanceof String command) {
                        shell.run(Placeholders.fill(command, variables), TIME_LIMIT);
                    }
                }
            }
        } catch (TrialFault fault) {
            throw blamingTheTask(fault);
        }
    }

    /** For a fault from before the contestant's first turn. */
    public static TrialFault blamingTheTask(TrialFault fault) {
        return fault.failure().blame() == Blame.MODEL
                ? new TrialFault(
                        FailureCause.BROKEN_FIXTURE, "while the task was set up, " + StoppedCommands.describe(fault))
                : fault;
    }
}
