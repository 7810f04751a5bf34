package dev.shakedown.engine.model.wire;

import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.ModelReply;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.JsonNode;

/** Reads embeddings or a transcription. A response that lacks any of it leaves the partial reply empty, and so unusable. */
final class AuxiliaryDecoder extends ResponseDecoder {
    private final AuxiliaryRequest auxiliary;

    AuxiliaryDecoder(PartialReply partial, AuxiliaryRequest auxiliary) {
        super(partial);
        this.auxiliary = auxiliary;
    }

    /** Neither is asked for as a stream. */
    @Override
    int readEvent(JsonNode event) {
        return 0;
    }

    @Override
    void readBody(JsonNode body) {
        partial.readOrigin(body);
        if (auxiliary instanceof AuxiliaryRequest.Embed(List<String> texts)) {
            readVectors(body, texts.size());
        } else if (body.path("text").isString()) {
            partial.addText(LenientJson.text(body, "text"));
            partial.readUsage(body.path("usage"), "input_tokens", "output_tokens");
            partial.audioSeconds = Math.clamp(body.at("/usage/seconds").asDouble(0), 0, Integer.MAX_VALUE);
            partial.finish = ModelReply.Finish.COMPLETE;
        }
    }

    private void readVectors(JsonNode body, int wanted) {
        Map<Integer, float[]> vectors = new TreeMap<>();
        for (JsonNode entry : body.path("data")) {
            JsonNode numbers = entry.path("embedding");
            if (!numbers.isArray()
                    || numbers.isEmpty()
                    || !numbers.valueStream().allMatch(JsonNode::isNumber)) {
                return;
            }
            float[] vector = new float[numbers.size()];
            for (int at = 0; at < vector.length; at++) {
                vector[at] = numbers.get(at).numberValue().floatValue();
            }
            vectors.put(entry.path("index").asInt(vectors.size()), vector);
        }
        long lengths = vectors.values().stream()
                .map(vector -> vector.length)
                .distinct()
                .count();
        if (vectors.size() == wanted && lengths == 1) {
            partial.addText(AuxiliaryRequest.Embed.encode(List.copyOf(vectors.values())));
            partial.readUsage(body.path("usage"), "prompt_tokens", "completion_tokens");
            partial.finish = ModelReply.Finish.COMPLETE;
        }
    }

    @Override
    void assemble() {}
}
