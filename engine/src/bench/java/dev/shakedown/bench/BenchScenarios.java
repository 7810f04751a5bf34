package dev.shakedown.bench;

import static dev.shakedown.bench.BenchWorkload.Tuning.ADAPTIVE;
import static dev.shakedown.bench.BenchWorkload.Tuning.DECLARED;

import dev.shakedown.util.JarResources;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.ToDoubleFunction;
import org.jspecify.annotations.Nullable;

/**
 * The work to be measured, and its targets.
 *
 * @param harbor where that peer is installed; null to leave it out
 */
record BenchScenarios(
        Path root,
        WorkloadRunner runner,
        List<PeerHarness> peers,
        @Nullable Path harbor,
        double scale) {
    private static final int SECOND = 1000;

    enum Name {
        STARTUP,
        THROUGHPUT,
        CPU,
        MEMORY,
        LATENCY,
        LIMIT,
        WATCHERS,
        SCREEN,
        STORED,
        WORKERS,
        TERRAFORM,
        AWS,
        CONTAINERS,
        KUBERNETES,
        GATEWAY,
        SOAK;

        boolean comparesPeers() {
            return EnumSet.of(THROUGHPUT, CPU, LATENCY, LIMIT).contains(this);
        }
    }

    List<ResultRow> run(Name name) throws IOException, InterruptedException {
        return switch (name) {
            case STARTUP -> new StartUpScenario(root, runner).run();
            case THROUGHPUT -> throughput();
            case CPU -> cpu();
            case MEMORY -> memory();
            case LATENCY -> latency();
            case LIMIT -> limit();
            case WATCHERS -> new WatchingScenario(root, runner, oneSecondCalls()).slowdown();
            case SCREEN -> new WatchingScenario(root, runner, oneSecondCalls()).delay();
            case STORED -> new ApiScenario(root, runner, scaled(10_000)).run();
            case WORKERS -> new WorkersScenario(root, runner, scaled(1800)).run();
            case TERRAFORM -> terraform();
            case AWS -> new AwsScenario(root, runner, scaled(10)).run();
            case CONTAINERS -> new ContainersScenario(root, runner, harbor, scaled(40)).run();
            case KUBERNETES -> new KubernetesScenario(root, runner, scaled(3)).run();
            case GATEWAY -> new GatewayScenario(root, runner, scaled(50)).run();
            case SOAK -> new SoakScenario(root, runner, this::scaled).run();
        };
    }

    private List<ResultRow> throughput() throws IOException, InterruptedException {
        BenchWorkload work = oneSecondCalls();
        ResultRow wall = compare("Whole command", "%.1f s", work, work, MeasuredRun::wallSeconds);
        List<ResultRow> rows = new ArrayList<>(List.of(wall.atMost(1.4 * work.trials() / work.concurrency())));
        wall.lowestPeer()
                .ifPresent(peer -> rows.add(ours("Speed against the faster peer", "%.1f times", peer / wall.ours())
                        .atLeast(3.5)));
        return rows;
    }

    private List<ResultRow> cpu() throws IOException, InterruptedException {
        BenchWorkload work = new BenchWorkload(scaled(100_000), scaled(1000), MockBehaviour.answering(0), DECLARED);
        BenchWorkload forPeers = new BenchWorkload(scaled(10_000), scaled(100), MockBehaviour.answering(0), DECLARED);
        ResultRow cpu = compare("CPU a trial", "%.2f ms", work, forPeers, MeasuredRun::cpuMillisPerTrial);
        return List.of(
                cpu.atMost(cpu.lowestPeer().orElse(5) / 20),
                compare(
                        "Trials a second, whole command",
                        "%,.0f",
                        work,
                        forPeers,
                        run -> run.trials() / run.wallSeconds()));
    }

    private List<ResultRow> memory() throws IOException, InterruptedException {
        ResultRow small = liveHeap(scaled(10_000));
        ResultRow large = liveHeap(scaled(100_000));
        return List.of(small, large.atMost(1.2 * small.ours()));
    }

    /** The last trials are all held open, so the heap is weighed at full flight and after any leak has built up. */
    private ResultRow liveHeap(int trials) throws IOException, InterruptedException {
        int concurrency = scaled(5000);
        MockBehaviour behaviour = MockBehaviour.answering(SECOND).streaming(20, trials - concurrency);
        MeasuredRun run = runner.measure(
                new ShakedownHarness(root, "-Xmx512m", false),
                new BenchWorkload(trials, concurrency, behaviour, DECLARED));
        return ours(
                String.format(Locale.ROOT, "Live heap of 512 MiB, %,d trials", trials),
                "%.1f MiB",
                run.liveMebibytes());
    }

    private List<ResultRow> latency() throws IOException, InterruptedException {
        BenchWorkload work = oneSecondCalls();
        return List.of(
                compare(
                        "True median",
                        "%,.0f ms",
                        work,
                        work,
                        run -> run.traffic().medianMillis()),
                compare("Recorded median", "%,.0f ms", work, work, MeasuredRun::recordedMillis),
                compare("Error", "%.1f%%", work, work, MeasuredRun::latencyErrorPercent)
                        .atMost(5));
    }

    private List<ResultRow> limit() throws IOException, InterruptedException {
        BenchWorkload work = new BenchWorkload(
                scaled(2000), 1000, MockBehaviour.answering(SECOND).limitedTo(50), ADAPTIVE);
        return List.of(
                compare("Answers a second", "%.1f", work, work, MeasuredRun::goodput)
                        .atLeast(47),
                compare(
                                "Requests refused",
                                "%.2f%%",
                                work,
                                work,
                                run -> run.traffic().refusedPercent())
                        .atMost(1));
    }

    private List<ResultRow> terraform() throws IOException, InterruptedException {
        int trials = scaled(300);
        int cores = Runtime.getRuntime().availableProcessors();
        String reply = "File: main.tf\n```hcl\n" + JarResources.text(BenchScenarios.class, "main.tf") + "\n```";
        BenchWorkload work = new BenchWorkload(
                trials, 16 * cores, MockBehaviour.answering(SECOND).replying(reply), DECLARED);
        double rate = trials
                / runner.measure(new ShakedownHarness(root, "", true), work).wallSeconds();

        TimedCommands shell = new TimedCommands(runner.freshFolder(), Map.of());
        shell.copy("main.tf");
        shell.copy("bare.sh");
        List<String> bare = List.of("sh", "-c", "seq " + trials + " | xargs -n1 -P" + cores + " sh bare.sh");
        double bareRate = trials / shell.time(bare, TimedCommands.Watcher.NONE).wallSeconds();
        return List.of(
                ours("Trials a second", "%.2f", rate),
                ours("The same commands under `xargs -P" + cores + "`", "%.2f", bareRate),
                ours("Share of that rate", "%.0f%%", 100 * rate / bareRate).atLeast(85));
    }

    private BenchWorkload oneSecondCalls() {
        return new BenchWorkload(scaled(10_000), scaled(1000), MockBehaviour.answering(SECOND), DECLARED);
    }

    private ResultRow compare(
            String measure,
            String format,
            BenchWorkload work,
            BenchWorkload forPeers,
            ToDoubleFunction<MeasuredRun> value)
            throws IOException, InterruptedException {
        Map<String, Double> values = new HashMap<>();
        values.put(
                ShakedownHarness.NAME,
                value.applyAsDouble(runner.measure(new ShakedownHarness(root, "", false), work)));
        for (PeerHarness peer : peers) {
            values.put(peer.name(), value.applyAsDouble(runner.measure(peer, forPeers)));
        }
        return ResultRow.of(measure, format, values);
    }

    private static ResultRow ours(String measure, String format, double value) {
        return ResultRow.of(measure, format, Map.of(ShakedownHarness.NAME, value));
    }

    private int scaled(int count) {
        return (int) Math.max(1, Math.round(count * scale));
    }
}
