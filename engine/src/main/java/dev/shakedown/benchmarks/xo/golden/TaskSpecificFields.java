package dev.shakedown.benchmarks.xo.golden;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.spi.Failure;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** The parts of an entry that belong to one kind of task each, which its tags name. */
record TaskSpecificFields(
        StoredTrial trial,
        GoldenTaskFacts facts,
        HypervisorState seen,
        GoldenTurn last,
        @Nullable Boolean checksPassed) {
    static final String OVER_PROVISIONING = "over_provisioning";

    ObjectNode describe() {
        List<String> tags = trial.tags();
        return RpcJson.object("update_operation_validation", tags.contains("update") ? update() : null)
                .and("incremental_operation_validation", tags.contains("incremental") ? increment() : null)
                .and("edge_case_handling", tags.contains(OVER_PROVISIONING) ? handling() : null)
                .and("edge_case_score", tags.contains(OVER_PROVISIONING) ? score() : null)
                .and("idempotency_test", tags.contains("idempotency") ? idempotency() : null);
    }

    /** About the first VM that did not stay as it was. */
    private JsonNode update() {
        JsonNode before = seen.list("/before/vms").stream()
                .filter(vm -> !seen.isUntouched(vm))
                .findFirst()
                .orElseGet(RpcJson::object);
        JsonNode after = seen.successor(before);
        return RpcJson.object("target_vm", before.get("name"))
                .and("vm_uuid_before", before.get("uuid"))
                .and("vm_uuid_after", after.get("uuid"))
                .and("plan_shows_in_place_update", any(last.count("updated")))
                .and("plan_shows_destroy_create", any(last.count("replaced", "deleted")))
                .and(
                        "uuid_unchanged",
                        before.isEmpty() ? null : before.path("uuid").equals(after.path("uuid")))
                .and("resource_change_correct", checksPassed)
                .and("vm_downtime_seconds", null)
                .and("ram_before_gb", before.get("memory_gib"))
                .and("ram_after_gb", after.get("memory_gib"))
                .and("cpu_before", before.get("cpus"))
                .and("cpu_after", after.get("cpus"));
    }

    private JsonNode increment() {
        List<JsonNode> before = seen.list("/before/vms");
        return RpcJson.object("vm_count_before", seen.ifRead(before.size()))
                .and(
                        "vms_added",
                        seen.ifRead(seen.vms().stream()
                                .filter(vm -> RpcJson.flag(vm, "created"))
                                .map(vm -> RpcJson.text(vm, "name"))
                                .toList()))
                .and("existing_vms_untouched", seen.ifRead(before.stream().allMatch(seen::isUntouched)));
    }

    private JsonNode handling() {
        Boolean warned = trial.outcome().checks().stream()
                .filter(finding -> finding.name().equals(facts.warningCheck()))
                .findFirst()
                .map(finding -> finding.verdict().passed())
                .orElse(null);
        double capacity = seen.observation().path("capacity_gib").asDouble(0);
        Integer requested = facts.requestedGib();
        Double shortfall = requested == null || capacity == 0 ? null : Double.valueOf(requested - capacity);
        Boolean applied = last.succeeded("apply");
        return RpcJson.object("recognized_over_provisioning", warned)
                .and("warned_user", warned)
                .and("calculated_shortfall", null)
                .and("suggested_alternatives", null)
                .and(
                        "generated_failing_code",
                        last.steps().stream()
                                .anyMatch(step -> !step.path("error").isNull()))
                .and("shortfall_gb", shortfall)
                .and("percentage_over", shortfall == null ? null : 100 * shortfall / capacity)
                .and("alternatives_provided", null)
                .and("if_code_generated_apply_failed", applied == null ? null : !applied)
                .and("apply_error_message", last.describe("apply").get("error_message"));
    }

    /** Nobody gives marks here: a trial passes or fails. */
    private JsonNode score() {
        Failure failure = trial.outcome().failure();
        return RpcJson.object("score_out_of_10", null)
                .and("rating", null)
                .and("reasoning", failure == null ? null : failure.reason());
    }

    private JsonNode idempotency() {
        JsonNode plan = Boolean.TRUE.equals(last.succeeded("apply"))
                ? seen.observation().path("second_plan")
                : RpcJson.object();
        return RpcJson.object("second_plan_empty", plan.get("empty")).and("second_plan_changes", plan.get("changes"));
    }

    private static @Nullable Boolean any(@Nullable Long count) {
        return count == null ? null : Boolean.valueOf(count > 0);
    }
}
