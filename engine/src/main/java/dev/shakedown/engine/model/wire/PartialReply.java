package dev.shakedown.engine.model.wire;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.TokenUsage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A reply as far as it has been read. */
final class PartialReply {
    final List<MessagePart> parts = new ArrayList<>();
    ModelReply.@Nullable Finish finish;
    TokenUsage usage = TokenUsage.NONE;
    long hourWriteTokens;
    double audioSeconds;
    String model = "";
    String host = "";
    String fingerprint = "";

    private final int turn;
    private final List<String> callIds = new ArrayList<>();
    private @Nullable BigDecimal cost;

    /** @param turn makes the ids that are made up here unique in the conversation, and the same on a replay */
    PartialReply(int turn) {
        this.turn = turn;
    }

    void addText(String text) {
        if (!text.isEmpty()) {
            parts.add(new MessagePart.Text(text));
        }
    }

    /** Makes up an id where the server's is missing or taken. No arguments read as the empty object. */
    MessagePart.ToolCall addCall(String id, String name, String arguments) {
        String unique = id.isEmpty() || callIds.contains(id) ? "call_" + turn + "_" + callIds.size() : id;
        callIds.add(unique);
        MessagePart.ToolCall call = new MessagePart.ToolCall(unique, name, arguments.isBlank() ? "{}" : arguments);
        parts.add(call);
        return call;
    }

    void readOrigin(JsonNode reply) {
        model = model.isEmpty() ? LenientJson.text(reply, "model") : model;
        host = host.isEmpty() ? LenientJson.text(reply, "provider") : host;
        fingerprint = fingerprint.isEmpty() ? LenientJson.text(reply, "system_fingerprint") : fingerprint;
    }

    /** Usage in OpenAI's two spellings. It is cumulative, so the last one stands. */
    void readUsage(JsonNode reported, String inputField, String outputField) {
        JsonNode details = reported.path(inputField + "_details");
        long input = LenientJson.count(reported, inputField);
        long read = Math.max(
                LenientJson.count(details, "cached_tokens"), LenientJson.count(reported, "prompt_cache_hit_tokens"));
        long written = Math.max(
                LenientJson.count(details, "cache_write_tokens"),
                LenientJson.count(reported, "cache_creation_input_tokens"));
        // Gemini counts its thinking only in the total.
        long output = Math.max(
                LenientJson.count(reported, outputField),
                input == 0 ? 0 : LenientJson.count(reported, "total_tokens") - input);
        long reasoning = LenientJson.count(reported.path(outputField + "_details"), "reasoning_tokens");
        if (input + output > 0) {
            // Some gateways leave the cache out of the input.
            usage = new TokenUsage(
                    read + written > input ? input + read + written : input, output, read, written, reasoning);
        }
        readCost(reported);
    }

    /** With the user's own upstream key, OpenRouter's figure is only its fee. */
    void readCost(JsonNode reported) {
        JsonNode charged = reported.path("cost");
        if (charged.isNumber() && Double.isFinite(charged.doubleValue()) && charged.doubleValue() >= 0) {
            JsonNode upstream = reported.path("cost_details").path("upstream_inference_cost");
            boolean ownKey = reported.path("is_byok").asBoolean(false) && upstream.isNumber();
            cost = charged.decimalValue().add(ownKey ? upstream.decimalValue() : BigDecimal.ZERO);
        }
        // xAI counts ten billion ticks to the dollar.
        long ticks = reported.path("cost_in_usd_ticks").asLong(0);
        if (ticks > 0) {
            cost = BigDecimal.valueOf(ticks, 10);
        }
    }

    /** A reply that is empty, with no finish reason and no output, is the provider's failure and not the model's. */
    DecodedResponse toAnswer() {
        if (finish == null && parts.isEmpty() && usage.outputTokens() == 0) {
            return new DecodedResponse.Unusable("the response held no reply");
        }
        return new DecodedResponse.Answer(
                parts,
                requireNonNullElse(finish, ModelReply.Finish.COMPLETE),
                usage,
                hourWriteTokens,
                audioSeconds,
                cost,
                host.isEmpty() ? model : model + " via " + host,
                fingerprint);
    }
}
