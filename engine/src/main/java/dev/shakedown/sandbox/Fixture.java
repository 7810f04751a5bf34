package dev.shakedown.sandbox;

import dev.shakedown.core.Blame;
import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.core.FileTree;
import dev.shakedown.core.Machine;
import dev.shakedown.core.Message;
import dev.shakedown.core.Part;
import dev.shakedown.core.Placeholders;
import dev.shakedown.core.Solution;
import dev.shakedown.support.Json;
import dev.shakedown.support.Resources;
import dev.shakedown.support.StoppedCommands;
import dev.shakedown.support.Texts;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;

/** Makes what a trial finds in its folder. The model has had no turn yet, so nothing that fails here is its fault. */
record Fixture(Scratch scratch, Folder work, Map<String, Object> variables) {
    private static final Duration TIME_LIMIT = Duration.ofMinutes(5);
    private static final int LONGEST_OUTPUT = 600;

    /** Gives new files one fixed time, so that a listing reads the same in a resumed trial. */
    private static final String SETTLE = Resources.text(Fixture.class, "settle.txt");

    void write(FileTree files) {
        work.write(Placeholders.fill(files, variables));
    }

    void setUp(String script) throws InterruptedException {
        Map<String, String> exported = new HashMap<>();
        variables.forEach((name, value) -> exported.put("VAR_" + name, value.toString()));
        Machine.Output output = run("set -e; (" + Placeholders.fill(script, variables) + "\n)\n" + SETTLE, exported);
        if (output.exitCode() != 0) {
            throw new Fault(
                    Cause.BROKEN_FIXTURE,
                    "the setup script exited with " + output.exitCode() + ": "
                            + Texts.abridge((output.stdout() + output.stderr()).strip(), LONGEST_OUTPUT));
        }
        scratch.temporary().clear();
    }

    /** Does what the solution does. As for a model, a command's exit code ends nothing. */
    void play(Solution solution) throws InterruptedException {
        write(solution.files());
        for (Message reply : solution.replies()) {
            for (Part.ToolCall call : reply.parts(Part.ToolCall.class)) {
                if (call.name().equals(Shell.TOOL)
                        && Json.readObject(call.arguments()).get("command") instanceof String command) {
                    run(Placeholders.fill(command, variables), Map.of());
                }
            }
        }
    }

    private Machine.Output run(String script, Map<String, String> exported) throws InterruptedException {
        try {
            return scratch.runScript(work, script, exported, "", TIME_LIMIT);
        } catch (Fault fault) {
            throw fault.failure().blame() == Blame.MODEL
                    ? new Fault(Cause.BROKEN_FIXTURE, "while the task was set up, " + StoppedCommands.describe(fault))
                    : fault;
        }
    }
}
