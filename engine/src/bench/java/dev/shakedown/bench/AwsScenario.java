package dev.shakedown.bench;

import java.io.IOException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.TimeUnit;

/** Measures the processor time of a small AWS trial: the task that {@code new --kind aws} writes. */
record AwsScenario(Path root, WorkloadRunner runner, int trials) {
    List<ResultRow> run() throws IOException, InterruptedException {
        Path folder = runner.freshFolder();
        TimedCommands shell = new TimedCommands(
                folder, Map.of("SHAKEDOWN_HOME", folder.resolve("home").toString()));
        String launcher = root.resolve("scripts/shakedown").toString();
        shell.run(List.of(launcher, "new", "small", "--kind", "aws"));
        // This makes the database and the folder of providers.
        shell.run(sweep(launcher, 1));

        Map<Long, Duration> emulators = new HashMap<>();
        double seconds = shell.time(sweep(launcher, trials), process -> watchEmulators(process, emulators))
                .cpuSeconds();
        seconds += emulators.values().stream().mapToLong(Duration::toMillis).sum() / 1000.0;
        return List.of(ResultRow.of("CPU a trial", "%.1f s", Map.of(ShakedownHarness.NAME, seconds / trials))
                .atMost(15));
    }

    private static List<String> sweep(String launcher, int repeats) {
        return List.of(
                launcher,
                "run",
                "small",
                "--models=oracle",
                "--repeats=" + repeats,
                "--concurrency=2",
                "--fail-under=100%");
    }

    /** An emulator is killed with its sandbox, so its time may reach no parent. Where it does, it counts twice. */
    private static void watchEmulators(Process engine, Map<Long, Duration> times) throws InterruptedException {
        while (!engine.waitFor(200, TimeUnit.MILLISECONDS)) {
            ProcessHandle.allProcesses()
                    .filter(process -> process.info().commandLine().orElse("").contains("/emulator.py"))
                    .forEach(process ->
                            process.info().totalCpuDuration().ifPresent(time -> times.put(process.pid(), time)));
        }
    }
}
