package dev.shakedown.engine.model.script;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import java.util.List;
import java.util.Optional;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** The scripted contestants that are always there. They show what a score means, and need no key. */
public final class ScriptedModels {
    /** Plays the reference solution. */
    public static final ScriptedContestant ORACLE = new ScriptedContestant("oracle", trial -> reference(trial.task()));

    /** Does nothing. */
    public static final ScriptedContestant NOOP = new ScriptedContestant("noop", trial -> List.of());

    /** Is right at once in 4 trials of 10, slips and then repairs in 3, and plays a wrong solution in 3. */
    public static final ScriptedContestant SLOPPY = new ScriptedContestant("sloppy", ScriptedModels::sloppy);

    public static final List<ScriptedContestant> ALL = List.of(ORACLE, SLOPPY, NOOP);

    private ScriptedModels() {}

    public static Optional<Contestant> named(String name) {
        return ALL.stream()
                .filter(model -> model.name().equals(name))
                .map(Contestant.class::cast)
                .findFirst();
    }

    private static List<Message> reference(Task task) {
        if (task.solution() == null) {
            throw new TrialFault(FailureCause.UNSUPPORTED, "the task has no reference solution to play");
        }
        return task.solution().replies();
    }

    private static List<Message> sloppy(Trial trial) {
        RandomGenerator random = trial.random("sloppy");
        List<Message> right = reference(trial.task());
        List<Solution> wrong = trial.task().wrong();
        int roll = random.nextInt(10);
        if (roll < 4 || right.isEmpty()) {
            return right;
        }
        List<MessagePart.ToolCall> calls = right.getFirst().parts(MessagePart.ToolCall.class);
        Message slip = calls.isEmpty() ? slip(right.getFirst().text()) : slip(calls.getFirst());
        if (roll < 7) {
            return Stream.concat(Stream.of(slip), right.stream()).toList();
        }
        return wrong.isEmpty()
                ? List.of(slip)
                : wrong.get(random.nextInt(wrong.size())).replies();
    }

    /** A call misspells its tool, so that it changes nothing and the reference still works after it. */
    private static Message slip(MessagePart.ToolCall call) {
        return new Message(
                Message.Speaker.ASSISTANT,
                List.of(new MessagePart.ToolCall("call_slip", call.name() + "_", call.arguments())));
    }

    /** Code loses a closing brace, and anything else its second half. */
    private static Message slip(String text) {
        int brace = text.indexOf("\n}");
        return Message.assistant(
                brace >= 0
                        ? text.substring(0, brace) + text.substring(brace + 2)
                        : text.substring(0, text.offsetByCodePoints(0, text.codePointCount(0, text.length()) / 2)));
    }
}
