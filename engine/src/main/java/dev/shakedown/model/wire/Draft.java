package dev.shakedown.model.wire;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.core.Part;
import dev.shakedown.core.Reply;
import dev.shakedown.core.Usage;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A reply as far as it has been read. */
final class Draft {
    final List<Part> parts = new ArrayList<>();
    Reply.@Nullable Finish finish;
    Usage usage = Usage.NONE;
    long hourWriteTokens;
    double audioSeconds;
    String model = "";
    String host = "";
    String fingerprint = "";

    private final int turn;
    private final List<String> callIds = new ArrayList<>();
    private @Nullable BigDecimal cost;

    /** @param turn makes the ids that are made up here unique in the conversation, and the same on a replay */
    Draft(int turn) {
        this.turn = turn;
    }

    void addText(String text) {
        if (!text.isEmpty()) {
            parts.add(new Part.Text(text));
        }
    }

    /** Makes up an id where the server's is missing or taken. No arguments read as the empty object. */
    Part.ToolCall addCall(String id, String name, String arguments) {
        String unique = id.isEmpty() || callIds.contains(id) ? "call_" + turn + "_" + callIds.size() : id;
        callIds.add(unique);
        Part.ToolCall call = new Part.ToolCall(unique, name, arguments.isBlank() ? "{}" : arguments);
        parts.add(call);
        return call;
    }

    void readOrigin(JsonNode reply) {
        model = model.isEmpty() ? Trees.text(reply, "model") : model;
        host = host.isEmpty() ? Trees.text(reply, "provider") : host;
        fingerprint = fingerprint.isEmpty() ? Trees.text(reply, "system_fingerprint") : fingerprint;
    }

    /** Usage in OpenAI's two spellings. It is cumulative, so the last one stands. */
    void readUsage(JsonNode reported, String inputField, String outputField) {
        JsonNode details = reported.path(inputField + "_details");
        long input = Trees.count(reported, inputField);
        long read = Math.max(Trees.count(details, "cached_tokens"), Trees.count(reported, "prompt_cache_hit_tokens"));
        long written = Math.max(
                Trees.count(details, "cache_write_tokens"), Trees.count(reported, "cache_creation_input_tokens"));
        // Gemini counts its thinking only in the total.
        long output = Math.max(
                Trees.count(reported, outputField), input == 0 ? 0 : Trees.count(reported, "total_tokens") - input);
        long reasoning = Trees.count(reported.path(outputField + "_details"), "reasoning_tokens");
        if (input + output > 0) {
            // Some gateways leave the cache out of the input.
            usage = new Usage(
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
    Decoded toAnswer() {
        if (finish == null && parts.isEmpty() && usage.outputTokens() == 0) {
            return new Decoded.Unusable("the response held no reply");
        }
        return new Decoded.Answer(
                parts,
                requireNonNullElse(finish, Reply.Finish.COMPLETE),
                usage,
                hourWriteTokens,
                audioSeconds,
                cost,
                host.isEmpty() ? model : model + " via " + host,
                fingerprint);
    }
}
