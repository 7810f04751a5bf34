package dev.shakedown.bench;

import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/**
 * Sweeps on worker processes, which share this machine with Temporal's development server and with Postgres.
 *
 * @param trials of each timed sweep with slow calls
 */
record WorkersScenario(Path root, WorkloadRunner runner, int trials) {
    private static final int SLOTS = 20;
    private static final int CALL_MILLIS = 1000;

    /** The network namespace is the benchmark's own, so the port is free. */
    private static final String TEMPORAL = "127.0.0.1:7233";

    private record Timed(double trialsPerSecond, double cpuMillisPerTrial) {}

    List<ResultRow> run() throws IOException, InterruptedException {
        ShakedownHarness engine = new ShakedownHarness(root, "", false);
        Path folder = runner.freshFolder();
        TimedCommands shell = new TimedCommands(folder, engine.variables(folder, ""));
        List<Process> daemons = new ArrayList<>();
        try {
            String server = "temporal server start-dev --headless --ip 127.0.0.1 --db-filename temporal.db"
                    + " --sqlite-pragma journal_mode=WAL --sqlite-pragma synchronous=NORMAL";
            start(shell, daemons, List.of(server.split(" ", -1)), ":7233");
            Timed one = withWorkers(1, engine, shell, daemons);
            Timed three = withWorkers(2, engine, shell, daemons);
            Timed flatOut = sweep(engine, shell, 3 * trials, 0);
            return List.of(
                    row("Trials a second, one worker", "%.1f", one.trialsPerSecond()),
                    row("Three workers against one", "%.2f times", three.trialsPerSecond() / one.trialsPerSecond())
                            .atLeast(2.6),
                    row(
                            "A slot's time a trial beyond its call, three workers",
                            "%.0f ms",
                            1000 * 3 * SLOTS / three.trialsPerSecond() - CALL_MILLIS),
                    row("Trials a second, instant replies", "%.0f", flatOut.trialsPerSecond()),
                    row("CPU a trial, with Temporal and Postgres", "%.1f ms", flatOut.cpuMillisPerTrial()));
        } finally {
            for (Process daemon : daemons.reversed()) {
                daemon.destroy();
                daemon.waitFor();
            }
        }
    }

    private Timed withWorkers(int more, ShakedownHarness engine, TimedCommands shell, List<Process> daemons)
            throws IOException, InterruptedException {
        String launcher = root.resolve("scripts/shakedown").toString();
        for (int i = 0; i < more; i++) {
            // The folder's configuration names an earlier mock, and a worker's own providers come first.
            String server = "--temporal=" + TEMPORAL;
            start(
                    shell,
                    daemons,
                    List.of(launcher, "worker", server, "--slots=" + SLOTS, "--config=/dev/null"),
                    "Ready");
        }
        // Workers run for days, so their first minute is not timed.
        sweep(engine, shell, trials, 0);
        return sweep(engine, shell, trials, CALL_MILLIS);
    }

    private static Timed sweep(ShakedownHarness engine, TimedCommands shell, int count, int callMillis)
            throws IOException, InterruptedException {
        System.err.println(ShakedownHarness.NAME + ": " + Texts.count(count, "trial") + " on workers");
        BenchWorkload work =
                new BenchWorkload(count, 1000, MockBehaviour.answering(callMillis), BenchWorkload.Tuning.DECLARED);
        try (MockProviderProcess mock = new MockProviderProcess(work.behaviour())) {
            List<String> command = engine.prepare(shell, work, mock.baseUrl());
            command.addAll(List.of("--temporal", TEMPORAL));
            double cpuBefore = TimedCommands.cpuSecondsOfAllBut(mock.pid());
            // It exits with 0 only if every trial has a result that is no error.
            if (shell.start(command, "run.log").waitFor() != 0) {
                throw new IOException(
                        "The sweep failed: " + Files.readString(shell.folder().resolve("run.log")));
            }
            double cpuSeconds = TimedCommands.cpuSecondsOfAllBut(mock.pid()) - cpuBefore;
            MockTraffic traffic = mock.traffic();
            if (traffic.requests() != count) {
                throw new IOException(count + " trials made " + traffic.requests() + " calls.");
            }
            return new Timed(count / traffic.activeSeconds(), 1000 * cpuSeconds / count);
        }
    }

    /** @param ready what it prints once it is */
    private static void start(TimedCommands shell, List<Process> daemons, List<String> command, String ready)
            throws IOException, InterruptedException {
        String log = "daemon-" + daemons.size() + ".log";
        daemons.add(shell.start(command, log));
        while (!Files.readString(shell.folder().resolve(log)).contains(ready)) {
            if (!daemons.getLast().isAlive()) {
                throw new IOException(command + " did not start: "
                        + Files.readString(shell.folder().resolve(log)));
            }
            Thread.sleep(100);
        }
    }

    private static ResultRow row(String measure, String format, double value) {
        return ResultRow.of(measure, format, Map.of(ShakedownHarness.NAME, value));
    }
}
