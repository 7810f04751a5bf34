package dev.shakedown.engine.solver;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Tool;
import dev.shakedown.spi.ToolError;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;

/** Makes a model's calls in a session. Whatever is wrong with a call becomes a result that the model can act on. */
public record ToolCalls(Session session, List<Tool> tools, int outputLimit) {

    MessagePart.ToolResult make(MessagePart.ToolCall call) throws InterruptedException {
        try {
            String result = call(session, tools, call.name(), call.arguments());
            return new MessagePart.ToolResult(
                    call.id(), result.isEmpty() ? "[empty]" : Texts.abridge(result, outputLimit), false);
        } catch (ToolError error) {
            // Not every wire format has a flag for errors.
            return new MessagePart.ToolResult(
                    call.id(), Texts.abridge("Error: " + error.getMessage(), outputLimit), true);
        }
    }

    /** @throws ToolError for whatever is wrong with the call */
    public static String call(Session session, List<Tool> tools, String name, String arguments)
            throws InterruptedException {
        return session.call(known(tools, name), arguments(arguments));
    }

    private static String known(List<Tool> tools, String name) {
        List<String> names = tools.stream().map(Tool::name).toList();
        if (!names.contains(name)) {
            throw ToolDispatcher.unknown(name, names);
        }
        return name;
    }

    private static Map<String, Object> arguments(String written) {
        try {
            return written.isBlank() ? Map.of() : requireNonNullElse(Json.readObject(written), Map.of());
        } catch (JacksonException e) {
            throw new ToolError("the arguments must be one JSON object, and these are not: " + written);
        }
    }
}
