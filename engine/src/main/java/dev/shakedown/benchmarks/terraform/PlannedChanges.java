package dev.shakedown.benchmarks.terraform;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What one plan, or several in a row, would do.
 *
 * @param empty whether it was made, and changes neither a resource nor an output
 */
record PlannedChanges(List<Change> changes, boolean empty) {
    static final PlannedChanges NONE = new PlannedChanges(List.of(), true);

    /** A plan that failed or was skipped, which must not pass for an empty one. */
    static final PlannedChanges UNKNOWN = new PlannedChanges(List.of(), false);

    /** @param action create, update, replace, delete or forget; or move or import if nothing else happens to it */
    record Change(String address, String previousAddress, String action, String reason, boolean imported) {}

    static PlannedChanges of(JsonNode plan) {
        List<Change> changes = new ArrayList<>();
        for (JsonNode resource : plan.path("resource_changes")) {
            String address = TerraformJson.text(resource, "address");
            String previous = TerraformJson.text(resource, "previous_address");
            boolean imported = resource.path("change").has("importing");
            String action = action(resource.path("change"));
            if (action.equals("no-op")) {
                action = imported ? "import" : previous.isEmpty() ? action : "move";
            }
            if (!action.equals("no-op") && !TerraformJson.text(resource, "mode").equals("data")) {
                changes.add(
                        new Change(address, previous, action, TerraformJson.text(resource, "action_reason"), imported));
            }
        }
        boolean outputsStay = plan.path("output_changes")
                .valueStream()
                .allMatch(output -> action(output).equals("no-op"));
        return new PlannedChanges(changes, changes.isEmpty() && outputsStay);
    }

    static String action(JsonNode change) {
        JsonNode actions = change.path("actions");
        return actions.size() > 1 ? "replace" : actions.path(0).asString();
    }

    PlannedChanges plus(PlannedChanges later) {
        return new PlannedChanges(
                Stream.concat(changes.stream(), later.changes.stream()).toList(), empty && later.empty);
    }

    Map<String, @Nullable Object> describe() {
        return TerraformJson.object(
                "created", count("create"),
                "updated", count("update"),
                "replaced", count("replace"),
                "deleted", count("delete"),
                "moved",
                        changes.stream()
                                .filter(change -> !change.previousAddress().isEmpty())
                                .count(),
                "imported", changes.stream().filter(Change::imported).count(),
                "forgotten", count("forget"),
                "empty", empty,
                "changes",
                        changes.stream()
                                .map(change -> TerraformJson.object(
                                        "address",
                                        change.address(),
                                        "previous_address",
                                        change.previousAddress(),
                                        "action",
                                        change.action(),
                                        "reason",
                                        change.reason()))
                                .toList());
    }

    private long count(String action) {
        return changes.stream().filter(change -> change.action().equals(action)).count();
    }
}
