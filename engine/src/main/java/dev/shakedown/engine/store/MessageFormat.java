package dev.shakedown.engine.store;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.util.Texts;
import io.vertx.core.buffer.Buffer;
import java.math.BigDecimal;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;

/** How messages and replies are stored. Old rows must always open, so fields are only ever added. */
final class MessageFormat {
    private MessageFormat() {}

    static Buffer write(ModelReply reply, @Nullable String replayKey) {
        return JsonDocuments.write(json -> {
            json.writeStartObject();
            writeFields(json, reply.message(), reply);
            if (replayKey != null) {
                json.writeStringProperty("replay_key", replayKey);
            }
            json.writeEndObject();
        });
    }

    static void writeFields(JsonGenerator json, Message message, @Nullable ModelReply reply) {
        json.writeStringProperty("speaker", Texts.label(message.speaker()));
        json.writeArrayPropertyStart("parts");
        message.parts().forEach(part -> write(json, part));
        json.writeEndArray();
        if (reply == null) {
            return;
        }
        TokenUsage usage = reply.usage();
        json.writeStringProperty("finish", Texts.label(reply.finish()));
        json.writeName("tokens");
        json.writeArray(
                new long[] {
                    usage.inputTokens(),
                    usage.outputTokens(),
                    usage.cacheReadTokens(),
                    usage.cacheWriteTokens(),
                    usage.reasoningTokens()
                },
                0,
                5);
        if (reply.cost() != null) {
            json.writeStringProperty("cost", reply.cost().toPlainString());
        }
        json.writeNumberProperty("micros", reply.latency().toNanos() / 1_000);
        json.writeStringProperty("served_by", reply.servedBy());
    }

    static @Nullable String replayKey(JsonNode reply) {
        return reply.path("replay_key").stringValue(null);
    }

    static Message message(JsonNode node) {
        return new Message(
                Texts.constant(Message.Speaker.class, text(node, "speaker")),
                node.path("parts").valueStream().map(MessageFormat::part).toList());
    }

    static boolean isReply(JsonNode node) {
        return node.has("finish");
    }

    static ModelReply reply(JsonNode node) {
        long[] tokens =
                node.path("tokens").valueStream().mapToLong(JsonNode::asLong).toArray();
        return new ModelReply(
                message(node),
                Texts.constant(ModelReply.Finish.class, text(node, "finish")),
                new TokenUsage(tokens[0], tokens[1], tokens[2], tokens[3], tokens[4]),
                node.has("cost") ? new BigDecimal(text(node, "cost")) : null,
                Duration.ofNanos(node.path("micros").asLong() * 1_000),
                text(node, "served_by"));
    }

    private static void write(JsonGenerator json, MessagePart part) {
        json.writeStartObject();
        switch (part) {
            case MessagePart.Text text -> strings(json, "type", "text", "text", text.text());
            case MessagePart.Image image ->
                strings(json, "type", "image", "media_type", image.mediaType(), "base64", image.base64());
            case MessagePart.ToolCall call ->
                strings(json, "type", "tool_call", "id", call.id(), "name", call.name(), "arguments", call.arguments());
            case MessagePart.ToolResult result -> {
                strings(json, "type", "tool_result", "id", result.callId(), "text", result.text());
                json.writeBooleanProperty("error", result.error());
            }
            case MessagePart.Reasoning reasoning ->
                strings(
                        json,
                        "type",
                        "reasoning",
                        "text",
                        reasoning.text(),
                        "format",
                        reasoning.format(),
                        "opaque",
                        reasoning.opaque());
        }
        json.writeEndObject();
    }

    private static MessagePart part(JsonNode node) {
        return switch (text(node, "type")) {
            case "text" -> new MessagePart.Text(text(node, "text"));
            case "image" -> new MessagePart.Image(text(node, "media_type"), text(node, "base64"));
            case "tool_call" -> new MessagePart.ToolCall(text(node, "id"), text(node, "name"), text(node, "arguments"));
            case "tool_result" ->
                new MessagePart.ToolResult(
                        text(node, "id"), text(node, "text"), node.path("error").asBoolean());
            case "reasoning" ->
                new MessagePart.Reasoning(text(node, "text"), text(node, "format"), text(node, "opaque"));
            default -> throw new IllegalStateException("unknown stored part " + node.path("type"));
        };
    }

    private static void strings(JsonGenerator json, String... namesAndValues) {
        for (int i = 0; i < namesAndValues.length; i += 2) {
            json.writeStringProperty(namesAndValues[i], namesAndValues[i + 1]);
        }
    }

    private static String text(JsonNode node, String name) {
        return node.path(name).asString("");
    }
}
