package dev.shakedown.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.util.Texts;
import io.vertx.core.buffer.Buffer;
import java.io.ByteArrayOutputStream;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.core.StreamReadConstraints;
import tools.jackson.core.StreamWriteConstraints;
import tools.jackson.core.json.JsonFactory;
import tools.jackson.core.json.JsonWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** JSON kept as bytes. Any Java string comes back as it went in, NULs and lone surrogates included. */
final class JsonDocuments {
    private static final int DEEPEST = 2_000;
    private static final Pattern ESCAPE = Pattern.compile("\\\\(?:u(D[89A-F]..)|\\\\)");
    private static final JsonMapper MAPPER = JsonMapper.builder(JsonFactory.builder()
                    .disable(JsonWriteFeature.COMBINE_UNICODE_SURROGATES_IN_UTF8)
                    .streamReadConstraints(StreamReadConstraints.builder()
                            .maxStringLength(Integer.MAX_VALUE)
                            .maxNameLength(Integer.MAX_VALUE)
                            .maxNestingDepth(DEEPEST)
                            .build())
                    .streamWriteConstraints(StreamWriteConstraints.builder()
                            .maxNestingDepth(DEEPEST)
                            .build())
                    .build())
            .enable(DeserializationFeature.USE_LONG_FOR_INTS)
            .build();

    private JsonDocuments() {}

    static Buffer write(Consumer<JsonGenerator> content) {
        ByteArrayOutputStream bytes = new ByteArrayOutputStream(256);
        try (JsonGenerator json = MAPPER.createGenerator(bytes)) {
            content.accept(json);
        }
        return Buffer.buffer(bytes.toByteArray());
    }

    /** Jackson refuses an escaped lone surrogate in a name but takes a bare one, so surrogates are unescaped first. */
    static JsonNode read(Buffer bytes) {
        String text = bytes.toString(UTF_8);
        if (text.contains("\\uD")) {
            text = ESCAPE.matcher(text)
                    .replaceAll(escape ->
                            escape.group(1) == null ? "$0" : Character.toString(Integer.parseInt(escape.group(1), 16)));
        }
        return MAPPER.readTree(text);
    }

    static void writeObject(JsonGenerator json, String name, Map<String, ?> values) {
        if (!values.isEmpty()) {
            json.writePOJOProperty(name, values);
        }
    }

    static void writeLabel(JsonGenerator json, String name, @Nullable Enum<?> constant) {
        if (constant != null) {
            json.writeStringProperty(name, Texts.label(constant));
        }
    }

    static <E extends Enum<E>> @Nullable E constant(Class<E> type, JsonNode label) {
        return label.isString() ? Texts.constant(type, label.asString()) : null;
    }

    @SuppressWarnings("unchecked")
    static Map<String, Object> object(JsonNode node) {
        return node.isObject() ? MAPPER.treeToValue(node, LinkedHashMap.class) : Map.of();
    }

    static Map<String, Double> scores(JsonNode node) {
        Map<String, Double> scores = new LinkedHashMap<>();
        node.forEachEntry((name, score) -> scores.put(name, score.asDouble()));
        return scores;
    }
}
