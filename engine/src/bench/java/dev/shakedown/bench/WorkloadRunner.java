package dev.shakedown.bench;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.TimeUnit;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Measures a harness on a workload, once however many scenarios ask for it. */
final class WorkloadRunner {
    private static final Pattern HEAP_TOTAL = Pattern.compile("(?m)^Total\\s+\\d+\\s+(\\d+)");
    private static final Duration LONGEST_STALL = Duration.ofMinutes(1);

    private final Path work;
    private final Map<List<Object>, MeasuredRun> done = new HashMap<>();

    WorkloadRunner(Path work) {
        this.work = work;
    }

    Path freshFolder() throws IOException {
        return Files.createTempDirectory(work, "run-");
    }

    MeasuredRun measure(MeasuredHarness harness, BenchWorkload workload) throws IOException, InterruptedException {
        List<Object> key = List.of(harness, workload);
        if (!done.containsKey(key)) {
            System.err.printf(
                    Locale.ROOT,
                    "%s: %,d trials, %,d at once%n",
                    harness.name(),
                    workload.trials(),
                    workload.concurrency());
            Path folder = freshFolder();
            // One trial first, so that what a harness does only once (its database, its caches) is not timed.
            run(
                    harness,
                    new BenchWorkload(
                            1,
                            1,
                            workload.behaviour().streaming(workload.behaviour().chunks(), 1),
                            BenchWorkload.Tuning.DECLARED),
                    folder);
            done.put(key, run(harness, workload, folder));
        }
        return done.get(key);
    }

    private static MeasuredRun run(MeasuredHarness harness, BenchWorkload workload, Path folder)
            throws IOException, InterruptedException {
        try (MockProviderProcess mock = new MockProviderProcess(workload.behaviour())) {
            TimedCommands shell = new TimedCommands(folder, harness.variables(folder, mock.baseUrl()));
            int toHold = workload.trials() - workload.behaviour().holdAfter();
            double[] liveMebibytes = {0};
            TimedCommands.Timing timing = shell.time(harness.prepare(shell, workload, mock.baseUrl()), process -> {
                if (toHold > 0 && awaitHeld(mock, toHold, process)) {
                    liveMebibytes[0] = liveMebibytes(process);
                    mock.release();
                }
            });
            MockTraffic traffic = mock.traffic();
            StoredTotals stored = harness.stored(shell);
            int answered = traffic.requests() - traffic.refused();
            if (stored.passed() != workload.trials() || answered < workload.trials()) {
                throw new IOException(harness.name() + " stored " + stored.passed() + " passes from " + answered
                        + " replies, for " + workload.trials() + " trials.");
            }
            harness.forgetResults(shell);
            return new MeasuredRun(
                    workload.trials(), timing, traffic, StoredTotals.median(stored.modelMillis()), liveMebibytes[0]);
        }
    }

    /** False if the process ended first. */
    private static boolean awaitHeld(MockProviderProcess mock, int count, Process process)
            throws IOException, InterruptedException {
        MockTraffic seen = mock.traffic();
        long changedAt = System.nanoTime();
        while (seen.held() < count) {
            if (process.waitFor(250, TimeUnit.MILLISECONDS)) {
                return false;
            }
            MockTraffic now = mock.traffic();
            if (!now.equals(seen)) {
                changedAt = System.nanoTime();
            } else if (System.nanoTime() - changedAt > LONGEST_STALL.toNanos()) {
                throw new IOException("Only " + now.held() + " calls were ever open at once, not " + count + ".");
            }
            seen = now;
        }
        return true;
    }

    /** The histogram forces a full collection. */
    static double liveMebibytes(Process jvm) throws IOException {
        Process jcmd = new ProcessBuilder(
                        TimedCommands.jdkProgram("jcmd"), String.valueOf(jvm.pid()), "GC.class_histogram")
                .redirectErrorStream(true)
                .start();
        String histogram = new String(jcmd.getInputStream().readAllBytes(), UTF_8);
        Matcher total = HEAP_TOTAL.matcher(histogram);
        if (!total.find()) {
            throw new IOException("jcmd gave no heap histogram: " + Texts.abridge(histogram, 500));
        }
        return Long.parseLong(total.group(1)) / (1024.0 * 1024);
    }
}
