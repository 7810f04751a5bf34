package dev.shakedown.runtime.session;

import dev.shakedown.engine.solver.ToolArguments;
import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.runtime.CommandShell;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.StoppedCommands;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import java.util.List;
import java.util.Map;

/** The tool that runs a model's commands in a lasting shell. */
public record ShellTool(CommandShell shell, Duration commandTimeout) implements ToolDispatcher.Action {
    public static final String NAME = "shell";

    private static final String DESCRIPTION = JarResources.text(ShellTool.class, "shell-tool.txt");

    /** @param description in which {@code {{timeout}}} is filled */
    public Tool definition(String description) {
        return ToolDispatcher.withStrings(
                NAME,
                Placeholders.fill(description, Map.of("timeout", Durations.format(commandTimeout))),
                List.of("command"));
    }

    /** @param place as in {@link GuestEnvironment#description} */
    public static String description(String place) {
        return Placeholders.fill(DESCRIPTION, Map.of("place", place));
    }

    /** A command that was stopped at a limit is an error that the model can act on, with its output so far. */
    @Override
    public String run(ToolArguments arguments) throws InterruptedException {
        String command = arguments.nonBlank("command", "a string that holds the script to run");
        try {
            MachineSession.Output output = shell.run(command, commandTimeout);
            return ToolDispatcher.commandResult(output.exitCode(), output.stdout());
        } catch (TrialFault fault) {
            if (fault.failure().blame() != Blame.MODEL || fault.output() == null) {
                throw fault;
            }
            throw new ToolError("stopped: " + StoppedCommands.describe(fault));
        }
    }
}
