package dev.shakedown.benchmarks.terraform;

import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * What a task's repository is planned against.
 *
 * @param state the path of the prior state within the repository, or ""
 * @param otherInputs for each, the arguments are worked out again, with no provider
 */
public record PlanSettings(
        String state, Map<String, @Nullable Object> inputs, List<Map<String, @Nullable Object>> otherInputs) {
    /** @param options the task's {@code environment} */
    public static PlanSettings read(InputNode options) {
        return new PlanSettings(
                options.get("state").text().orElse(""),
                options.get("inputs").values(),
                options.get("other_inputs").list().stream()
                        .map(InputNode::values)
                        .toList());
    }

    /** Whether the task counts on a plan, so that a repository which has none is the task's error. */
    public boolean needPlan() {
        return !state.isEmpty() || !inputs.isEmpty() || !otherInputs.isEmpty();
    }
}
