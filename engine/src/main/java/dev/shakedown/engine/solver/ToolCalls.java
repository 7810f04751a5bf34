package dev.shakedown.engine.solver;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ServedTools;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolCallLog;
import dev.shakedown.spi.ToolError;
import dev.shakedown.spi.Trial;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.core.JacksonException;

/**
 * Makes a contestant's calls to tools, one at a time, and logs them for the checks.
 *
 * @param tools those of the session and of the servers that it is offered
 * @param outputLimit the characters of a result that a model is shown, and that are logged
 */
public record ToolCalls(Session session, ServedTools served, List<Tool> tools, ToolCallLog log, int outputLimit) {
    /** With all of the trial's tools. */
    public static ToolCalls of(Trial trial, Session session, int outputLimit) throws InterruptedException {
        ServedTools served = trial.servedTools(session);
        return new ToolCalls(
                session,
                served,
                Stream.concat(session.tools().stream(), served.tools().stream()).toList(),
                trial.toolCalls(),
                outputLimit);
    }

    /** For one who has a shell of its own. */
    public ToolCalls onlyServed() {
        return new ToolCalls(session, served, served.tools(), log, outputLimit);
    }

    /** Whatever is wrong with a call becomes a result that the model can act on. */
    public MessagePart.ToolResult make(MessagePart.ToolCall call) throws InterruptedException {
        try {
            String result = call(call.name(), call.arguments());
            return new MessagePart.ToolResult(
                    call.id(), result.isEmpty() ? "[empty]" : Texts.abridge(result, outputLimit), false);
        } catch (ToolError error) {
            // Not every wire format has a flag for errors.
            return new MessagePart.ToolResult(
                    call.id(), Texts.abridge("Error: " + error.getMessage(), outputLimit), true);
        }
    }

    /** @throws ToolError for whatever is wrong with the call. One that reaches no tool is not logged. */
    public String call(String name, String written) throws InterruptedException {
        List<String> names = tools.stream().map(Tool::name).toList();
        if (!names.contains(name)) {
            throw ToolDispatcher.unknown(name, names);
        }
        Map<String, Object> arguments = arguments(written);
        ToolCallLog.OpenCall logged = log.begin(name, arguments);
        try {
            String result = served.has(name) ? served.call(name, arguments) : session.call(name, arguments);
            logged.end(Texts.abridge(result, outputLimit), false);
            return result;
        } catch (ToolError | TrialFault failure) {
            logged.end(Texts.abridge(String.valueOf(failure.getMessage()), outputLimit), true);
            throw failure;
        }
    }

    /** @throws ToolError unless the text is blank or one JSON object */
    public static Map<String, Object> arguments(String written) {
        try {
            return written.isBlank() ? Map.of() : requireNonNullElse(Json.readObject(written), Map.of());
        } catch (JacksonException e) {
            throw new ToolError("the arguments must be one JSON object, and these are not: " + written);
        }
    }
}
