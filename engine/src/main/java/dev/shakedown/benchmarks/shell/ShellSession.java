package dev.shakedown.benchmarks.shell;

import dev.shakedown.engine.solver.ToolArguments;
import dev.shakedown.engine.solver.ToolDispatcher;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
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
import java.util.Optional;

/** A trial's open folder, for checks and for a model's one tool. */
record ShellSession(ScratchFolder scratch, SandboxFolder work, Duration commandTimeout) implements MachineSession {
    static final String TOOL = "shell";

    private static final String DESCRIPTION = JarResources.text(ShellSession.class, "shell-tool.txt");

    @Override
    public List<Tool> tools() {
        return dispatcher().tools();
    }

    @Override
    public String call(String tool, Map<String, Object> arguments) throws InterruptedException {
        return dispatcher().call(tool, arguments);
    }

    private ToolDispatcher dispatcher() {
        String description = Placeholders.fill(DESCRIPTION, Map.of("timeout", Durations.format(commandTimeout)));
        return new ToolDispatcher().add(ToolDispatcher.withStrings(TOOL, description, "command"), this::shell);
    }

    private String shell(ToolArguments arguments) throws InterruptedException {
        String command = arguments.nonBlank("command", "a string that holds the script to run");
        try {
            // On the first line, so that the shell's line numbers stay right.
            Output output = run("exec 2>&1; " + command, "", commandTimeout);
            return ToolDispatcher.commandResult(output.exitCode(), output.stdout() + output.stderr());
        } catch (TrialFault fault) {
            if (fault.failure().blame() != Blame.MODEL) {
                throw fault;
            }
            // The other caps end with the command. A disk that is still too full fails this too, and ends the trial.
            run(":", "", Duration.ofMinutes(1));
            throw new ToolError("stopped: " + StoppedCommands.describe(fault));
        }
    }

    @Override
    public Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        return scratch.runScript(work, script, input, timeLimit);
    }

    @Override
    public boolean hasFixedPrograms() {
        return true;
    }

    @Override
    public Optional<byte[]> read(String path) {
        return work.read(path);
    }

    @Override
    public Map<String, Object> observe() {
        return Map.of();
    }

    @Override
    public void close() {
        scratch.close();
    }
}
