package dev.shakedown.agents.gateway;

import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.util.Json;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A request to OpenAI's embeddings API, which the model's own {@code embeddings} answer. */
final class GatewayEmbeddings {
    private final JsonNode body;

    /** @throws IllegalArgumentException unless it is JSON */
    GatewayEmbeddings(byte[] json) {
        try {
            body = Json.MAPPER.readTree(json);
        } catch (JacksonException e) {
            throw new IllegalArgumentException("the request is not JSON: " + e.getOriginalMessage(), e);
        }
    }

    /** @throws IllegalArgumentException unless it has texts */
    ModelRequest request() {
        JsonNode input = body.path("input");
        List<JsonNode> texts = input.isArray() ? input.valueStream().toList() : List.of(input);
        if (texts.isEmpty() || !texts.stream().allMatch(JsonNode::isString)) {
            throw new IllegalArgumentException("'input' must be a text or a list of texts");
        }
        return ModelRequest.of(new AuxiliaryRequest.Embed(
                texts.stream().map(JsonNode::stringValue).toList()));
    }

    Map<String, Object> response(ModelReply reply) {
        boolean encoded = "base64".equals(body.path("encoding_format").stringValue(""));
        List<Object> data = new ArrayList<>();
        for (float[] vector : AuxiliaryRequest.Embed.decode(reply.message().text())) {
            data.add(Map.of(
                    "object", "embedding", "index", data.size(), "embedding", encoded ? encode(vector) : vector));
        }
        long tokens = reply.usage().inputTokens();
        return Map.of(
                "object",
                "list",
                "model",
                reply.servedBy(),
                "data",
                data,
                "usage",
                Map.of("prompt_tokens", tokens, "total_tokens", tokens));
    }

    private static String encode(float[] vector) {
        ByteBuffer bytes = ByteBuffer.allocate(Float.BYTES * vector.length).order(ByteOrder.LITTLE_ENDIAN);
        bytes.asFloatBuffer().put(vector);
        return Base64.getEncoder().encodeToString(bytes.array());
    }
}
