package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.Tool;
import java.util.List;
import java.util.Optional;
import java.util.StringJoiner;
import java.util.function.BiConsumer;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the three encoders share. A model's earlier mistakes must not make the server refuse the conversation. */
final class ConversationHistory {
    private static final Pattern NOT_IN_NAMES = Pattern.compile("[^\\w-]");
    private static final int LONGEST_NAME = 64;

    private ConversationHistory() {}

    /** All system text as one, because some servers take only one system message, and only in first place. */
    static Optional<String> system(ModelRequest request, ModelParameters params) {
        StringJoiner joined = new StringJoiner("\n\n");
        if (params.systemPrompt() != null) {
            joined.add(params.systemPrompt());
        }
        for (Message message : request.messages()) {
            if (message.speaker() == Message.Speaker.SYSTEM) {
                joined.add(message.text());
            }
        }
        return joined.length() == 0 ? Optional.empty() : Optional.of(joined.toString());
    }

    /** Byte for byte if they are a JSON object, which keeps the prompt cache warm, and otherwise empty. */
    static String arguments(String written) {
        return LenientJson.parse(written).isObject() ? written : "{}";
    }

    static String name(String written) {
        String name = written.isEmpty() ? "_" : NOT_IN_NAMES.matcher(written).replaceAll("_");
        return name.substring(0, Math.min(name.length(), LONGEST_NAME));
    }

    /** What this format asked to get back with the message. */
    static List<JsonNode> reasoning(Message message, WireFormat api) {
        return message.parts(MessagePart.Reasoning.class).stream()
                .filter(part -> part.format().equals(api.label()))
                .map(part -> LenientJson.parse(part.opaque()))
                .filter(JsonNode::isContainer)
                .toList();
    }

    static String dataUrl(MessagePart.Image image) {
        return "data:" + image.mediaType() + ";base64," + image.base64();
    }

    /**
     * Adds the message's text and images as a user's turn, if it has any. Text alone goes as a plain string, which the
     * simplest servers need.
     */
    static void addUser(
            ArrayNode turns, Message message, String textType, BiConsumer<ObjectNode, MessagePart.Image> image) {
        if (message.parts().stream().noneMatch(MessagePart.Image.class::isInstance)) {
            if (message.parts().stream().anyMatch(MessagePart.Text.class::isInstance)) {
                turns.addObject().put("role", "user").put("content", message.text());
            }
            return;
        }
        ArrayNode content = turns.addObject().put("role", "user").putArray("content");
        for (MessagePart part : message.parts()) {
            if (part instanceof MessagePart.Text text) {
                content.addObject().put("type", textType).put("text", text.text());
            } else if (part instanceof MessagePart.Image picture) {
                image.accept(content.addObject(), picture);
            }
        }
    }

    static ObjectNode describe(ObjectNode target, Tool tool, String schemaField) {
        return target.put("name", tool.name())
                .put("description", tool.description())
                .putPOJO(schemaField, tool.parameters());
    }
}
