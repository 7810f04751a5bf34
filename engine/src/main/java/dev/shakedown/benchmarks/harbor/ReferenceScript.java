package dev.shakedown.benchmarks.harbor;

import dev.shakedown.runtime.session.ShellTool;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Solution;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A task's {@code solve.sh} as a model would run it. Its files must never be in reach of another contestant, so they are
 * copied in only for the one command that holds their hash.
 */
final class ReferenceScript {
    static final String FOLDER = "/solution";

    private ReferenceScript() {}

    /** Null unless every step has a script. */
    static @Nullable Solution solution(HarborTask task) {
        List<Message> replies = new ArrayList<>();
        for (HarborTask.Step step : task.steps()) {
            if (step.solution().get("solve.sh").isEmpty()) {
                return null;
            }
            replies.add(new Message(
                    Message.Speaker.ASSISTANT,
                    List.of(new MessagePart.ToolCall(
                            "call_" + replies.size(), ShellTool.NAME, Json.write(Map.of("command", command(step)))))));
            replies.add(Message.assistant("I ran solve.sh."));
        }
        return new Solution("solution", FileTree.EMPTY, replies);
    }

    static boolean isRunBy(@Nullable Object command, HarborTask.Step step) {
        return command instanceof String text
                && text.contains(FOLDER)
                && !step.solution().isEmpty()
                && text.equals(command(step));
    }

    /** The output goes to a file, since a long build would pass the cap on a command's. */
    private static String command(HarborTask.Step step) {
        return "(" + FOLDER + "/solve.sh >/logs/agent/oracle.txt 2>&1; code=$?; tail -c 15000 /logs/agent/oracle.txt;"
                + " exit $code) # " + HarborFingerprint.of(step.solution());
    }
}
