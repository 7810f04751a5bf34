package dev.shakedown.model.wire;

import dev.shakedown.core.Part;
import dev.shakedown.core.Reply;
import dev.shakedown.support.Json;
import java.util.StringJoiner;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads OpenAI Responses. A stream's last event repeats the whole response, so deltas mostly just show progress. */
final class ResponsesDecoder extends Decoder {
    private final @Nullable Integer cap;
    private final ArrayNode items = Json.MAPPER.createArrayNode();
    /** Stands in where a server sends no items. */
    private final StringBuilder streamedText = new StringBuilder();

    ResponsesDecoder(Draft draft, @Nullable Integer cap) {
        super(draft);
        this.cap = cap;
    }

    @Override
    int readEvent(JsonNode event) {
        String delta = Trees.text(event, "delta");
        switch (Trees.text(event, "type")) {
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
        draft.readOrigin(response);
        draft.readUsage(response.path("usage"), "input_tokens", "output_tokens");
        if (response.get("output") instanceof ArrayNode output && !output.isEmpty()) {
            items.removeAll().addAll(output);
        }
        // Ollama and llama.cpp call a response complete even when they stopped it at the cap.
        boolean capped = cap != null && draft.usage.outputTokens() == cap;
        switch (Trees.text(response, "status")) {
            case "" -> {}
            case "completed" -> draft.finish = capped ? Reply.Finish.TRUNCATED : Reply.Finish.COMPLETE;
            case "incomplete" ->
                draft.finish = Trees.text(response.path("incomplete_details"), "reason")
                                .equals("content_filter")
                        ? Reply.Finish.REFUSED
                        : Reply.Finish.TRUNCATED;
            default -> reject(response);
        }
    }

    @Override
    void assemble() {
        StringJoiner text = new StringJoiner("\n\n");
        StringJoiner thoughts = new StringJoiner("\n\n");
        boolean reasoned = false;
        for (JsonNode item : items) {
            switch (Trees.text(item, "type")) {
                case "message" -> text.add(readMessage(item));
                case "function_call" ->
                    ResponsesEncoder.describe(
                            (ObjectNode) item,
                            draft.addCall(
                                    Trees.text(item, "call_id"),
                                    Trees.text(item, "name"),
                                    Trees.arguments(item.path("arguments"))));
                case "reasoning" -> {
                    reasoned = true;
                    item.path(item.path("content").isEmpty() ? "summary" : "content")
                            .forEach(part -> thoughts.add(Trees.text(part, "text")));
                }
                default -> {}
            }
        }
        String answer = items.isEmpty() ? streamedText.toString() : text.toString();
        if (!answer.isEmpty()) {
            draft.parts.addFirst(new Part.Text(answer));
        }
        // A message's phase must go back with it, whether or not the model reasoned.
        if (reasoned || items.valueStream().anyMatch(item -> item.hasNonNull("phase"))) {
            draft.parts.addFirst(new Part.Reasoning(thoughts.toString(), Api.RESPONSES.label(), replayable()));
        }
    }

    /** The server takes a reasoning item back only together with the items that followed it, ids included. */
    private String replayable() {
        while (Trees.text(items.path(items.size() - 1), "type").equals("reasoning")) {
            items.remove(items.size() - 1);
        }
        return items.toString();
    }

    private String readMessage(JsonNode item) {
        StringBuilder text = new StringBuilder();
        for (JsonNode part : item.path("content")) {
            text.append(Trees.text(part, "text")).append(Trees.text(part, "refusal"));
            if (Trees.text(part, "type").equals("refusal")) {
                draft.finish = Reply.Finish.REFUSED;
            }
        }
        return text.toString();
    }
}
