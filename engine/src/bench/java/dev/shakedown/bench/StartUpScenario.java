package dev.shakedown.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;

/** Times short commands through the launcher. */
record StartUpScenario(Path root, WorkloadRunner runner) {
    private static final int RUNS = 9;

    List<ResultRow> run() throws IOException, InterruptedException {
        Path folder = runner.freshFolder();
        TimedCommands shell = new TimedCommands(
                folder, Map.of("SHAKEDOWN_HOME", folder.resolve("home").toString()));
        shell.write("cases.jsonl", "{\"prompt\": \"Say yes.\", \"expected\": \"yes\"}");
        List<String> sweep = command("run", "cases.jsonl", "--models", "oracle");
        // The first makes the database and records the class archive, and the second adopts that.
        shell.run(sweep);
        shell.run(sweep);
        return List.of(
                median("`--help`", shell, command("--help")).atMost(0.4),
                median("One trial, on a stopped database", shell, sweep).atMost(3));
    }

    private static ResultRow median(String measure, TimedCommands shell, List<String> command)
            throws IOException, InterruptedException {
        double[] seconds = new double[RUNS];
        for (int run = 0; run < RUNS; run++) {
            seconds[run] = shell.time(command, TimedCommands.Watcher.NONE).wallSeconds();
        }
        Arrays.sort(seconds);
        return ResultRow.of(measure, "%.2f s", Map.of(ShakedownHarness.NAME, seconds[RUNS / 2]));
    }

    private List<String> command(String... arguments) {
        List<String> command =
                new ArrayList<>(List.of(root.resolve("scripts/shakedown").toString()));
        command.addAll(List.of(arguments));
        return command;
    }
}
