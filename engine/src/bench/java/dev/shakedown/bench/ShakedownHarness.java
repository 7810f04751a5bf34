package dev.shakedown.bench;

import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Shakedown, through its launcher, with a private database in the run's folder. */
record ShakedownHarness(Path root, String javaOptions, boolean terraform) implements MeasuredHarness {
    static final String NAME = "Shakedown";

    @Override
    public String name() {
        return NAME;
    }

    @Override
    public Map<String, String> variables(Path folder, String baseUrl) {
        return Map.of("SHAKEDOWN_HOME", folder.resolve("home").toString(), "SHAKEDOWN_JAVA_OPTS", javaOptions);
    }

    @Override
    public List<String> prepare(TimedCommands shell, BenchWorkload workload, String baseUrl) throws IOException {
        Map<String, Object> provider = new HashMap<>(Map.of(
                "api",
                "openai",
                "base_url",
                baseUrl,
                "stream",
                workload.behaviour().chunks() > 0));
        if (workload.tuning() == BenchWorkload.Tuning.DECLARED) {
            provider.put("max_concurrency", workload.concurrency());
        }
        shell.write(
                "shakedown.yaml",
                Json.write(Map.of(
                        "providers",
                        Map.of("mock", provider),
                        "models",
                        Map.of("mock", Map.of("provider", "mock", "id", "mock")))));
        List<String> command =
                command("run", "--models", "mock", "--concurrency", String.valueOf(workload.concurrency()), "--yes");
        if (terraform) {
            shell.copy("hosts/task.yaml");
            command.addAll(List.of("--repeats", String.valueOf(workload.trials()), "./hosts"));
        } else {
            shell.write("cases.jsonl", workload.plainCases());
            command.add("cases.jsonl");
        }
        return command;
    }

    @Override
    public StoredTotals stored(TimedCommands shell) throws IOException, InterruptedException {
        List<Double> millis = shell.run(command("export", "latest", "--format", "trials"))
                .lines()
                .map(Json.MAPPER::readTree)
                .filter(trial -> trial.required("status").asString().equals("passed"))
                .map(trial -> trial.required("model_ms").asDouble())
                .toList();
        return new StoredTotals(millis.size(), millis);
    }

    List<String> command(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(root.resolve("scripts/shakedown").toString()));
        command.addAll(List.of(arguments));
        command.addAll(List.of("--config", "shakedown.yaml"));
        return command;
    }
}
