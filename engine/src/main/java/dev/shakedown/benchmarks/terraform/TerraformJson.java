package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Reads the tool's JSON, whose size and shape the model's code decides. */
final class TerraformJson {
    private static final int DEEPEST = 64;
    private static final JsonMapper MAPPER = new JsonMapper();

    private TerraformJson() {}

    /** Empty if it is not a JSON object within the parser's limits. */
    static Optional<JsonNode> parse(String text) {
        try {
            return Optional.of(MAPPER.readTree(text)).filter(JsonNode::isObject);
        } catch (JacksonException e) {
            return Optional.empty();
        }
    }

    static String text(JsonNode parent, String field) {
        JsonNode value = parent.path(field);
        return value.isString() ? value.stringValue() : "";
    }

    static boolean isTrue(JsonNode value) {
        return value.isBoolean() && value.booleanValue();
    }

    /** As a plain JSON value, in which a whole number that fits is a {@code Long}. */
    static @Nullable Object plain(JsonNode value) {
        return plain(value, 0);
    }

    /** A map of names and values, given in turn, that keeps their order and may hold nulls. */
    static Map<String, @Nullable Object> object(@Nullable Object... namesAndValues) {
        Map<String, @Nullable Object> object = new LinkedHashMap<>();
        for (int index = 0; index < namesAndValues.length; index += 2) {
            object.put(String.valueOf(namesAndValues[index]), namesAndValues[index + 1]);
        }
        return object;
    }

    private static @Nullable Object plain(JsonNode value, int depth) {
        if (depth > DEEPEST) {
            throw new TrialFault(FailureCause.RESOURCE_LIMIT, "a value is nested more than " + DEEPEST + " deep");
        }
        if (value.isObject()) {
            Map<String, @Nullable Object> object = new LinkedHashMap<>();
            value.properties().forEach(field -> object.put(field.getKey(), plain(field.getValue(), depth + 1)));
            return object;
        }
        if (value.isArray()) {
            return value.valueStream().map(item -> plain(item, depth + 1)).toList();
        }
        if (value.isIntegralNumber() && value.canConvertToLong()) {
            return value.longValue();
        }
        if (value.isNumber()) {
            return Math.clamp(value.numberValue().doubleValue(), -Double.MAX_VALUE, Double.MAX_VALUE);
        }
        if (value.isBoolean()) {
            return value.booleanValue();
        }
        return value.isString() ? value.stringValue() : null;
    }
}
