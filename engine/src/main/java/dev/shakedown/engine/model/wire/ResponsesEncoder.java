package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.Tool;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes an OpenAI Responses request. Each one carries the whole conversation. */
final class ResponsesEncoder {
    private ResponsesEncoder() {}

    static void write(ObjectNode body, ModelRequest request, ModelParameters params) {
        ConversationHistory.system(request, params).ifPresent(text -> body.put("instructions", text));
        ArrayNode items = body.putArray("input");
        for (Message message : request.messages()) {
            switch (message.speaker()) {
                case SYSTEM -> {}
                case ASSISTANT -> assistant(items, message);
                case USER, TOOL -> user(items, message);
            }
        }
        for (Tool tool : request.tools()) {
            // Left to itself this API makes schemas strict, and the model would meet other tools than elsewhere.
            ObjectNode entry = body.withArrayProperty("tools").addObject().put("type", "function");
            ConversationHistory.describe(entry, tool, "parameters").put("strict", false);
        }
        LenientJson.putIfSet(body, "max_output_tokens", params.maxTokens());
        if (params.reasoningEffort() != null) {
            body.putObject("reasoning").put("effort", params.reasoningEffort());
        }
    }

    private static void user(ArrayNode items, Message message) {
        for (MessagePart.ToolResult result : message.parts(MessagePart.ToolResult.class)) {
            items.addObject()
                    .put("type", "function_call_output")
                    .put("call_id", result.callId())
                    .put("output", result.text());
        }
        ConversationHistory.addUser(
                items,
                message,
                "input_text",
                (block, image) ->
                        block.put("type", "input_image").put("image_url", ConversationHistory.dataUrl(image)));
    }

    private static void assistant(ArrayNode items, Message message) {
        List<JsonNode> kept = ConversationHistory.reasoning(message, WireFormat.RESPONSES);
        if (!kept.isEmpty()) {
            kept.forEach(output -> output.forEach(items::add));
            return;
        }
        if (!message.text().isEmpty()) {
            items.addObject()
                    .put("type", "message")
                    .put("role", "assistant")
                    .putArray("content")
                    .addObject()
                    .put("type", "output_text")
                    .put("text", message.text());
        }
        for (MessagePart.ToolCall call : message.parts(MessagePart.ToolCall.class)) {
            describe(items.addObject().put("type", "function_call"), call);
        }
    }

    static void describe(ObjectNode item, MessagePart.ToolCall call) {
        item.put("call_id", call.id())
                .put("name", ConversationHistory.name(call.name()))
                .put("arguments", ConversationHistory.arguments(call.arguments()));
    }
}
