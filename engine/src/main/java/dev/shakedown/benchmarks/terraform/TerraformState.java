package dev.shakedown.benchmarks.terraform;

import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A state file, as the engine took it from the sandbox.
 *
 * @param text empty before the first apply
 */
record TerraformState(
        String text, Map<String, @Nullable Object> outputs, List<String> sensitiveOutputs, List<Resource> resources) {
    static final TerraformState EMPTY = new TerraformState("", Map.of(), List.of(), List.of());

    private static final Set<String> SIMPLE_TYPES = Set.of("string", "number", "bool", "dynamic");
    private static final Set<String> COMPLEX_TYPES = Set.of("list", "set", "map", "object", "tuple");

    /** One instance of a resource or a data source. */
    record Resource(
            String module,
            String mode,
            String type,
            String name,
            @Nullable Object index,
            Map<String, @Nullable Object> values,
            List<String> sensitive) {
        String address() {
            return (module.isEmpty() ? "" : module + ".") + (mode.equals("data") ? "data." : "") + type + "." + name
                    + (index == null ? "" : "[" + Json.write(index) + "]");
        }

        Map<String, @Nullable Object> describe() {
            return TerraformJson.object(
                    "address",
                    address(),
                    "module",
                    module,
                    "mode",
                    mode,
                    "type",
                    type,
                    "name",
                    name,
                    "index",
                    index,
                    "values",
                    values,
                    "sensitive",
                    sensitive);
        }
    }

    /** Empty if the text is not a state. */
    static Optional<TerraformState> parse(String text) {
        return text.isEmpty()
                ? Optional.of(EMPTY)
                : TerraformJson.parse(text).filter(json -> json.has("version")).map(json -> of(text, json));
    }

    Set<String> managedIds() {
        return resources.stream()
                .filter(resource -> resource.mode().equals("managed"))
                .map(resource -> resource.type() + " " + resource.values().get("id"))
                .collect(Collectors.toSet());
    }

    List<Map<String, @Nullable Object>> describeResources() {
        return resources.stream().map(Resource::describe).toList();
    }

    private static TerraformState of(String text, JsonNode json) {
        Map<String, @Nullable Object> outputs = new TreeMap<>();
        List<String> sensitive = new ArrayList<>();
        for (Map.Entry<String, JsonNode> output : json.path("outputs").properties()) {
            outputs.put(output.getKey(), TerraformJson.plain(output.getValue().path("value")));
            if (TerraformJson.isTrue(output.getValue().path("sensitive"))) {
                sensitive.add(output.getKey());
            }
        }
        List<Resource> resources = new ArrayList<>();
        for (JsonNode resource : json.path("resources")) {
            for (JsonNode instance : resource.path("instances")) {
                if (!instance.has("deposed")) {
                    resources.add(resource(resource, instance));
                }
            }
        }
        return new TerraformState(text, outputs, sensitive.stream().sorted().toList(), resources);
    }

    private static Resource resource(JsonNode resource, JsonNode instance) {
        Map<String, @Nullable Object> values = new TreeMap<>();
        instance.path("attributes")
                .properties()
                .forEach(field -> values.put(field.getKey(), TerraformJson.plain(unwrap(field.getValue()))));
        List<String> sensitive = instance.path("sensitive_attributes")
                .valueStream()
                .map(path -> TerraformJson.text(path.path(0), "value"))
                .distinct()
                .sorted()
                .toList();
        return new Resource(
                TerraformJson.text(resource, "module"),
                TerraformJson.text(resource, "mode"),
                TerraformJson.text(resource, "type"),
                TerraformJson.text(resource, "name"),
                TerraformJson.plain(instance.path("index_key")),
                values,
                sensitive);
    }

    /** An attribute that takes any type, such as the input of {@code terraform_data}, is stored with its type. */
    private static JsonNode unwrap(JsonNode attribute) {
        JsonNode type = attribute.path("type");
        boolean typed = SIMPLE_TYPES.contains(TerraformJson.text(attribute, "type"))
                || (type.path(0).isString()
                        && COMPLEX_TYPES.contains(type.path(0).stringValue()));
        return typed && attribute.size() == 2 && attribute.has("value") ? attribute.path("value") : attribute;
    }
}
