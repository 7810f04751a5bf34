package dev.shakedown.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;

/** Times the API's lists and summaries on one large sweep, which the baselines really run first. */
record ApiScenario(Path root, WorkloadRunner runner, int tasks) {
    private static final int REPEATS = 50;
    private static final int ROUNDS = 5;

    List<ResultRow> run() throws IOException, InterruptedException {
        Path folder = runner.freshFolder();
        TimedCommands shell = new TimedCommands(
                folder, Map.of("SHAKEDOWN_HOME", folder.resolve("home").toString()));
        shell.write(
                "cases.jsonl",
                new BenchWorkload(tasks, 1, MockBehaviour.answering(0), BenchWorkload.Tuning.DECLARED).plainCases());
        System.err.printf("Storing %,d trials%n", 2 * tasks * REPEATS);
        shell.run(List.of(
                root.resolve("scripts/shakedown").toString(),
                "run",
                "cases.jsonl",
                "--models=oracle,sloppy",
                "--repeats=" + REPEATS));
        try (ServiceProcess server = new ServiceProcess(root, shell)) {
            long start = System.nanoTime();
            String sweep = "/sweeps/" + server.get("/sweeps").at("/items/0/id").asString();
            long results = server.get(sweep + "/summary")
                    .path("models")
                    .valueStream()
                    .mapToLong(model ->
                            model.path("passed").asLong() + model.path("failed").asLong())
                    .sum();
            server.get(sweep + "/timeline");
            double once = (System.nanoTime() - start) / 1e9;
            if (results != 2L * tasks * REPEATS) {
                throw new IOException("The summary counts " + results + " results.");
            }
            String task = server.get(sweep + "/grid?limit=1&cursor=" + (tasks - 1))
                    .at("/items/0/task")
                    .asString();
            String trials = sweep + "/trials?";
            List<String> lists = List.of(
                    "/sweeps",
                    trials,
                    trials + "order=recent",
                    trials + "status=failed",
                    trials + "status=error",
                    trials + "model=sloppy&cursor=1-" + tasks / 2 + "-1_0",
                    trials + "task=" + task,
                    sweep + "/grid?cursor=" + tasks / 2,
                    sweep + "/grid?q=" + task);
            return List.of(
                    row("Making the sweep's digests, once", "%.1f s", once),
                    row("The slowest list", "%.0f ms", slowest(server, lists)).atMost(200),
                    row(
                                    "The slowest summary",
                                    "%.0f ms",
                                    slowest(server, List.of(sweep, sweep + "/summary", sweep + "/timeline")))
                            .atMost(200));
        }
    }

    /** By the median of each one's rounds. */
    private static double slowest(ServiceProcess server, List<String> paths) throws IOException, InterruptedException {
        double slowest = 0;
        for (String path : paths) {
            double[] millis = new double[ROUNDS];
            for (int round = 0; round < ROUNDS; round++) {
                long start = System.nanoTime();
                server.get(path);
                millis[round] = (System.nanoTime() - start) / 1e6;
            }
            double median = StoredTotals.median(
                    IntStream.range(0, ROUNDS).mapToObj(round -> millis[round]).toList());
            System.err.printf("%6.0f ms, at first %6.0f ms  %s%n", median, millis[0], path);
            slowest = Math.max(slowest, median);
        }
        return slowest;
    }

    private static ResultRow row(String measure, String format, double value) {
        return ResultRow.of(measure, format, Map.of(ShakedownHarness.NAME, value));
    }
}
