package dev.shakedown.benchmarks.terraform;

import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.node.StringNode;

/** Carries a plan's values to {@link TracingCode}, and fills the plan's gaps with what that found. */
final class PlannedValues {
    private static final JsonNode NONE = MissingNode.getInstance();

    private PlannedValues() {}

    /** A data source that names a resource of the same plan has that resource's values. */
    static Map<String, Object> forTracing(List<JsonNode> resources, Set<String> members) {
        Map<String, ObjectNode> known = new TreeMap<>();
        Map<String, ObjectNode> unknown = new TreeMap<>();
        for (JsonNode resource : resources) {
            String address = TerraformJson.text(resource, "address");
            JsonNode source = resources.stream()
                    .filter(other -> looksUp(resource, other))
                    .findFirst()
                    .orElse(resource);
            JsonNode change = source.path("change");
            ObjectNode certain = Json.MAPPER.createObjectNode();
            ObjectNode named = Json.MAPPER.createObjectNode();
            JsonNode all = named(
                    change.path("after"),
                    change.path("after_unknown"),
                    change.path("after_sensitive"),
                    TerraformJson.text(source, "address"),
                    members);
            all.forEachEntry((name, value) ->
                    (TerraformJson.isTrue(change.path("after_unknown").path(name)) ? named : certain).set(name, value));
            known.put(address, certain);
            unknown.put(address, named);
        }
        return Map.of("members", members, "known", known, "unknown", unknown);
    }

    private static boolean looksUp(JsonNode data, JsonNode resource) {
        JsonNode asked = data.at("/change/after");
        return TerraformJson.text(data, "mode").equals("data")
                && TerraformJson.text(resource, "mode").equals("managed")
                && data.path("type").equals(resource.path("type"))
                && asked.hasNonNull("name")
                && agrees(resource.at("/change/after"), asked);
    }

    /** @param shape the plan's marks of sensitivity, which alone show whether an unknown value is a list */
    private static JsonNode named(JsonNode value, JsonNode unknown, JsonNode shape, String path, Set<String> members) {
        if (TerraformJson.isTrue(unknown)) {
            return shape.isArray() ? unknownList(path, members) : name(path);
        }
        if (value.isObject()) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            for (String key : keys(value, unknown)) {
                if (value.has(key) || members.contains(key)) {
                    object.set(
                            key, named(value.path(key), unknown.path(key), shape.path(key), path + "." + key, members));
                }
            }
            return object;
        }
        if (value.isArray()) {
            ArrayNode array = Json.MAPPER.createArrayNode();
            for (int at = 0; at < value.size(); at++) {
                array.add(named(value.path(at), unknown.path(at), shape.path(at), path + "[" + at + "]", members));
            }
            return array;
        }
        return value;
    }

    /** Of one item. By the providers' convention, a list of blocks has a singular name, and a list of texts a plural. */
    private static JsonNode unknownList(String path, Set<String> members) {
        ArrayNode list = Json.MAPPER.createArrayNode();
        if (path.endsWith("s")) {
            return list.add(name(path + "[0]"));
        }
        ObjectNode block = list.addObject();
        members.forEach(member -> block.set(member, name(path + "[0]." + member)));
        return list;
    }

    private static JsonNode name(String path) {
        return StringNode.valueOf("${" + path + "}");
    }

    /**
     * A planned value, in which what is unknown is as the code has it. What is null, and what is unknown or empty and not
     * in the code, is left out.
     */
    static JsonNode filled(JsonNode value, JsonNode unknown, JsonNode written) {
        if (TerraformJson.isTrue(unknown)) {
            return written(written);
        }
        if (value.isObject()) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            for (String key : keys(value, unknown)) {
                // A plan never holds a write-only argument.
                JsonNode member = key.endsWith("_wo")
                        ? written(written.path(key))
                        : filled(value.path(key), unknown.path(key), written.path(key));
                boolean empty = member.isContainer()
                        ? member.isEmpty()
                        : member.asString("").isEmpty();
                if (!member.isMissingNode() && !member.isNull() && (!empty || member.equals(written.path(key)))) {
                    object.set(key, member);
                }
            }
            return object;
        }
        if (value.isArray()) {
            return filledList(value, unknown, written);
        }
        return value.isString() ? StringNode.valueOf(StandIns.escape(value.stringValue())) : value;
    }

    /** A plan sorts a set in its own way, so items are paired by what they hold. */
    private static JsonNode filledList(JsonNode value, JsonNode unknown, JsonNode written) {
        List<JsonNode> unpaired = new ArrayList<>(written.valueStream()
                .filter(item -> item.isObject() || value.valueStream().noneMatch(planned -> same(planned, item)))
                .toList());
        ArrayNode array = Json.MAPPER.createArrayNode();
        for (int at = 0; at < value.size(); at++) {
            JsonNode item = value.get(at);
            boolean open = TerraformJson.isTrue(unknown.path(at));
            Optional<JsonNode> pair = unpaired.stream()
                    .filter(other -> open || (item.isObject() && (value.size() == 1 || agrees(item, other))))
                    .findFirst();
            pair.ifPresent(unpaired::remove);
            JsonNode filled = filled(item, unknown.path(at), pair.orElse(NONE));
            array.add(filled.isMissingNode() ? name("unknown") : filled);
        }
        return array;
    }

    /** A value of the traced code, without nulls, and with a whole resource as its name. */
    static JsonNode written(JsonNode value) {
        if (value.has(TracingCode.ADDRESS)) {
            return name(TerraformJson.text(value, TracingCode.ADDRESS));
        }
        if (value.isObject()) {
            ObjectNode object = Json.MAPPER.createObjectNode();
            value.forEachEntry((key, member) -> {
                if (!member.isNull()) {
                    object.set(key, written(member));
                }
            });
            return object;
        }
        return value.isArray()
                ? Json.MAPPER
                        .createArrayNode()
                        .addAll(value.valueStream().map(PlannedValues::written).toList())
                : value;
    }

    private static boolean agrees(JsonNode planned, JsonNode written) {
        return written.propertyStream()
                .filter(field ->
                        field.getValue().isValueNode() && !field.getValue().isNull())
                .filter(field -> planned.hasNonNull(field.getKey()))
                .allMatch(field -> same(planned.get(field.getKey()), field.getValue()));
    }

    /** The provider converts types, and may change the case. */
    private static boolean same(JsonNode one, JsonNode other) {
        return one.isValueNode() && other.isValueNode() && one.asString("").equalsIgnoreCase(other.asString(""));
    }

    private static Set<String> keys(JsonNode value, JsonNode unknown) {
        Set<String> keys = new TreeSet<>(value.propertyNames());
        keys.addAll(unknown.propertyNames());
        return keys;
    }
}
