package dev.shakedown.bench;

import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.concurrent.Callable;
import picocli.CommandLine;
import picocli.CommandLine.Command;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The driver behind {@code scripts/bench}, which supplies the folders and the namespaces. */
@Command(
        name = "scripts/bench",
        description = "Measures Shakedown against its targets, and prints a Markdown table.",
        footer = "Exits with 1 if a target is missed at full scale, and with 2 if a run is not valid.")
final class BenchMain implements Callable<Integer> {
    private final Path root = Path.of(System.getProperty("bench.root"));
    private final Path work = Path.of(System.getProperty("bench.work"));
    private final Path prefix = Path.of(System.getProperty("bench.peers"));
    private final Path harbor = Path.of(System.getProperty("bench.harbor"));

    @Parameters(paramLabel = "SCENARIO", description = "Any of ${COMPLETION-CANDIDATES}, in either case. Default: all.")
    private List<BenchScenarios.Name> names = new ArrayList<>();

    @Option(names = "--no-peers", description = "Leave out Inspect AI, promptfoo and Harbor.")
    private boolean noPeers;

    @Option(
            names = "--scale",
            paramLabel = "SHARE",
            description = "Shrink the work, as in 0.01, to try it out. Targets are then not judged.")
    private double scale = 1;

    @Option(
            names = {"-h", "--help"},
            usageHelp = true,
            description = "Show this help.")
    boolean help;

    @Option(names = "--print-needs", hidden = true)
    private boolean printNeeds;

    public static void main(String[] arguments) {
        System.exit(new CommandLine(new BenchMain())
                .setCaseInsensitiveEnumValuesAllowed(true)
                .setExecutionExceptionHandler((problem, command, parsed) -> {
                    System.err.println(problem instanceof RuntimeException ? problem : problem.getMessage());
                    return 2;
                })
                .execute(arguments));
    }

    @Override
    public Integer call() throws IOException, InterruptedException {
        if (!(scale > 0 && scale <= 1)) {
            System.err.println("--scale must be above 0 and at most 1.");
            return 2;
        }
        List<BenchScenarios.Name> chosen =
                new ArrayList<>(names.isEmpty() ? List.of(BenchScenarios.Name.values()) : names);
        if (!Boolean.getBoolean("bench.privileged") && chosen.remove(BenchScenarios.Name.CONTAINERS)) {
            System.err.println("The scenario 'containers' needs root, for podman in the benchmark's namespaces.");
            if (!names.isEmpty()) {
                return 2;
            }
        }
        boolean withPeers = !noPeers && chosen.stream().anyMatch(BenchScenarios.Name::comparesPeers);
        boolean containers = chosen.contains(BenchScenarios.Name.CONTAINERS);
        boolean withHarbor = !noPeers && containers;
        if (printNeeds) {
            System.out.println("needs" + (withPeers ? " peers" : "") + (containers ? " podman" : "")
                    + (chosen.contains(BenchScenarios.Name.KUBERNETES) ? " kubernetes" : "")
                    + (withHarbor ? " harbor" : "")
                    + (chosen.contains(BenchScenarios.Name.AWS) ? " aws" : "")
                    + (chosen.contains(BenchScenarios.Name.WORKERS) ? " temporal" : ""));
            return 0;
        }
        List<PeerHarness> peers =
                withPeers ? List.of(new PeerHarness.Promptfoo(prefix), new PeerHarness.Inspect(prefix)) : List.of();
        BenchScenarios scenarios =
                new BenchScenarios(root, new WorkloadRunner(work), peers, withHarbor ? harbor : null, scale);
        List<String> harnesses = new ArrayList<>(List.of(ShakedownHarness.NAME));
        peers.forEach(peer -> harnesses.add(peer.name()));
        if (withHarbor) {
            harnesses.add(ContainersScenario.PEER);
        }
        ResultTable table = new ResultTable(harnesses, scale == 1);
        String hardware = hardware();
        try {
            for (BenchScenarios.Name name : chosen) {
                table.add(Texts.label(name), scenarios.run(name));
            }
        } finally {
            // What was measured is worth having even if a later run fails.
            System.out.println(table + "\n" + hardware + (withPeers ? " Peers: `" + prefix.getFileName() + "`." : "")
                    + (withHarbor ? " Peer in containers: `" + harbor.getFileName() + "`." : ""));
        }
        return table.missed() ? 1 : 0;
    }

    private static String hardware() throws IOException {
        return String.format(
                Locale.ROOT,
                "%d cores of %s, %.0f GiB, Linux %s, Java %s. Load average at the start: %s.",
                Runtime.getRuntime().availableProcessors(),
                field("cpuinfo", "model name").orElse(System.getProperty("os.arch")),
                Long.parseLong(field("meminfo", "MemTotal").orElseThrow().replace(" kB", "")) / (1024.0 * 1024),
                System.getProperty("os.version"),
                System.getProperty("java.version"),
                Files.readString(Path.of("/proc/loadavg")).split(" ", -1)[0]);
    }

    private static Optional<String> field(String file, String name) throws IOException {
        return Files.readAllLines(Path.of("/proc", file)).stream()
                .filter(line -> line.startsWith(name))
                .map(line -> line.substring(line.indexOf(':') + 1).strip())
                .findFirst();
    }
}
