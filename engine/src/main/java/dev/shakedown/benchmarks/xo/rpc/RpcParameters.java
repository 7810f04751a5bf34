package dev.shakedown.benchmarks.xo.rpc;

import java.util.List;
import java.util.function.Predicate;
import tools.jackson.databind.JsonNode;

/** Reads a call's parameters as strictly as Xen Orchestra's schemas do. A null counts as left out. */
public record RpcParameters(JsonNode json) {
    public boolean has(String key) {
        return json.hasNonNull(key);
    }

    /** A text that is required and not empty. */
    public String text(String key) {
        String text = anyText(key);
        if (text.isEmpty()) {
            throw RpcError.invalid(key, "must NOT have fewer than 1 characters");
        }
        return text;
    }

    public String anyText(String key) {
        return typed(key, JsonNode::isString, "string").stringValue();
    }

    public long number(String key, long least) {
        long number = typed(key, value -> value.isIntegralNumber() && value.canConvertToLong(), "integer")
                .longValue();
        if (number < least) {
            throw RpcError.invalid(key, "must be >= " + least);
        }
        return number;
    }

    public boolean flag(String key) {
        return has(key) && typed(key, JsonNode::isBoolean, "boolean").booleanValue();
    }

    public List<RpcParameters> list(String key) {
        return has(key)
                ? typed(key, JsonNode::isArray, "array")
                        .valueStream()
                        .map(RpcParameters::new)
                        .toList()
                : List.of();
    }

    public RpcParameters object(String key) {
        return new RpcParameters(has(key) ? typed(key, JsonNode::isObject, "object") : RpcJson.object());
    }

    private JsonNode typed(String key, Predicate<JsonNode> fits, String type) {
        if (!fits.test(json.path(key))) {
            throw RpcError.invalid(key, has(key) ? "must be " + type : "must have required property '" + key + "'");
        }
        return json.path(key);
    }
}
