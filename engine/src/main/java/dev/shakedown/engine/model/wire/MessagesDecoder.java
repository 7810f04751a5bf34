package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.util.Json;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Reads Anthropic Messages. */
final class MessagesDecoder extends ResponseDecoder {
    /** @param added the text, thinking or argument JSON of the block's deltas */
    private record Block(ObjectNode start, StringBuilder added) {}

    private final Map<Long, Block> blocks = new TreeMap<>();
    private final ObjectNode usage = Json.MAPPER.createObjectNode();

    MessagesDecoder(PartialReply partial) {
        super(partial);
    }

    @Override
    int readEvent(JsonNode event) {
        switch (LenientJson.text(event, "type")) {
            case "message_start" -> readBody(event.path("message"));
            case "content_block_start" -> {
                open(LenientJson.count(event, "index"), event.path("content_block"));
                return event.path("content_block").toString().length();
            }
            case "content_block_delta" -> {
                return extend(LenientJson.count(event, "index"), event.path("delta"));
            }
            case "message_delta" -> {
                readStop(event.path("delta"));
                readUsage(event.path("usage"));
            }
            case "message_stop" -> end();
            default -> {}
        }
        return 0;
    }

    @Override
    void readBody(JsonNode message) {
        partial.readOrigin(message);
        message.path("content").forEach(block -> open(blocks.size(), block));
        readStop(message);
        readUsage(message.path("usage"));
    }

    private void open(long index, JsonNode block) {
        if (block instanceof ObjectNode start) {
            blocks.put(index, new Block(start, new StringBuilder()));
        }
    }

    private int extend(long index, JsonNode delta) {
        Block block = blocks.computeIfAbsent(
                index, unopened -> new Block(usage.objectNode().put("type", "text"), new StringBuilder()));
        if (delta.has("signature")) {
            block.start().set("signature", delta.get("signature"));
        }
        int before = block.added().length();
        block.added()
                .append(LenientJson.text(delta, "text"))
                .append(LenientJson.text(delta, "thinking"))
                .append(LenientJson.text(delta, "partial_json"));
        return block.added().length() - before;
    }

    private void readStop(JsonNode holder) {
        switch (LenientJson.text(holder, "stop_reason")) {
            case "" -> {}
            case "max_tokens", "model_context_window_exceeded" -> partial.finish = ModelReply.Finish.TRUNCATED;
            case "refusal" -> partial.finish = ModelReply.Finish.REFUSED;
            default -> partial.finish = ModelReply.Finish.COMPLETE;
        }
    }

    /** Counts are cumulative, and a later event may leave out those that did not change. */
    private void readUsage(JsonNode reported) {
        reported.forEachEntry((field, value) -> {
            if (!value.isNull() && !(value.isNumber() && value.doubleValue() == 0 && usage.has(field))) {
                usage.set(field, value);
            }
        });
    }

    @Override
    void assemble() {
        blocks.values().forEach(block -> add(block.start(), block.added().toString()));
        long read = LenientJson.count(usage, "cache_read_input_tokens");
        long written = LenientJson.count(usage, "cache_creation_input_tokens");
        partial.usage = new TokenUsage(
                LenientJson.count(usage, "input_tokens") + read + written,
                LenientJson.count(usage, "output_tokens"),
                read,
                written,
                LenientJson.count(usage.path("output_tokens_details"), "thinking_tokens"));
        partial.hourWriteTokens =
                Math.min(written, LenientJson.count(usage.path("cache_creation"), "ephemeral_1h_input_tokens"));
        partial.readCost(usage);
    }

    private void add(ObjectNode block, String added) {
        switch (LenientJson.text(block, "type")) {
            case "text" -> partial.addText(LenientJson.text(block, "text") + added);
            case "tool_use" ->
                partial.addCall(
                        LenientJson.text(block, "id"),
                        LenientJson.text(block, "name"),
                        added.isBlank() ? LenientJson.arguments(block.path("input")) : added);
            case "thinking" -> {
                String thinking = LenientJson.text(block, "thinking") + added;
                keep(thinking, block.put("thinking", thinking));
            }
            case "redacted_thinking" -> keep("", block);
            default -> {}
        }
    }

    private void keep(String readable, ObjectNode block) {
        partial.parts.add(new MessagePart.Reasoning(readable, WireFormat.MESSAGES.label(), block.toString()));
    }
}
