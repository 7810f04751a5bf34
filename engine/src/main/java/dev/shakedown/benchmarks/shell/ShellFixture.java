package dev.shakedown.benchmarks.shell;

import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import dev.shakedown.util.StoppedCommands;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Makes what a trial finds in its folder. The model has had no turn yet, so nothing that fails here is its fault. */
record ShellFixture(ScratchFolder scratch, SandboxFolder work, Map<String, Object> variables) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final int LONGEST_OUTPUT = 600;

    /** Gives new files one fixed time, so that a listing reads the same in a resumed trial. */
    private static final String SETTLE = JarResources.text(ShellFixture.class, "settle.txt");

    void write(FileTree files) {
        work.write(Placeholders.fill(files, variables));
    }

    void setUp(String script) throws InterruptedException {
        Map<String, String> exported = new HashMap<>();
        variables.forEach((name, value) -> exported.put("VAR_" + name, value.toString()));
        MachineSession.Output output =
                run("set -e; (" + Placeholders.fill(script, variables) + "\n)\n" + SETTLE, exported);
        if (output.exitCode() != 0) {
            throw new TrialFault(
                    FailureCause.BROKEN_FIXTURE,
                    "the setup script exited with " + output.exitCode() + ": "
                            + Texts.abridge((output.stdout() + output.stderr()).strip(), LONGEST_OUTPUT));
        }
        scratch.temporary().clear();
    }

    /** Does what the solution does. As for a model, a command's exit code ends nothing. */
    void play(Solution solution) throws InterruptedException {
        write(solution.files());
        for (Message reply : solution.replies()) {
            for (MessagePart.ToolCall call : reply.parts(MessagePart.ToolCall.class)) {
                if (call.name().equals(ShellSession.TOOL)
                        && Json.readObject(call.arguments()).get("command") instanceof String command) {
                    run(Placeholders.fill(command, variables), Map.of());
                }
            }
        }
    }

    private MachineSession.Output run(String script, Map<String, String> exported) throws InterruptedException {
        try {
            return scratch.runScript(work, script, exported, "", TIME_LIMIT);
        } catch (TrialFault fault) {
            throw fault.failure().blame() == Blame.MODEL
                    ? new TrialFault(
                            FailureCause.BROKEN_FIXTURE,
                            "while the task was set up, " + StoppedCommands.describe(fault))
                    : fault;
        }
    }
}
