package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelProtocol;
import java.util.ArrayList;
import java.util.List;
import java.util.stream.Collectors;
import tools.jackson.databind.JsonNode;

/** Reads from a request what it tells the model: instructions, the user's words and the results of tools. */
final class RequestMessages {
    private final List<Message> messages = new ArrayList<>();

    private RequestMessages() {}

    /** Each message has one part. */
    static List<Message> read(ModelProtocol protocol, JsonNode body) {
        RequestMessages reader = new RequestMessages();
        switch (protocol) {
            case CHAT -> body.path("messages").forEach(reader::readTurn);
            case MESSAGES -> {
                reader.readContent(Message.Speaker.SYSTEM, body.path("system"));
                body.path("messages").forEach(reader::readTurn);
            }
            case RESPONSES -> {
                reader.readContent(Message.Speaker.SYSTEM, body.path("instructions"));
                reader.addText(Message.Speaker.USER, LenientJson.text(body, "input"));
                body.path("input").forEach(reader::readTurn);
            }
            case GEMINI -> {
                reader.readContent(
                        Message.Speaker.SYSTEM, body.path("systemInstruction").path("parts"));
                body.path("contents").forEach(reader::readTurn);
            }
        }
        return reader.messages;
    }

    private void readTurn(JsonNode turn) {
        JsonNode content = turn.path(turn.has("parts") ? "parts" : "content");
        if (LenientJson.text(turn, "type").endsWith("_call_output")) {
            addResult(LenientJson.text(turn, "call_id"), text(turn.path("output")), false);
            return;
        }
        switch (LenientJson.text(turn, "role")) {
            case "system", "developer" -> readContent(Message.Speaker.SYSTEM, content);
            case "user" -> readContent(Message.Speaker.USER, content);
            case "tool" -> addResult(LenientJson.text(turn, "tool_call_id"), text(content), false);
            // Gemini takes a turn with no role for the user's.
            case "" -> readContent(Message.Speaker.USER, turn.path("parts"));
            default -> {}
        }
    }

    private void readContent(Message.Speaker speaker, JsonNode content) {
        addText(speaker, LenientJson.text(content));
        for (JsonNode part : content) {
            JsonNode function = part.path("functionResponse");
            if (LenientJson.text(part, "type").equals("tool_result")) {
                addResult(
                        LenientJson.text(part, "tool_use_id"),
                        text(part.path("content")),
                        part.path("is_error").asBoolean(false));
            } else if (function.isObject()) {
                JsonNode response = function.path("response");
                addResult(
                        LenientJson.text(function, "id"),
                        LenientJson.arguments(response.has("output") ? response.path("output") : response),
                        response.has("error"));
            } else {
                addText(speaker, textOfPart(part));
            }
        }
    }

    private void addText(Message.Speaker speaker, String text) {
        if (!text.isEmpty()) {
            messages.add(new Message(speaker, List.of(new MessagePart.Text(text))));
        }
    }

    private void addResult(String callId, String text, boolean error) {
        messages.add(new Message(Message.Speaker.TOOL, List.of(new MessagePart.ToolResult(callId, text, error))));
    }

    private static String text(JsonNode content) {
        return content.isArray()
                ? content.valueStream().map(RequestMessages::textOfPart).collect(Collectors.joining("\n"))
                : LenientJson.arguments(content);
    }

    /** A picture or a file is only named. */
    private static String textOfPart(JsonNode part) {
        return part.has("text")
                ? LenientJson.text(part, "text")
                : "[" + (part.has("type") ? LenientJson.text(part, "type") : "data") + "]";
    }
}
