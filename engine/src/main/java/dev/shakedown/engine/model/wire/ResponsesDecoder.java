package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.util.Json;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads OpenAI Responses. A stream's last event repeats the whole response, so deltas mostly just show progress. */
final class ResponsesDecoder extends ResponseDecoder {
    private final @Nullable Integer cap;
    private final ArrayNode items = Json.MAPPER.createArrayNode();
    /** Stands in where a server sends no items. */
    private final StringBuilder streamedText = new StringBuilder();

    ResponsesDecoder(PartialReply partial, @Nullable Integer cap) {
        super(partial);
        this.cap = cap;
    }

    @Override
    int readEvent(JsonNode event) {
        String delta = LenientJson.text(event, "delta");
        switch (LenientJson.text(event, "type")) {
            case "response.output_text.delta" -> streamedText.append(delta);
            case "response.output_item.added" -> {
                return 1;
            }
            case "response.output_item.done" -> {
                items.add(event.path("item"));
                return event.path("item").toString().length();
            }
            case "response.failed" -> reject(event.path("response"));
            case "response.completed", "response.incomplete" -> {
                readBody(event.path("response"));
                end();
            }
            default -> {}
        }
        return delta.length();
    }

    @Override
    void readBody(JsonNode response) {
        partial.readOrigin(response);
        partial.readUsage(response.path("usage"), "input_tokens", "output_tokens");
        if (response.get("output") instanceof ArrayNode output && !output.isEmpty()) {
            items.removeAll().addAll(output);
        }
        // Ollama and llama.cpp call a response complete even when they stopped it at the cap.
        boolean capped = cap != null && partial.usage.outputTokens() == cap;
        switch (LenientJson.text(response, "status")) {
            case "" -> {}
            case "completed" -> partial.finish = capped ? ModelReply.Finish.TRUNCATED : ModelReply.Finish.COMPLETE;
            case "incomplete" ->
                partial.finish = LenientJson.text(response.path("incomplete_details"), "reason")
                                .equals("content_filter")
                        ? ModelReply.Finish.REFUSED
                        : ModelReply.Finish.TRUNCATED;
            default -> reject(response);
        }
    }

    @Override
    void assemble() {
        StringJoiner text = new StringJoiner("\n\n");
        StringJoiner thoughts = new StringJoiner("\n\n");
        boolean reasoned = false;
        for (JsonNode item : items) {
            switch (LenientJson.text(item, "type")) {
                case "message" -> text.add(readMessage(item));
                case "function_call" ->
                    ResponsesEncoder.describe(
                            (ObjectNode) item,
                            partial.addCall(
                                    LenientJson.text(item, "call_id"),
                                    LenientJson.text(item, "name"),
                                    LenientJson.arguments(item.path("arguments"))));
                case "custom_tool_call" ->
                    partial.addCall(
                            LenientJson.text(item, "call_id"),
                            LenientJson.text(item, "name"),
                            LenientJson.text(item, "input"));
                case "reasoning" -> {
                    reasoned = true;
                    item.path(item.path("content").isEmpty() ? "summary" : "content")
                            .forEach(part -> thoughts.add(LenientJson.text(part, "text")));
                }
                default -> {}
            }
        }
        String answer = items.isEmpty() ? streamedText.toString() : text.toString();
        if (!answer.isEmpty()) {
            partial.parts.addFirst(new MessagePart.Text(answer));
        }
        // A message's phase must go back with it, whether or not the model reasoned.
        if (reasoned || items.valueStream().anyMatch(item -> item.hasNonNull("phase"))) {
            partial.parts.addFirst(
                    new MessagePart.Reasoning(thoughts.toString(), WireFormat.RESPONSES.label(), replayable()));
        }
    }

    /** The server takes a reasoning item back only together with the items that followed it, ids included. */
    private String replayable() {
        while (LenientJson.text(items.path(items.size() - 1), "type").equals("reasoning")) {
            items.remove(items.size() - 1);
        }
        return items.toString();
    }

    private String readMessage(JsonNode item) {
        StringBuilder text = new StringBuilder();
        for (JsonNode part : item.path("content")) {
            text.append(LenientJson.text(part, "text")).append(LenientJson.text(part, "refusal"));
            if (LenientJson.text(part, "type").equals("refusal")) {
                partial.finish = ModelReply.Finish.REFUSED;
            }
        }
        return text.toString();
    }
}
