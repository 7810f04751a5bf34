package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.ModelReply;
import dev.shakedown.util.Json;
import tools.jackson.databind.JsonNode;

/** Reads Chat Completions. A whole message is read as if it were one large delta. */
final class ChatDecoder extends ResponseDecoder {
    private final StringBuilder text = new StringBuilder();
    private final ChatReasoning reasoning = new ChatReasoning();
    private final ChatCalls calls = new ChatCalls();
    private boolean refused;

    ChatDecoder(PartialReply partial) {
        super(partial);
    }

    @Override
    int readEvent(JsonNode event) {
        return read(event, true);
    }

    @Override
    void readBody(JsonNode body) {
        read(body, false);
    }

    private int read(JsonNode reply, boolean streamed) {
        partial.readOrigin(reply);
        if (reply.path("usage").isObject()) {
            partial.readUsage(reply.get("usage"), "prompt_tokens", "completion_tokens");
        }
        JsonNode choice = reply.path("choices").path(0);
        if (isError(choice)) {
            reject(choice);
            return 0;
        }
        JsonNode message = choice.path(choice.hasNonNull("delta") && streamed ? "delta" : "message");
        int before = text.length();
        int added = readContent(message.path("content"))
                + reasoning.read(message, streamed)
                + calls.read(message.path("tool_calls"), streamed);
        String refusal = LenientJson.text(message, "refusal");
        refused |= !refusal.isEmpty();
        text.append(refusal);
        readFinish(LenientJson.text(choice, "finish_reason"));
        return added + text.length() - before;
    }

    /** @return the length of any thinking among the content's parts */
    private int readContent(JsonNode content) {
        text.append(LenientJson.text(content));
        int thought = 0;
        for (JsonNode part : content) {
            if (part.has("thinking")) {
                thought += part.get("thinking").toString().length();
            } else {
                text.append(LenientJson.text(part, "text"));
            }
        }
        return thought;
    }

    private void readFinish(String reason) {
        switch (reason) {
            case "" -> {}
            case "length", "max_tokens", "model_length" -> partial.finish = ModelReply.Finish.TRUNCATED;
            case "content_filter", "refusal" -> partial.finish = ModelReply.Finish.REFUSED;
            case "error", "insufficient_system_resource", "aborted", "abort" ->
                reject(Json.MAPPER.createObjectNode().put("message", "the reply ended with the reason " + reason));
            default -> partial.finish = ModelReply.Finish.COMPLETE;
        }
    }

    @Override
    void assemble() {
        partial.addText(text.toString());
        calls.addTo(partial, reasoning);
        reasoning.toPart().ifPresent(partial.parts::addFirst);
        if (refused) {
            partial.finish = ModelReply.Finish.REFUSED;
        }
    }
}
