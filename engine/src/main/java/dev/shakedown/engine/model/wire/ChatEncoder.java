package dev.shakedown.engine.model.wire;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.Tool;
import dev.shakedown.util.Json;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes a Chat Completions request. */
final class ChatEncoder {
    private ChatEncoder() {}

    static void write(ObjectNode body, ModelRequest request, ModelParameters params, boolean stream, String capField) {
        ArrayNode turns = body.putArray("messages");
        ConversationHistory.system(request, params)
                .ifPresent(text -> turns.addObject().put("role", "system").put("content", text));
        for (Message message : request.messages()) {
            switch (message.speaker()) {
                case SYSTEM -> {}
                case ASSISTANT -> assistant(turns.addObject(), message);
                case USER, TOOL -> user(turns, message);
            }
        }
        for (Tool tool : request.tools()) {
            ObjectNode entry = body.withArrayProperty("tools").addObject().put("type", "function");
            ConversationHistory.describe(entry.putObject("function"), tool, "parameters");
        }
        LenientJson.putIfSet(body, capField, params.maxTokens());
        LenientJson.putIfSet(body, "seed", params.seed());
        LenientJson.putIfSet(body, "reasoning_effort", params.reasoningEffort());
        if (stream) {
            body.putObject("stream_options").put("include_usage", true);
        }
    }

    private static void user(ArrayNode turns, Message message) {
        for (MessagePart part : message.parts()) {
            if (part instanceof MessagePart.ToolResult result) {
                turns.addObject()
                        .put("role", "tool")
                        .put("tool_call_id", result.callId())
                        .put("content", result.text());
            }
        }
        ConversationHistory.addUser(
                turns,
                message,
                "text",
                (block, image) -> block.put("type", "image_url")
                        .putObject("image_url")
                        .put("url", ConversationHistory.dataUrl(image)));
    }

    private static void assistant(ObjectNode turn, Message message) {
        List<MessagePart.ToolCall> calls = message.parts(MessagePart.ToolCall.class);
        String text = message.text();
        turn.put("role", "assistant").put("content", text.isEmpty() && !calls.isEmpty() ? null : text);
        for (JsonNode kept : ConversationHistory.reasoning(message, WireFormat.CHAT)) {
            LenientJson.merge(turn, kept);
        }
        JsonNode signatures = requireNonNullElse(turn.remove(ChatReasoning.SIGNATURES), Json.MAPPER.missingNode());
        for (MessagePart.ToolCall call : calls) {
            ObjectNode entry = turn.withArrayProperty("tool_calls").addObject();
            entry.put("id", call.id())
                    .put("type", "function")
                    .putObject("function")
                    .put("name", ConversationHistory.name(call.name()))
                    .put("arguments", ConversationHistory.arguments(call.arguments()));
            if (signatures.has(call.id())) {
                entry.set("extra_content", signatures.get(call.id()));
            }
        }
    }
}
