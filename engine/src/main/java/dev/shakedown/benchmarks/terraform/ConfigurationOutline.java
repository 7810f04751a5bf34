package dev.shakedown.benchmarks.terraform;

import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.MissingNode;
import tools.jackson.databind.node.ObjectNode;

/**
 * What checks see of a root module and all that it calls: the values of its plan, and what the code refers to where only
 * an apply would know. So a check reads the same whether a setting is written in place or passed down through modules.
 */
public final class ConfigurationOutline {
    public static final Set<String> FIELDS = Set.of(
            "resources",
            "modules",
            "variables",
            "outputs",
            "moved",
            "providers",
            "planned",
            "plan",
            "error",
            "others",
            "code");

    private static final JsonNode NONE = MissingNode.getInstance();

    private final JsonNode plan;
    private final JsonNode traced;
    private final List<Object> modules = new ArrayList<>();
    private final List<Object> moved = new ArrayList<>();
    private final Map<String, JsonNode> declared = new LinkedHashMap<>();

    private ConfigurationOutline(JsonNode plan, JsonNode traced) {
        this.plan = plan;
        this.traced = traced;
        for (JsonNode record : traced.path("resource_changes")) {
            JsonNode input = record.at("/change/after/input");
            String address = TerraformJson.text(input, "address");
            switch (TerraformJson.text(input, "block")) {
                case "module" ->
                    modules.add(TerraformJson.object(
                            "address", address,
                            "source", TerraformJson.text(input.path("values"), "source"),
                            "inputs", TerraformJson.plain(PlannedValues.written(input.path("values")))));
                case "moved" ->
                    moved.add(Map.of("from", TerraformJson.text(input, "from"), "to", TerraformJson.text(input, "to")));
                case "resource", "data" -> declared.put(address, record);
                default -> {}
            }
        }
    }

    public static Map<String, Object> empty() {
        return of(NONE, NONE, "");
    }

    public static boolean isPlanned(Map<String, Object> outline) {
        return Objects.equals(outline.get("planned"), true);
    }

    /**
     * @param plan missing if the code was not planned
     * @param traced the plan of its {@link TracingCode}, or missing
     * @param error why one of them is missing, if it was tried
     */
    static Map<String, Object> of(JsonNode plan, JsonNode traced, String error) {
        ConfigurationOutline outline = new ConfigurationOutline(plan, traced);
        return Map.ofEntries(
                Map.entry("resources", outline.resources()),
                Map.entry("modules", outline.modules),
                Map.entry("variables", outline.variables()),
                Map.entry("outputs", outline.outputs()),
                Map.entry("moved", outline.moved),
                Map.entry("providers", outline.providers()),
                Map.entry("planned", !plan.isMissingNode()),
                Map.entry("plan", outline.changes().describe()),
                Map.entry("error", error),
                Map.entry("others", List.of()),
                Map.entry("code", List.of()));
    }

    /** Each {@code ADDRESS.ARGUMENT} and {@code output.NAME} that is not the same in two plans of {@link TracingCode}. */
    static List<String> differences(JsonNode one, JsonNode other) {
        Map<String, JsonNode> first = new ConfigurationOutline(NONE, one).arguments();
        Map<String, JsonNode> second = new ConfigurationOutline(NONE, other).arguments();
        return Stream.concat(first.keySet().stream(), second.keySet().stream())
                .filter(place -> !Objects.equals(first.get(place), second.get(place)))
                .distinct()
                .sorted()
                .toList();
    }

    private Map<String, JsonNode> arguments() {
        Map<String, JsonNode> all = new TreeMap<>();
        declared.keySet()
                .forEach(address -> written(address).forEachEntry((key, value) -> all.put(address + "." + key, value)));
        traced.path("output_changes")
                .forEachEntry((name, output) -> all.put("output." + name, PlannedValues.written(output.path("after"))));
        return all;
    }

    /** The instances that there will be after the plan, each in the form of a change. */
    static List<JsonNode> instances(JsonNode plan) {
        Map<String, JsonNode> instances = new TreeMap<>();
        addDataRead(plan.at("/prior_state/values/root_module"), instances);
        for (JsonNode resource : plan.path("resource_changes")) {
            String address = TerraformJson.text(resource, "address");
            if (!Set.of("delete", "forget").contains(PlannedChanges.action(resource.path("change")))
                    && !OfflineCode.added(address)) {
                instances.put(address, resource);
            }
        }
        return List.copyOf(instances.values());
    }

