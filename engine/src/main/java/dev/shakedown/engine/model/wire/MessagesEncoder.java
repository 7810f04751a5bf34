package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.Tool;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Writes an Anthropic Messages request. */
final class MessagesEncoder {
    private MessagesEncoder() {}

    static void write(ObjectNode body, ModelRequest request, ModelParameters params) {
        ConversationHistory.system(request, params).ifPresent(text -> body.put("system", text));
        ArrayNode turns = body.putArray("messages");
        for (Message message : request.messages()) {
            if (message.speaker() != Message.Speaker.SYSTEM) {
                add(turns, message);
            }
        }
        for (Tool tool : request.tools()) {
            ConversationHistory.describe(body.withArrayProperty("tools").addObject(), tool, "input_schema");
        }
        LenientJson.putIfSet(body, "max_tokens", params.maxTokens());
        if (params.reasoningEffort() != null) {
            body.putObject("output_config").put("effort", params.reasoningEffort());
        }
    }

    /** The API refuses blank text and empty turns, and wants all results of one turn's calls in the next turn. */
    private static void add(ArrayNode turns, Message message) {
        ArrayNode blocks = turns.arrayNode();
        message.parts().forEach(part -> addBlock(blocks, part));
        if (blocks.isEmpty()) {
            return;
        }
        String role = message.speaker() == Message.Speaker.ASSISTANT ? "assistant" : "user";
        JsonNode last = turns.path(turns.size() - 1);
        if (LenientJson.text(last, "role").equals(role)) {
            ArrayNode joined = (ArrayNode) last.get("content");
            for (JsonNode block : blocks) {
                joined.insert(isResult(block) ? leadingResults(joined) : joined.size(), block);
            }
        } else {
            turns.addObject().put("role", role).set("content", blocks);
        }
    }

    private static int leadingResults(ArrayNode blocks) {
        return (int) blocks.valueStream().takeWhile(MessagesEncoder::isResult).count();
    }

    private static boolean isResult(JsonNode block) {
        return LenientJson.text(block, "type").equals("tool_result");
    }

    private static void addBlock(ArrayNode blocks, MessagePart part) {
        switch (part) {
            case MessagePart.Text text -> {
                if (!text.text().isBlank()) {
                    blocks.addObject().put("type", "text").put("text", text.text());
                }
            }
            case MessagePart.Image image ->
                blocks.addObject()
                        .put("type", "image")
                        .putObject("source")
                        .put("type", "base64")
                        .put("media_type", image.mediaType())
                        .put("data", image.base64());
            case MessagePart.ToolCall call ->
                blocks.addObject()
                        .put("type", "tool_use")
                        .put("id", call.id())
                        .put("name", ConversationHistory.name(call.name()))
                        .set("input", LenientJson.parse(ConversationHistory.arguments(call.arguments())));
            case MessagePart.ToolResult result -> {
                ObjectNode block = blocks.insertObject(leadingResults(blocks))
                        .put("type", "tool_result")
                        .put("tool_use_id", result.callId())
                        .put("content", result.text());
                if (result.error()) {
                    block.put("is_error", true);
                }
            }
            case MessagePart.Reasoning reasoning -> {
                if (reasoning.format().equals(WireFormat.MESSAGES.label())
                        && LenientJson.parse(reasoning.opaque()) instanceof ObjectNode block) {
                    blocks.add(block);
                }
            }
        }
    }
}
