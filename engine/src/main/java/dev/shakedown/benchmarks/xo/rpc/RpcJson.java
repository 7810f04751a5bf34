package dev.shakedown.benchmarks.xo.rpc;

import dev.shakedown.util.Json;
import java.util.Collection;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Builds and reads messages. As in the provider, a field that is missing reads as empty or zero. */
public final class RpcJson {
    public static final long GIB = 1L << 30;
    public static final JsonNode DONE = Json.MAPPER.getNodeFactory().booleanNode(true);

    private RpcJson() {}

    public static ObjectNode object() {
        return Json.MAPPER.createObjectNode();
    }

    public static RpcObject object(String key, @Nullable Object value) {
        return new RpcObject().and(key, value);
    }

    public static JsonNode tree(@Nullable Object value) {
        return value == null ? Json.MAPPER.nullNode() : Json.MAPPER.valueToTree(value);
    }

    public static String id(JsonNode object) {
        return text(object, "id");
    }

    public static String name(JsonNode object) {
        return text(object, "name_label");
    }

    public static String text(JsonNode object, String key) {
        return object.path(key).isString() ? object.path(key).stringValue() : "";
    }

    public static List<String> texts(JsonNode object, String key) {
        return object.path(key)
                .valueStream()
                .filter(JsonNode::isString)
                .map(JsonNode::stringValue)
                .toList();
    }

    /** @param pointer such as {@code /memory/dynamic/1} */
    public static long number(JsonNode object, String pointer) {
        JsonNode value = object.at(pointer);
        return value.isIntegralNumber() && value.canConvertToLong() ? value.longValue() : 0;
    }

    public static boolean flag(JsonNode object, String key) {
        return object.path(key).isBoolean() && object.path(key).booleanValue();
    }

    /** Whether the VM holds memory on a host. */
    public static boolean isResident(JsonNode vm) {
        return Set.of("Running", "Paused").contains(text(vm, "power_state"));
    }

    /** The answer to {@code xo.getAllObjects}: those that match its filter, by id. */
    public static ObjectNode select(Collection<? extends JsonNode> objects, JsonNode params) {
        JsonNode filter = params.path("filter");
        if (filter.isString() || flag(params, "ndjson")) {
            throw RpcError.missing("xo.getAllObjects with a search text or ndjson");
        }
        long limit = number(params, "/limit");
        ObjectNode selected = object();
        objects.stream()
                .filter(object -> !filter.isObject() || matches(object, filter))
                .limit(limit > 0 ? limit : Long.MAX_VALUE)
                .forEach(object -> selected.set(id(object), object.deepCopy()));
        return selected;
    }

    private static boolean matches(JsonNode value, JsonNode pattern) {
        if (pattern.isObject()) {
            return pattern.propertyStream().allMatch(field -> matches(value.path(field.getKey()), field.getValue()));
        }
        if (pattern.isArray()) {
            return value.isArray()
                    && pattern.valueStream()
                            .allMatch(wanted -> value.valueStream().anyMatch(item -> matches(item, wanted)));
        }
        return value.toString().equals(pattern.toString());
    }
}
