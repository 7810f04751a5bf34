package dev.shakedown.bench;

import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.DoubleSummaryStatistics;
import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;

/**
 * What the model gateway adds to a call's first byte. The same client runs as an agent in a sweep, and by itself against
 * the provider.
 *
 * @param streams that each agent keeps open
 */
record GatewayScenario(Path root, WorkloadRunner runner, int streams) {
    private static final int AGENTS = 10;
    private static final int ROUNDS = 8;
    private static final int REPLY_SECONDS = 10;
    private static final int CHUNKS = 50;
    private static final String PYTHON = "/usr/bin/python3";

    List<ResultRow> run() throws IOException, InterruptedException {
        MockBehaviour behaviour = MockBehaviour.answering(REPLY_SECONDS * 1000L).streaming(CHUNKS, Integer.MAX_VALUE);
        Path folder = runner.freshFolder();
        TimedCommands shell = new TimedCommands(
                folder, Map.of("SHAKEDOWN_HOME", folder.resolve("home").toString()));
        shell.copy("agent/streams.py");
        List<Double> heaps = new ArrayList<>();
        try (MockProviderProcess provider = new MockProviderProcess(behaviour)) {
            double direct = median(direct(folder, provider));
            double relayed = median(relayed(shell, provider, heaps));
            return List.of(
                    row("First byte with no gateway, median", "%.1f ms", direct),
                    row("Added by the gateway, " + AGENTS * streams + " streams open", "%.1f ms", relayed - direct)
                            .atMost(5),
                    row("Live heap in the third round", "%.1f MiB", heaps.getFirst()),
                    row("Live heap in the last round", "%.1f MiB", heaps.getLast())
                            .atMost(1.2 * heaps.getFirst()));
        }
    }

    private List<String> direct(Path folder, MockProviderProcess provider) throws IOException, InterruptedException {
        TimedCommands shell =
                new TimedCommands(folder, Map.of("OPENAI_BASE_URL", provider.baseUrl(), "OPENAI_API_KEY", "none"));
        List<Process> clients = new ArrayList<>();
        for (int agent = 0; agent < AGENTS; agent++) {
            clients.add(shell.start(client("agent/streams.py"), "direct-" + agent));
        }
        List<String> reports = new ArrayList<>();
        for (Process client : clients) {
            int exitCode = client.waitFor();
            reports.add(Files.readString(folder.resolve("direct-" + reports.size())));
            if (exitCode != 0) {
                throw new IOException("A client failed: " + reports.getLast());
            }
        }
        return reports;
    }

    private List<String> relayed(TimedCommands shell, MockProviderProcess provider, List<Double> heaps)
            throws IOException, InterruptedException {
        shell.write(
                "shakedown.yaml",
                Json.write(Map.of(
                        "providers",
                                Map.of(
                                        "mock",
                                        Map.of(
                                                "base_url",
                                                provider.baseUrl(),
                                                "max_concurrency",
                                                2 * AGENTS * streams)),
                        "models", Map.of("mock", Map.of("provider", "mock", "id", "mock")),
                        "agents",
                                Map.of(
                                        "streams",
                                        Map.of(
                                                "run",
                                                client("/opt/agent/streams.py"),
                                                "files",
                                                "agent",
                                                "model",
                                                "mock")))));
        shell.write("jobs/stream/task.yaml", "prompt: Go.\nchecks: [{contains: millis}]");
        ShakedownHarness harness = new ShakedownHarness(root, "", false);
        int before = provider.traffic().requests();
        shell.time(
                harness.command(
                        "run",
                        "./jobs",
                        "--models",
                        "streams",
                        "--repeats",
                        String.valueOf(AGENTS),
                        "--concurrency",
                        String.valueOf(AGENTS),
                        "--max-iterations",
                        String.valueOf(streams * ROUNDS),
                        "--yes"),
                engine -> {
                    for (double rounds : new double[] {2.5, ROUNDS - 0.5}) {
                        while (engine.isAlive() && provider.traffic().requests() - before < rounds * AGENTS * streams) {
                            Thread.sleep(500);
                        }
                        heaps.add(WorkloadRunner.liveMebibytes(engine));
                    }
                });
        return shell.run(harness.command("export", "latest", "--format", "trials"))
                .lines()
                .map(Json.MAPPER::readTree)
                .filter(trial -> trial.required("status").asString().equals("passed"))
                .map(trial -> trial.required("answer").asString())
                .toList();
    }

    private List<String> client(String script) {
        return List.of(PYTHON, script, String.valueOf(streams), String.valueOf(ROUNDS), String.valueOf(REPLY_SECONDS));
    }

    private static double median(List<String> reports) throws IOException {
        List<JsonNode> read = reports.stream().map(Json.MAPPER::readTree).toList();
        DoubleSummaryStatistics began = read.stream()
                .mapToDouble(report -> report.required("began").asDouble())
                .summaryStatistics();
        if (read.size() != AGENTS || began.getMax() - began.getMin() > REPLY_SECONDS) {
            throw new IOException(
                    "The " + AGENTS + " clients did not all run together. Each sandbox needs 1 GiB of memory.");
        }
        return StoredTotals.median(read.stream()
                .flatMap(report -> report.required("millis").valueStream())
                .map(JsonNode::asDouble)
                .toList());
    }

    private static ResultRow row(String measure, String format, double value) {
        return ResultRow.of(measure, format, Map.of(ShakedownHarness.NAME, value));
    }
}
