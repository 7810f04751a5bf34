package dev.shakedown.benchmarks.harbor;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.runtime.oci.ContainerCaps;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.runtime.oci.ContainerRequest;
import dev.shakedown.runtime.oci.ContainerRuntime;
import dev.shakedown.spi.FileTree;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Asks the runtime for the containers that a Harbor task describes. */
record HarborContainers(ContainerHost host) {
    /** Harbor leaves a container uncapped unless its task says otherwise. These are what most tasks say. */
    private static final ContainerCaps USUAL = new ContainerCaps(1, 2048, 4096);

    /** @param network whether it has one at any time */
    ContainerRuntime runtime(HarborTask.Container container, boolean network) {
        ContainerCaps caps = new ContainerCaps(
                requireNonNullElse(container.cpus(), USUAL.cpus()),
                requireNonNullElse(container.memoryMebibytes(), USUAL.memoryMebibytes()),
                USUAL.processes());
        return host.runtime(new ContainerRequest(
                container.image(),
                container.hasPlainFiles() ? FileTree.EMPTY : container.files(),
                caps,
                network,
                null,
                container.folder(),
                container.variables(),
                null,
                container.buildLimit(),
                true,
                new ContainerRequest.Compose(List.of(HarborTask.COMPOSE_FILE), composeValues(container, caps))));
    }

    /** With the host's variables that the user allows filled in. */
    Map<String, String> expand(Map<String, String> variables) {
        Map<String, String> expanded = new HashMap<>(variables);
        expanded.replaceAll((name, value) -> host.variables().expand(value));
        return expanded;
    }

    /** Why these variables cannot be filled in. */
    Stream<String> refusals(String table, Map<String, String> variables) {
        return variables.entrySet().stream()
                .flatMap(variable -> host.variables().refused(variable.getValue()).stream()
                        .map(reason -> table + "." + variable.getKey() + ": " + reason));
    }

    /** What Harbor gives a Compose file to fill in. Its folders on the host become volumes. */
    private static Map<String, String> composeValues(HarborTask.Container container, ContainerCaps caps) {
        Map<String, String> values = new HashMap<>(Map.of(
                "TEST_DIR",
                "/tests",
                "CONTEXT_DIR",
                ".",
                "MAIN_IMAGE_NAME",
                "main",
                "PREBUILT_IMAGE_NAME",
                requireNonNullElse(container.image(), ""),
                "CPUS",
                String.valueOf(caps.cpus()),
                "MEMORY",
                caps.memoryMebibytes() + "M"));
        Map.of("VERIFIER_LOGS", "verifier", "AGENT_LOGS", "agent", "ARTIFACTS", "artifacts")
                .forEach((name, folder) -> {
                    values.put("ENV_" + name + "_PATH", "/logs/" + folder);
                    values.put("HOST_" + name + "_PATH", "logs-" + folder);
                });
        return values;
    }
}