    /** A data source that has been read is in the state, and not among the changes. */
    private static void addDataRead(JsonNode module, Map<String, JsonNode> instances) {
        for (JsonNode resource : module.path("resources")) {
            if (TerraformJson.text(resource, "mode").equals("data") && resource.deepCopy() instanceof ObjectNode read) {
                read.put("module_address", TerraformJson.text(module, "address"));
                read.putObject("change").set("after", resource.path("values"));
                instances.put(TerraformJson.text(resource, "address"), read);
            }
        }
        module.path("child_modules").forEach(child -> addDataRead(child, instances));
    }

    private List<Map<String, @Nullable Object>> resources() {
        if (plan.isMissingNode()) {
            return declared.values().stream().map(this::unplanned).toList();
        }
        return instances(plan).stream().map(this::planned).toList();
    }

    private Map<String, @Nullable Object> planned(JsonNode resource) {
        String address = TerraformJson.text(resource, "address");
        JsonNode written = written(address);
        JsonNode values =
                PlannedValues.filled(resource.at("/change/after"), resource.at("/change/after_unknown"), written);
        if (values instanceof ObjectNode object) {
            TracingCode.AS_SOURCE.stream().filter(written::has).forEach(type -> object.set(type, written.get(type)));
        }
        return describe(
                address,
                resource,
                TerraformJson.text(resource, "mode"),
                List.of(TerraformJson.text(resource, "type"), TerraformJson.text(resource, "name")),
                values);
    }

    private Map<String, @Nullable Object> unplanned(JsonNode record) {
        JsonNode input = record.at("/change/after/input");
        String address = TerraformJson.text(input, "address");
        return describe(
                address,
                record,
                TerraformJson.text(input, "block").equals("data") ? "data" : "managed",
                input.path("labels").valueStream().map(JsonNode::asString).toList(),
                written(address));
    }

    private Map<String, @Nullable Object> describe(
            String address, JsonNode change, String mode, List<String> labels, JsonNode values) {
        String previous = TerraformJson.text(change, "previous_address");
        return TerraformJson.object(
                "address", address,
                "previous_address", previous.isEmpty() ? address : previous,
                "module", TerraformJson.text(change, "module_address"),
                "mode", mode,
                "type", labels.getFirst(),
                "name", labels.getLast(),
                "id", values.path("id").asString("${" + address + ".id}"),
                "values", TerraformJson.plain(values),
                "written", TerraformJson.plain(written(address)));
    }

    private JsonNode written(String address) {
        JsonNode values = declared.getOrDefault(address, NONE).at("/change/after/input/values");
        return values.isObject() ? PlannedValues.written(values) : Json.MAPPER.createObjectNode();
    }

    private Map<String, Object> variables() {
        Map<String, Object> variables = new TreeMap<>();
        root().path("variables")
                .forEachEntry((name, variable) -> variables.put(
                        name,
                        TerraformJson.object(
                                "default", TerraformJson.plain(variable.path("default")),
                                "sensitive", TerraformJson.isTrue(variable.path("sensitive")))));
        variables.remove("shakedown_module");
        return variables;
    }

    private Map<String, Object> outputs() {
        Map<String, Object> outputs = new TreeMap<>();
        root().path("outputs").forEachEntry((name, output) -> {
            JsonNode written = traced.path("output_changes").path(name).path("after");
            JsonNode change = plan.path("output_changes").path(name);
            JsonNode value = plan.isMissingNode()
                    ? PlannedValues.written(written)
                    : PlannedValues.filled(change.path("after"), change.path("after_unknown"), written);
            outputs.put(
                    name,
                    TerraformJson.object(
                            "value", TerraformJson.plain(value),
                            "sensitive", TerraformJson.isTrue(output.path("sensitive"))));
        });
        return outputs;
    }

    private Map<String, @Nullable Object> providers() {
        Map<String, @Nullable Object> providers = new TreeMap<>();
        plan.at("/configuration/provider_config").forEachEntry((name, provider) -> {
            if (provider.has("expressions")) {
                providers.put(name, TerraformJson.plain(provider.path("expressions")));
            }
        });
        return providers;
    }

    private JsonNode root() {
        return (plan.isMissingNode() ? traced : plan).at("/configuration/root_module");
    }

    private PlannedChanges changes() {
        if (plan.isMissingNode()) {
            return PlannedChanges.UNKNOWN;
        }
        PlannedChanges all = PlannedChanges.of(plan);
        return new PlannedChanges(
                all.changes().stream()
                        .filter(change -> !OfflineCode.added(change.address()))
                        .toList(),
                all.empty());
    }
}
