package dev.shakedown.runtime.oci;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import dev.shakedown.util.input.YamlReader;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;

/** Makes a plan of a request and the Compose file among its files. Without one, the plan has only the guest. */
final class ComposeReader {
    private static final int MOST_SERVICES = 32;

    private ComposeReader() {}

    static ContainerPlan read(ContainerRequest request, ContainerSettings settings, HostVariables variables) {
        InputProblems problems = new InputProblems();
        InputNode file = request.compose()
                .fileIn(request.files())
                .flatMap(name -> TextFiles.decode(
                                "environment/" + name,
                                request.files().get(name).orElseThrow().content(),
                                problems)
                        .flatMap(text -> YamlReader.parse("environment/" + name, text, problems)))
                .orElseGet(() -> InputNode.of("environment", null, problems));
        ComposeValues values = new ComposeValues(request, settings, variables, file, problems);
        values.honour(file, "version", "name", "services", "volumes", "networks");
        for (InputNode volume : file.get("volumes").entries().values()) {
            values.honour(volume, "name", "labels", "driver");
        }
        for (InputNode network : file.get("networks").entries().values()) {
            values.honour(network, "name", "labels", "driver", "internal", "attachable");
        }
        Map<String, InputNode> nodes = new LinkedHashMap<>(file.get("services").entries());
        // Compose starts these only when it is told to.
        nodes.values().removeIf(service -> service.get("profiles").isPresent());
        nodes.putIfAbsent(ContainerService.MAIN, file.like(null));
        Map<String, ContainerService> ordered = new LinkedHashMap<>();
        if (nodes.size() > MOST_SERVICES) {
            file.get("services").problem("a task has at most " + MOST_SERVICES + " services");
        } else {
            List<ContainerService> waiting = new ArrayList<>();
            nodes.forEach((name, node) -> waiting.add(new ComposeService(name, node, values).read()));
            order(waiting, nodes, ordered);
        }
        List<String> mistakes = List.of();
        try {
            problems.throwIfAny();
        } catch (UserError e) {
            mistakes = List.of(String.valueOf(e.getMessage()));
        }
        return new ContainerPlan(request, List.copyOf(ordered.values()), mistakes, values.obstacles());
    }

    private static void order(
            List<ContainerService> waiting, Map<String, InputNode> nodes, Map<String, ContainerService> ordered) {
        while (!waiting.isEmpty()) {
            List<ContainerService> ready = waiting.stream()
                    .filter(service ->
                            ordered.keySet().containsAll(service.needs().keySet()))
                    .toList();
            if (ready.isEmpty()) {
                break;
            }
            ready.forEach(service -> ordered.put(service.name(), service));
            waiting.removeIf(service -> ordered.containsKey(service.name()));
        }
        for (ContainerService service : waiting) {
            requireNonNull(nodes.get(service.name()))
                    .problem(service.needs().keySet().stream()
                            .filter(need -> !nodes.containsKey(need))
                            .findFirst()
                            .map(need -> "there is no service '" + need + "'" + Texts.suggest(need, nodes.keySet()))
                            .orElse("'" + service.name() + "' depends on services that can never start"));
        }
    }
}
