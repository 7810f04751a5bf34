package dev.shakedown.benchmarks.terraform;

import static java.util.Objects.requireNonNull;

import dev.shakedown.util.Json;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Predicate;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Compares a state with what the tool said it would be. A provisioner runs beside the tool and can write to the state
 * file, but not to a plan. Each method gives the first thing that differs.
 */
final class StateAudit {
    private static final String BUILT_IN = "terraform_data";

    private final JsonNode plan;
    private final Map<List<@Nullable Object>, JsonNode> planned;
    private final TerraformState state;

    StateAudit(JsonNode plan, TerraformState state) {
        this.plan = plan;
        this.planned = changes(plan);
        this.state = state;
    }

    /** @param clean whether the apply finished; if not, a resource may also be as it was before */
    Optional<String> againstPlan(TerraformState before, boolean clean) {
        Set<List<@Nullable Object>> missing = new HashSet<>(planned.keySet());
        for (TerraformState.Resource resource : state.resources()) {
            JsonNode change = planned.get(key(resource));
            missing.remove(key(resource));
            boolean fromPlan = change == null
                    ? resource.mode().equals("data")
                    : isPlanned(resource, change) && echoesInput(resource, clean);
            if (!fromPlan && (clean || !isUntouched(resource, change, before))) {
                return Optional.of(resource.address());
            }
        }
        if (!clean) {
            return Optional.empty();
        }
        return missing.stream()
                .filter(key -> requireNonNull(planned.get(key)).path("after").isObject())
                .map(key -> key.get(2) + "." + key.get(3))
                .findFirst()
                .or(() -> outputs(plan, name -> true));
    }

    /** What the first plan could not know yet, a plan made from the new state works out again. */
    Optional<String> againstNextPlan(JsonNode next) {
        Map<List<@Nullable Object>, JsonNode> replanned = changes(next);
        for (TerraformState.Resource resource : state.resources()) {
            JsonNode first = planned.get(key(resource));
            JsonNode second = replanned.get(key(resource));
            if (first != null && second != null && resource.type().equals(BUILT_IN)) {
                for (String field : List.of("input", "triggers_replace")) {
                    if (hasUnknown(first.path("after_unknown").path(field))
                            && !agrees(
                                    second.path("after").path(field),
                                    second.path("after_unknown").path(field),
                                    resource.values().get(field),
                                    resource)) {
                        return Optional.of(resource.address());
                    }
                }
            }
        }
        return outputs(
                next, name -> hasUnknown(plan.path("output_changes").path(name).path("after_unknown")));
    }

    private Optional<String> outputs(JsonNode of, Predicate<String> compared) {
        Set<String> names = new TreeSet<>(state.outputs().keySet());
        names.addAll(of.path("output_changes").propertyNames());
        return names.stream()
                .filter(compared)
                .filter(name -> {
                    JsonNode change = of.path("output_changes").path(name);
                    boolean sensitive = TerraformJson.isTrue(
                            of.path("planned_values").path("outputs").path(name).path("sensitive"));
                    return !matches(
                                    change.path("after"),
                                    change.path("after_unknown"),
                                    state.outputs().get(name),
                                    true)
                            || (state.outputs().containsKey(name)
                                    && sensitive != state.sensitiveOutputs().contains(name));
                })
                .map(name -> "the output " + name)
                .findFirst();
    }

    private static boolean isPlanned(TerraformState.Resource resource, JsonNode change) {
        return change.path("after").isObject()
                && agrees(change.path("after"), change.path("after_unknown"), resource.values(), resource);
    }

    private static boolean isUntouched(
            TerraformState.Resource resource, @Nullable JsonNode change, TerraformState before) {
        return change == null
                ? before.resources().contains(resource)
                : change.path("before").isObject()
                        && agrees(change.path("before"), Json.MAPPER.missingNode(), resource.values(), resource);
    }

    /** The output of {@code terraform_data} is unknown in the plan, but always comes out as its input. */
    private static boolean echoesInput(TerraformState.Resource resource, boolean clean) {
        Object output = resource.values().get("output");
        return !resource.type().equals(BUILT_IN)
                || Objects.equals(resource.values().get("input"), output)
                || (!clean && output == null);
    }

    /** Older providers may fill in what they planned as null. */
    private static boolean agrees(
            JsonNode known, JsonNode unknown, @Nullable Object actual, TerraformState.Resource resource) {
        return matches(known, unknown, actual, resource.type().equals(BUILT_IN));
    }

    private static boolean matches(JsonNode known, JsonNode unknown, @Nullable Object actual, boolean exact) {
        if (TerraformJson.isTrue(unknown) || (!exact && (known.isNull() || known.isMissingNode()))) {
            return true;
        }
        if (known.isObject() && actual instanceof Map<?, ?> fields) {
            return Stream.concat(
                            known.propertyNames().stream(),
                            fields.keySet().stream().map(String::valueOf))
                    .allMatch(name -> matches(known.path(name), unknown.path(name), fields.get(name), exact));
        }
        if (known.isArray() && actual instanceof List<?> items && hasUnknown(unknown)) {
            // A set's order and size change as its members become known.
            return items.size() <= known.size()
                    && IntStream.range(0, known.size())
                            .allMatch(index -> items.stream()
                                    .anyMatch(item -> matches(known.path(index), unknown.path(index), item, exact)));
        }
        return Objects.equals(TerraformJson.plain(known), actual);
    }

    private static boolean hasUnknown(JsonNode unknown) {
        return TerraformJson.isTrue(unknown) || unknown.valueStream().anyMatch(StateAudit::hasUnknown);
    }

    private static Map<List<@Nullable Object>, JsonNode> changes(JsonNode plan) {
        Map<List<@Nullable Object>, JsonNode> changes = new HashMap<>();
        for (JsonNode resource : plan.path("resource_changes")) {
            if (!resource.has("deposed")) {
                changes.put(
                        Arrays.asList(
                                TerraformJson.text(resource, "module_address"),
                                TerraformJson.text(resource, "mode"),
                                TerraformJson.text(resource, "type"),
                                TerraformJson.text(resource, "name"),
                                TerraformJson.plain(resource.path("index"))),
                        resource.path("change"));
            }
        }
        return changes;
    }

    private static List<@Nullable Object> key(TerraformState.Resource resource) {
        return Arrays.asList(resource.module(), resource.mode(), resource.type(), resource.name(), resource.index());
    }
}
