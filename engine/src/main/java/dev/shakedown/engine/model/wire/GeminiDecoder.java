package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.TokenUsage;
import tools.jackson.databind.JsonNode;

/** Reads Gemini's own API. An event has the shape of a whole response, and a stream has no last event. */
final class GeminiDecoder extends ResponseDecoder {
    private final StringBuilder text = new StringBuilder();
    private final StringBuilder thoughts = new StringBuilder();

    GeminiDecoder(PartialReply partial) {
        super(partial);
    }

    @Override
    int readEvent(JsonNode event) {
        partial.model = partial.model.isEmpty() ? LenientJson.text(event, "modelVersion") : partial.model;
        readUsage(event.path("usageMetadata"));
        if (event.path("promptFeedback").hasNonNull("blockReason")) {
            partial.finish = ModelReply.Finish.REFUSED;
        }
        JsonNode candidate = event.path("candidates").path(0);
        int added = 0;
        for (JsonNode part : candidate.path("content").path("parts")) {
            (part.path("thought").asBoolean(false) ? thoughts : text).append(LenientJson.text(part, "text"));
            JsonNode call = part.path("functionCall");
            if (call.isObject()) {
                partial.addCall(
                        LenientJson.text(call, "id"),
                        LenientJson.text(call, "name"),
                        LenientJson.arguments(call.path("args")));
            }
            added += part.toString().length();
        }
        switch (LenientJson.text(candidate, "finishReason")) {
            case "" -> {}
            case "MAX_TOKENS" -> partial.finish = ModelReply.Finish.TRUNCATED;
            case "SAFETY", "RECITATION", "BLOCKLIST", "PROHIBITED_CONTENT", "SPII" ->
                partial.finish = ModelReply.Finish.REFUSED;
            default -> partial.finish = ModelReply.Finish.COMPLETE;
        }
        return added;
    }

    @Override
    void readBody(JsonNode body) {
        readEvent(body);
    }

    /** Counts are cumulative. Thinking is billed as output, and counted apart from it. */
    private void readUsage(JsonNode usage) {
        long input = LenientJson.count(usage, "promptTokenCount") + LenientJson.count(usage, "toolUsePromptTokenCount");
        long thinking = LenientJson.count(usage, "thoughtsTokenCount");
        if (input > 0) {
            partial.usage = new TokenUsage(
                    input,
                    LenientJson.count(usage, "candidatesTokenCount") + thinking,
                    LenientJson.count(usage, "cachedContentTokenCount"),
                    0,
                    thinking);
        }
    }

    @Override
    void assemble() {
        if (!text.isEmpty()) {
            partial.parts.addFirst(new MessagePart.Text(text.toString()));
        }
        if (!thoughts.isEmpty()) {
            partial.parts.addFirst(new MessagePart.Reasoning(thoughts.toString(), ModelProtocol.GEMINI.label(), "{}"));
        }
    }
}
