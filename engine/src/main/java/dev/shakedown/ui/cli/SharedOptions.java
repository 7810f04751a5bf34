package dev.shakedown.ui.cli;

import dev.shakedown.app.SuiteFinder;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.TaskSelection;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;
import picocli.CommandLine.TypeConversionException;

/** Arguments that several commands share. */
final class SharedOptions {
    private SharedOptions() {}

    /** A count of at least 1. */
    static final class Positive implements ITypeConverter<Integer> {
        @Override
        public Integer convert(String text) {
            if (!text.matches("0*[1-9]\\d{0,8}")) {
                throw new TypeConversionException("'" + text + "' is not a whole number from 1 to 999999999");
            }
            return Integer.valueOf(text);
        }
    }

    static final class Dollars implements ITypeConverter<BigDecimal> {
        @Override
        public BigDecimal convert(String text) {
            if (!text.matches("\\$?(\\d{1,9}(\\.\\d{1,9})?|\\.\\d{1,9})") || !text.matches(".*[1-9].*")) {
                throw new TypeConversionException("'" + text + "' is not an amount above zero, such as 25 or 0.50");
            }
            return new BigDecimal(text.replace("$", ""));
        }
    }

    static final class WhichSweep {
        @Parameters(
                index = "0",
                paramLabel = "SWEEP",
                description = "An id, a unique prefix of one, a name, or 'latest'.")
        private String reference = "";

        StoredSweep find(SweepStore store) throws InterruptedException {
            return store.sweeps().find(reference);
        }
    }

    static final class WhichTasks {
        @Parameters(
                paramLabel = "SUITE|PATH",
                description = "A shipped suite, a suite's or task's folder, or a question file.")
        private List<String> references = new ArrayList<>();

        @Option(names = "--all", description = "Every shipped suite that can run here.")
        private boolean all;

        @Option(names = "--run-all", description = "The same as --all, unless a suite is named.")
        private boolean runAll;

        @Option(
                names = {"--tasks", "--task"},
                arity = "1..*",
                split = ",",
                paramLabel = "ID",
                description = "Only these tasks, or folders of tasks; * stands for anything.")
        private List<String> patterns = new ArrayList<>();

        @Option(
                names = "--seed",
                paramLabel = "N",
                description = "Decides the trials' random values (default: ${DEFAULT-VALUE}).")
        private long seed = TrialRules.DEFAULT_SEED;

        record Chosen(List<SuiteSnapshot> snapshots, List<Task> tasks) {}

        long seed() {
            return seed;
        }

        Chosen choose(SuiteFinder suites, Terminal terminal) throws InterruptedException {
            boolean everySuite = all || (runAll && references.isEmpty());
            if (references.isEmpty() && !everySuite && !patterns.isEmpty()) {
                return amongShipped(suites);
            }
            if (references.isEmpty() && !everySuite) {
                throw new UserError(
                        "name a suite, a folder or a question file, before any option that takes a list, or give --all. Shipped suites: "
                                + String.join(", ", suites.shippedNames()));
            }
            List<SuiteSnapshot> snapshots = new ArrayList<>(suites.take(references));
            for (SuiteSnapshot snapshot : everySuite ? suites.takeShipped() : List.<SuiteSnapshot>of()) {
                if (snapshots.stream().noneMatch(named -> named.origin().equals(snapshot.origin()))
                        && canRun(snapshot, suites, terminal)) {
                    snapshots.add(snapshot);
                }
            }
            List<Task> tasks = TaskSelection.matching(suites.read(snapshots), patterns);
            if (tasks.isEmpty()) {
                throw new UserError("there is no task to run; 'shakedown doctor' says what is missing");
            }
            return new Chosen(snapshots, tasks);
        }

        /** The sweep stores only the suites that its tasks come from. */
        private Chosen amongShipped(SuiteFinder suites) {
            List<SuiteSnapshot> shipped = suites.takeShipped();
            List<Task> tasks = TaskSelection.matching(suites.read(shipped), patterns);
            Set<String> used = tasks.stream().map(Task::suite).collect(Collectors.toSet());
            return new Chosen(
                    shipped.stream()
                            .filter(snapshot -> used.contains(snapshot.name()))
                            .toList(),
                    tasks);
        }

        private static boolean canRun(SuiteSnapshot snapshot, SuiteFinder suites, Terminal terminal)
                throws InterruptedException {
            List<Task> tasks = suites.read(List.of(snapshot)).getFirst().tasks();
            String obstacle;
            try {
                SweepPlan.prepare(tasks);
                if (tasks.stream()
                        .anyMatch(task -> task.environment().skipReason().isEmpty())) {
                    return true;
                }
                obstacle = tasks.getFirst().environment().skipReason().orElseThrow();
            } catch (UserError e) {
                obstacle = e.getMessage();
            }
            terminal.say("Leaving out suite " + snapshot.name() + ": " + obstacle);
            return false;
        }
    }

    static final class Safety {
        @Option(
                names = "--unsafe-no-sandbox",
                description = "Run code from models with your own rights. Only for a machine that you can throw away.")
        private boolean unsafe;

        boolean sandboxed() {
            return !unsafe;
        }
    }

    static final class Spending {
        @Mixin
        GateOptions gating = new GateOptions();

        @Mixin
        MetricsOptions scraping = new MetricsOptions();

        @Mixin
        private Safety safety = new Safety();

        @Mixin
        private ClusterOptions cluster = new ClusterOptions();

        @Option(
                names = "--concurrency",
                paramLabel = "N",
                converter = Positive.class,
                description = "The most trials under way at once (default: 1000, or the sweep's own).")
        @Nullable
        Integer concurrency;

        @Option(
                names = "--budget",
                paramLabel = "USD",
                converter = Dollars.class,
                description = "A hard cap on what the whole sweep spends.")
        @Nullable
        BigDecimal budget;

        @Option(
                names = {"-y", "--yes"},
                description = "Do not ask before spending money.")
        boolean yes;

        /** @param served whether the HTTP API runs too, which has metrics */
        TrialSettings settings(Set<String> flags, boolean served) {
            return new TrialSettings(safety.sandboxed(), flags, false, served || scraping.given(), cluster.workers());
        }
    }
}
