package dev.shakedown.benchmarks.xo.golden;

import dev.shakedown.benchmarks.xo.rpc.RpcJson;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.util.Json;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * A turn whose code was run, read from a trial's attachments.
 *
 * @param plan its counts; null or missing if no plan was made
 * @param code text by path
 * @param logs text by file name
 */
record GoldenTurn(int number, List<JsonNode> steps, JsonNode plan, Map<String, String> code, Map<String, String> logs) {
    static final GoldenTurn NONE = new GoldenTurn(0, List.of(), RpcJson.tree(null), Map.of(), Map.of());

    private static final Pattern MEASUREMENTS = Pattern.compile("steps/turn-(\\d+)\\.json");

    static List<GoldenTurn> all(Transcript transcript) {
        return transcript.attachments().keySet().stream()
                .map(MEASUREMENTS::matcher)
                .filter(Matcher::matches)
                .map(name -> read(Integer.parseInt(name.group(1)), transcript.attachments()))
                .sorted(Comparator.comparingInt(GoldenTurn::number))
                .toList();
    }

    private static GoldenTurn read(int number, Map<String, String> attachments) {
        JsonNode measured = Json.MAPPER.readTree(attachments.get("steps/turn-" + number + ".json"));
        List<JsonNode> steps = measured.path("steps").valueStream().toList();
        String folder = "turn-" + number + "/";
        Map<String, String> code = new TreeMap<>();
        Map<String, String> logs = new TreeMap<>();
        attachments.forEach((name, text) -> {
            if (name.startsWith(folder)) {
                boolean log =
                        steps.stream().anyMatch(step -> name.equals(folder + RpcJson.text(step, "step") + ".log"));
                (log ? logs : code).put(name.substring(folder.length()), text);
            }
        });
        return new GoldenTurn(number, steps, measured.path("plan"), code, logs);
    }

    /** Null if the step was not reached. */
    @Nullable
    Boolean succeeded(String name) {
        JsonNode step = step(name);
        return step.isEmpty() ? null : Boolean.valueOf(step.path("error").isNull());
    }

    JsonNode describe(String name) {
        JsonNode step = step(name);
        Boolean succeeded = succeeded(name);
        boolean planned = succeeded != null && Set.of("plan", "apply").contains(name);
        return RpcJson.object("status", succeeded == null ? "unknown" : succeeded ? "success" : "failed")
                .and("command", step.get("command"))
                .and("exit_code", step.get("exit_code"))
                .and("execution_time_seconds", step.get("seconds"))
                .and("error_message", step.get("error"))
                .and("resources_to_create", planned ? count("created", "replaced") : null)
                .and("resources_to_modify", planned ? count("updated") : null)
                .and("resources_to_destroy", planned ? count("deleted", "replaced") : null);
    }

    /** The sum of some of the plan's counts. */
    @Nullable
    Long count(String... actions) {
        return plan.isObject()
                ? Long.valueOf(Stream.of(actions)
                        .mapToLong(action -> RpcJson.number(plan, "/" + action))
                        .sum())
                : null;
    }

    /** Whether a block of that kind has a first label which starts so. Null if there is no code. */
    @Nullable
    Boolean declares(String kind, String label) {
        Pattern block = Pattern.compile("^[ \\t]*+" + kind + "[ \\t]++\"?" + label, Pattern.MULTILINE);
        return number == 0
                ? null
                : Boolean.valueOf(code.entrySet().stream()
                        .anyMatch(file -> file.getKey().matches(".*\\.(tf|tofu)")
                                && block.matcher(file.getValue()).find()));
    }

    private JsonNode step(String name) {
        return steps.stream()
                .filter(step -> RpcJson.text(step, "step").equals(name))
                .findFirst()
                .orElseGet(RpcJson::object);
    }
}
