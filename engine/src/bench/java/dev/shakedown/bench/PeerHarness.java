package dev.shakedown.bench;

import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Another harness, from the environment that {@code scripts/bench} installs. */
sealed interface PeerHarness extends MeasuredHarness {
    Path prefix();

    default String program(String name) {
        return prefix().resolve("bin").resolve(name).toString();
    }

    default StoredTotals readWith(TimedCommands shell, String script) throws IOException, InterruptedException {
        shell.copy(script);
        return Json.MAPPER.readValue(shell.run(List.of(program("python"), script)), StoredTotals.class);
    }

    record Inspect(Path prefix) implements PeerHarness {
        @Override
        public String name() {
            return "Inspect AI";
        }

        @Override
        public Map<String, String> variables(Path folder, String baseUrl) {
            return Map.of("HOME", folder.toString(), "MOCK_BASE_URL", baseUrl, "MOCK_API_KEY", "unused");
        }

        @Override
        public List<String> prepare(TimedCommands shell, BenchWorkload workload, String baseUrl) throws IOException {
            shell.copy("inspect_task.py");
            shell.write("cases.jsonl", workload.plainCases());
            String concurrency = String.valueOf(workload.concurrency());
            List<String> command = new ArrayList<>(List.of(
                    program("inspect"),
                    "eval",
                    "inspect_task.py",
                    "--model=openai-api/mock/mock",
                    "--log-dir=logs",
                    "--display=none",
                    "--no-log-realtime",
                    "--no-score-display",
                    "--ctl-server=false"));
            command.addAll(
                    switch (workload.tuning()) {
                        case DECLARED -> List.of("--max-connections", concurrency, "--max-samples", concurrency);
                        case ADAPTIVE -> List.of("--adaptive-connections", concurrency);
                    });
            return command;
        }

        @Override
        public StoredTotals stored(TimedCommands shell) throws IOException, InterruptedException {
            return readWith(shell, "inspect_results.py");
        }

        @Override
        public void forgetResults(TimedCommands shell) throws IOException, InterruptedException {
            shell.run(List.of("rm", "-r", "logs"));
        }
    }

    record Promptfoo(Path prefix) implements PeerHarness {
        /** It only ever lowers its concurrency, and more than this just brings more refusals. */
        private static final int ADAPTIVE_START = 100;

        @Override
        public String name() {
            return "promptfoo";
        }

        @Override
        public Map<String, String> variables(Path folder, String baseUrl) {
            return Map.of(
                    "HOME", folder.toString(),
                    "OPENAI_API_KEY", "unused",
                    "PROMPTFOO_CONFIG_DIR", folder.resolve("state").toString(),
                    "PROMPTFOO_DISABLE_TELEMETRY", "1",
                    "PROMPTFOO_DISABLE_UPDATE", "1",
                    "PROMPTFOO_DISABLE_SHARING", "1",
                    "PROMPTFOO_DISABLE_REMOTE_GENERATION", "1");
        }

        @Override
        public List<String> prepare(TimedCommands shell, BenchWorkload workload, String baseUrl) throws IOException {
            var checks = List.of(Map.of("type", "contains", "value", MockBehaviour.ANSWER));
            shell.write(
                    "cases.jsonl",
                    workload.cases(prompt -> Map.of("vars", Map.of("question", prompt), "assert", checks)));
            shell.write(
                    "promptfooconfig.json",
                    Json.write(Map.of(
                            "prompts", List.of("{{question}}"),
                            "providers",
                                    List.of(Map.of("id", "openai:chat:mock", "config", Map.of("apiBaseUrl", baseUrl))),
                            "tests", "file://cases.jsonl")));
            int concurrency = switch (workload.tuning()) {
                case DECLARED -> workload.concurrency();
                case ADAPTIVE -> Math.min(workload.concurrency(), ADAPTIVE_START);
            };
            return List.of(
                    program("node"),
                    program("promptfoo"),
                    "eval",
                    "--max-concurrency=" + concurrency,
                    "--no-cache",
                    "--no-table",
                    "--no-progress-bar",
                    "--no-share");
        }

        @Override
        public StoredTotals stored(TimedCommands shell) throws IOException, InterruptedException {
            return readWith(shell, "promptfoo_results.py");
        }

        @Override
        public void forgetResults(TimedCommands shell) throws IOException, InterruptedException {
            shell.write(
                    "forget.py",
                    "import sqlite3\nsqlite3.connect('state/promptfoo.db', autocommit=True).execute('delete from eval_results')");
            shell.run(List.of(program("python"), "forget.py"));
        }
    }
}
