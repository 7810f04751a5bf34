package dev.shakedown.benchmarks.terraform;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A digest of the configuration in a plan, over all modules. */
final class PlanConfiguration {
    private final Map<String, Object> variables = new TreeMap<>();
    private final Map<String, Object> outputs = new TreeMap<>();
    private final List<Object> modules = new ArrayList<>();
    private final List<Object> resources = new ArrayList<>();

    private PlanConfiguration() {}

    /** @param plan null if no plan was made, which gives an empty digest */
    static Map<String, Object> describe(@Nullable JsonNode plan) {
        PlanConfiguration digest = new PlanConfiguration();
        if (plan != null) {
            JsonNode root = plan.path("configuration").path("root_module");
            digest.variables.putAll(variables(root));
            digest.outputs.putAll(outputs(root));
            digest.add("", root);
        }
        return Map.of(
                "variables",
                digest.variables,
                "outputs",
                digest.outputs,
                "modules",
                digest.modules,
                "resources",
                digest.resources);
    }

    static boolean hasProvisioners(JsonNode plan) {
        return hasProvisionersIn(plan.path("configuration").path("root_module"));
    }

    private static boolean hasProvisionersIn(JsonNode module) {
        return module.path("resources").valueStream().anyMatch(resource -> resource.has("provisioners"))
                || module.path("module_calls").valueStream().anyMatch(call -> hasProvisionersIn(call.path("module")));
    }

    private void add(String module, JsonNode body) {
        String prefix = module.isEmpty() ? "" : module + ".";
        for (JsonNode resource : body.path("resources")) {
            Map<String, @Nullable Object> entry =
                    TerraformJson.object("address", prefix + TerraformJson.text(resource, "address"), "module", module);
            List.of("mode", "type", "name").forEach(field -> entry.put(field, TerraformJson.text(resource, field)));
            entry.put(
                    "provisioners",
                    resource.path("provisioners")
                            .valueStream()
                            .map(provisioner -> TerraformJson.text(provisioner, "type"))
                            .toList());
            resources.add(withReferences(entry, resource));
        }
        for (Map.Entry<String, JsonNode> call : body.path("module_calls").properties()) {
            String address = prefix + "module." + call.getKey();
            JsonNode called = call.getValue().path("module");
            modules.add(withReferences(
                    TerraformJson.object(
                            "address",
                            address,
                            "module",
                            module,
                            "name",
                            call.getKey(),
                            "source",
                            TerraformJson.text(call.getValue(), "source"),
                            "variables",
                            variables(called),
                            "outputs",
                            outputs(called)),
                    call.getValue()));
            add(address, called);
        }
    }

    private static Map<String, @Nullable Object> withReferences(Map<String, @Nullable Object> entry, JsonNode block) {
        entry.put("count", block.has("count_expression"));
        entry.put("for_each", block.has("for_each_expression"));
        entry.put(
                "depends_on",
                block.path("depends_on").valueStream().map(TerraformJson::plain).toList());
        entry.put(
                "references",
                references(
                        block.path("expressions"), block.path("count_expression"), block.path("for_each_expression")));
        return entry;
    }

    private static Map<String, Object> variables(JsonNode module) {
        Map<String, Object> variables = new TreeMap<>();
        module.path("variables")
                .forEachEntry((name, variable) -> variables.put(
                        name,
                        TerraformJson.object(
                                "sensitive", TerraformJson.isTrue(variable.path("sensitive")),
                                "default", TerraformJson.plain(variable.path("default")),
                                "description", TerraformJson.text(variable, "description"))));
        return variables;
    }

    private static Map<String, Object> outputs(JsonNode module) {
        Map<String, Object> outputs = new TreeMap<>();
        module.path("outputs")
                .forEachEntry((name, output) -> outputs.put(
                        name,
                        TerraformJson.object(
                                "sensitive", TerraformJson.isTrue(output.path("sensitive")),
                                "description", TerraformJson.text(output, "description"),
                                "references", references(output.path("expression")))));
        return outputs;
    }

    private static List<String> references(JsonNode... expressions) {
        return Arrays.stream(expressions)
                .flatMap(PlanConfiguration::referencesIn)
                .distinct()
                .sorted()
                .toList();
    }

    /** A constant is passed over, or it could hold a list that poses as references. */
    private static Stream<String> referencesIn(JsonNode node) {
        if (node.has("constant_value")) {
            return Stream.empty();
        }
        return node.path("references").path(0).isString()
                ? node.path("references").valueStream().map(JsonNode::asString)
                : node.valueStream().flatMap(PlanConfiguration::referencesIn);
    }
}
