package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Gathers the reasoning of Chat Completions, which each server spells in its own way and wants back as it was. */
final class ChatReasoning {
    /** The field of the kept JSON that maps a tool call's id to Gemini's signature for it. */
    static final String SIGNATURES = "tool_call_signatures";

    private static final String DETAILS = "reasoning_details";
    private static final List<String> TEXT_FIELDS = List.of("reasoning_content", "reasoning");
    private static final Map<String, String> JOINED_FIELDS =
            Map.of("reasoning.text", "text", "reasoning.summary", "summary");

    private record Detail(ObjectNode entry, String field, StringBuilder text) {}

    private final Map<String, StringBuilder> texts = new LinkedHashMap<>();
    private final Map<String, JsonNode> signatures = new LinkedHashMap<>();
    /** Null and empty differ: an empty list that came must go back. */
    private @Nullable List<Detail> details;

    /** @return about how many characters were added */
    int read(JsonNode message, boolean streamed) {
        int added = 0;
        for (String field : TEXT_FIELDS) {
            if (message.path(field).isString()) {
                String text = LenientJson.text(message, field);
                texts.computeIfAbsent(field, absent -> new StringBuilder()).append(text);
                added += text.length();
            }
        }
        if (message.path(DETAILS).isArray()) {
            details = details == null ? new ArrayList<>() : details;
            for (JsonNode fragment : message.get(DETAILS)) {
                added += fragment instanceof ObjectNode entry ? add(details, entry, streamed) : 0;
            }
        }
        return added;
    }

    /** Fragments of one text are joined, and its signature may come alone, after the answer has begun. */
    private static int add(List<Detail> details, ObjectNode entry, boolean streamed) {
        String field = JOINED_FIELDS.getOrDefault(LenientJson.text(entry, "type"), "");
        String text = LenientJson.text(entry, field);
        Detail last = details.isEmpty() ? null : details.getLast();
        if (!streamed
                || last == null
                || field.isEmpty()
                || !field.equals(last.field())
                || !entry.path("index").equals(last.entry().path("index"))) {
            details.add(new Detail(entry, field, new StringBuilder(text)));
            return entry.toString().length();
        }
        last.text().append(text);
        entry.forEachEntry((name, value) -> {
            if (!value.isNull() && LenientJson.text(last.entry(), name).isEmpty()) {
                last.entry().set(name, value);
            }
        });
        return text.length();
    }

    void sign(String callId, JsonNode signature) {
        signatures.put(callId, signature);
    }

    Optional<MessagePart> toPart() {
        if (texts.isEmpty() && signatures.isEmpty() && details == null) {
            return Optional.empty();
        }
        ObjectNode kept = Json.MAPPER.createObjectNode();
        texts.forEach((field, text) -> kept.put(field, text.toString()));
        String readable = texts.values().stream()
                .map(StringBuilder::toString)
                .max(Comparator.comparingInt(String::length))
                .orElse("");
        if (details != null) {
            ArrayNode entries = kept.putArray(DETAILS);
            for (Detail detail : details) {
                entries.add(
                        detail.text().isEmpty()
                                ? detail.entry()
                                : detail.entry()
                                        .put(detail.field(), detail.text().toString()));
            }
            if (readable.isEmpty()) {
                readable = details.stream().map(Detail::text).collect(Collectors.joining());
            }
        }
        if (!signatures.isEmpty()) {
            kept.putObject(SIGNATURES).setAll(signatures);
        }
        return Optional.of(new MessagePart.Reasoning(readable, WireFormat.CHAT.label(), kept.toString()));
    }
}
