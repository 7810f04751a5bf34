package dev.shakedown.util.input;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** Reads what a model is to say, as solutions and recorded answers write it down. */
public final class ScriptedTurns {
    private ScriptedTurns() {}

    /** A text as it is, and a mapping as JSON. */
    public static String replyText(InputNode node) {
        return node.isMapping()
                ? Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(node.value())
                : node.text().orElse("");
    }

    /** Each entry is a text, or a mapping with {@code text} and {@code calls}. */
    public static List<Message> read(InputNode list) {
        if (list.list().isEmpty()) {
            list.problem("holds no reply");
        }
        List<Message> turns = new ArrayList<>();
        for (InputNode turn : list.list()) {
            List<MessagePart> parts = new ArrayList<>();
            InputNode text = turn.isMapping() ? turn.allow("text", "calls").get("text") : turn.required();
            text.text().map(MessagePart.Text::new).ifPresent(parts::add);
            for (InputNode call : turn.get("calls").list()) {
                parts.add(call(call, "call_" + (turns.size() + 1) + "_" + (parts.size() + 1)));
            }
            turns.add(new Message(Message.Speaker.ASSISTANT, parts));
        }
        return List.copyOf(turns);
    }

    private static MessagePart call(InputNode call, String id) {
        call.allow("tool", "arguments");
        Map<String, @Nullable Object> arguments = call.get("arguments").values();
        return new MessagePart.ToolCall(id, call.get("tool").required().text().orElse(""), Json.write(arguments));
    }
}
