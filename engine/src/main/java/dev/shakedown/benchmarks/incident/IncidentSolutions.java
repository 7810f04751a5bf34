package dev.shakedown.benchmarks.incident;

import dev.shakedown.engine.solver.SolutionScript;
import dev.shakedown.runtime.session.ShellTool;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Solution;
import dev.shakedown.spi.ValidationPlan;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Composes an incident's solutions from the repairs of its faults. Each differs from the reference in one fault.
 *
 * @param variables the names that each step gets as {@code $VAR_name}
 */
record IncidentSolutions(Incident incident, Set<String> variables) {
    Solution reference() {
        return compose("solution", null, List.of(), true);
    }

    /** Each tempting repair, and the reference less each repair. */
    List<Solution> wrong() {
        List<Solution> wrong = new ArrayList<>();
        for (Fault fault : incident.faults()) {
            // The report stays right, so that only the estate's state can give the repair away.
            fault.tempting()
                    .forEach((name, tempting) ->
                            wrong.add(compose(fault.name() + ": " + name, fault, tempting.steps(), true)));
            // With one fault, this is what doing nothing proves.
            if (incident.faults().size() > 1) {
                wrong.add(compose(fault.name() + ": left out", fault, List.of(), false));
            }
        }
        return wrong;
    }

    ValidationPlan plan() {
        List<Solution> right = new ArrayList<>();
        Map<String, List<String>> caughtBy = new HashMap<>();
        for (Fault fault : incident.faults()) {
            fault.right().forEach((name, steps) -> right.add(compose(fault.name() + ": " + name, fault, steps, true)));
            fault.tempting().forEach((name, tempting) -> caughtBy.put(fault.name() + ": " + name, tempting.caughtBy()));
        }
        return new ValidationPlan(right, caughtBy, List.of());
    }

    /**
     * @param steps take the place of the changed fault's repair
     * @param reported whether the report speaks of the changed fault
     */
    private Solution compose(String name, @Nullable Fault changed, List<String> steps, boolean reported) {
        List<Message> replies = new ArrayList<>();
        for (Fault fault : incident.inPlantingOrder().reversed()) {
            for (String step : fault.equals(changed) ? steps : fault.repair()) {
                replies.add(call("call_" + (replies.size() + 1) + "_1", step));
            }
        }
        replies.add(Message.assistant(HandoverReport.write(incident, fault -> reported || !fault.equals(changed))));
        return new Solution(name, FileTree.EMPTY, replies);
    }

    private Message call(String id, String step) {
        String script = EstateScripts.functionsFor(step) + "set -e\n" + step;
        String command = SolutionScript.command(
                FileTree.ofText(Map.of(SolutionScript.NAME, script + "\n")),
                variables.stream().filter(name -> step.contains("VAR_" + name)).toList());
        return new Message(
                Message.Speaker.ASSISTANT,
                List.of(new MessagePart.ToolCall(id, ShellTool.NAME, Json.write(Map.of("command", command)))));
    }
}
