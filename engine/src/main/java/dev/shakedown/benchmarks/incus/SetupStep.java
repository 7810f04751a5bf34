package dev.shakedown.benchmarks.incus;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.runtime.incus.IncusInstance;
import dev.shakedown.runtime.incus.InstanceGuest;
import dev.shakedown.runtime.incus.InstanceSpecification;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** One step of a task's set-up. Its texts may hold placeholders. */
sealed interface SetupStep {
    String instance();

    record Run(String instance, String script) implements SetupStep {}

    record TakeSnapshot(String instance, String name) implements SetupStep {}

    record Power(String instance, boolean stop, boolean start) implements SetupStep {}

    /** @param instances the first is the default */
    static SetupStep read(InputNode node, List<String> instances) {
        if (!node.isMapping()) {
            return run(instances.getFirst(), node);
        }
        node.allow("instance", "run", "snapshot", "action");
        String instance = node.get("instance")
                .choice("instance", instances.stream().collect(Collectors.toMap(name -> name, name -> name)))
                .orElse(instances.getFirst());
        if (Stream.of("run", "snapshot", "action")
                        .filter(key -> node.get(key).isPresent())
                        .count()
                != 1) {
            node.problem("a step needs exactly one of: run, snapshot, action");
            return new Run(instance, "");
        }
        if (node.get("run").isPresent()) {
            return run(instance, node.get("run"));
        }
        Optional<String> snapshot = node.get("snapshot").text();
        if (snapshot.isPresent()) {
            if (!IncusInstance.SNAPSHOT_NAME
                    .matcher(InstanceSpecification.example(snapshot.get()))
                    .matches()) {
                node.get("snapshot").problem("a snapshot's name has " + IncusInstance.SNAPSHOT_RULE);
            }
            return new TakeSnapshot(instance, snapshot.get());
        }
        Map<String, SetupStep> actions = Map.of(
                "start", new Power(instance, false, true),
                "stop", new Power(instance, true, false),
                "restart", new Power(instance, true, true));
        return node.get("action").choice("action", actions).orElse(new Run(instance, ""));
    }

    private static SetupStep run(String instance, InputNode node) {
        String script = node.required().text().orElse("");
        if (script.getBytes(UTF_8).length > InstanceGuest.LONGEST_SCRIPT) {
            node.problem("the script is too long; put it in files/ and run it from there");
        }
        return new Run(instance, script);
    }
}
