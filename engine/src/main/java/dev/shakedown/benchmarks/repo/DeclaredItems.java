package dev.shakedown.benchmarks.repo;

import dev.shakedown.spi.Inventory;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The Terraform resources and the Compose services that a repository's files declare. */
final class DeclaredItems {
    private DeclaredItems() {}

    /** @param structures as {@link ValidatorFindings#structures} gives them */
    static List<Inventory.Item> in(Map<String, Object> structures) {
        JsonNode all = Json.MAPPER.valueToTree(structures);
        List<Inventory.Item> items = new ArrayList<>();
        for (JsonNode resource : all.path(TerraformValidator.NAME).path("resources")) {
            if (resource.path("mode").asString("").equals("managed")) {
                items.add(item(
                        Inventory.Kind.RESOURCE,
                        resource.path("address").asString(),
                        identity(resource, all),
                        resource.path("values")));
            }
        }
        // A service has the same name in each project, so it is told apart by the project's file.
        all.path("compose").forEachEntry((file, project) -> {
            // An override is a part of its main file's project.
            if (!file.matches(".*\\.override\\.ya?ml")) {
                project.path("services")
                        .forEachEntry((name, service) ->
                                items.add(item(Inventory.Kind.SERVICE, name, file + " " + name, service)));
            }
        });
        return items;
    }

    /** A resource that is moved is still the same one, and one that the plan replaces is not. */
    private static String identity(JsonNode resource, JsonNode all) {
        boolean replaced = all.path(TerraformValidator.NAME)
                .at("/plan/changes")
                .valueStream()
                .anyMatch(change -> change.path("address").equals(resource.path("address"))
                        && change.path("action").asString("").equals("replace"));
        return resource.path("previous_address").asString("") + (replaced ? " replaced" : "");
    }

    private static Inventory.Item item(Inventory.Kind kind, String name, @Nullable String identity, JsonNode fields) {
        return new Inventory.Item(
                kind, name, identity, fields.isObject() ? Json.readObject(Json.write(fields)) : Map.of());
    }
}
