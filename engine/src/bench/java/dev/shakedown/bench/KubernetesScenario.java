package dev.shakedown.bench;

import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Times trials that do nothing but ask their cluster whether it is ready, one at a time. */
record KubernetesScenario(Path root, WorkloadRunner runner, int trials) {
    private static final double TARGET_SECONDS = 15;

    List<ResultRow> run() throws IOException, InterruptedException {
        List<ResultRow> rows = new ArrayList<>(List.of(measure("A control plane", false, "get --raw /readyz")));
        if (Boolean.getBoolean("bench.privileged")) {
            rows.add(measure("A cluster with a node", true, "wait --for=condition=Ready node/node1 --timeout=0"));
        } else {
            System.err.println("A cluster with a node is left out, since it needs root.");
        }
        return rows;
    }

    private ResultRow measure(String name, boolean node, String question) throws IOException, InterruptedException {
        Path folder = runner.freshFolder();
        TimedCommands shell = new TimedCommands(
                folder, Map.of("SHAKEDOWN_HOME", folder.resolve("home").toString()));
        shell.write("shakedown.yaml", "{}");
        shell.write(
                "ready/task.yaml",
                Json.write(Map.of(
                        "prompt",
                        "Do nothing.",
                        "solution",
                        "Done.",
                        "environment",
                        Map.of("type", "kubernetes", "node", node),
                        "checks",
                        List.of(Map.of("command", "kubectl " + question)))));
        ShakedownHarness harness = new ShakedownHarness(root, "", false);
        shell.run(harness.command(
                "run",
                "./ready",
                "--models",
                "oracle",
                "--repeats",
                String.valueOf(trials),
                "--concurrency",
                "1",
                "--yes"));
        List<Double> seconds = shell.run(harness.command("export", "latest", "--format", "trials"))
                .lines()
                .map(Json.MAPPER::readTree)
                .filter(trial -> trial.required("status").asString().equals("passed"))
                .map(trial -> trial.required("elapsed_ms").asDouble() / 1000)
                .sorted()
                .toList();
        if (seconds.size() != trials) {
            throw new IOException(name + " was ready in " + seconds.size() + " of " + trials + " trials.");
        }
        return ResultRow.of(name + ", slowest whole trial", "%.1f s", Map.of(ShakedownHarness.NAME, seconds.getLast()))
                .atMost(TARGET_SECONDS);
    }
}
