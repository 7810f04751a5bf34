package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.sweep.CostEstimate;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRequest;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run a sweep: tasks x models x repeats.")
final class RunCommand implements CommandAction {
    @Mixin
    private SharedOptions.WhichTasks which = new SharedOptions.WhichTasks();

    @Mixin
    private SharedOptions.Spending spending = new SharedOptions.Spending();

    @Mixin
    private SharedOptions.Safety safety = new SharedOptions.Safety();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = "--models",
            arity = "1..*",
            split = ",",
            paramLabel = "NAME",
            description = "Configured names, PROVIDER/MODEL, or oracle, sloppy and noop (default: default_models).")
    private List<String> models = new ArrayList<>();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            converter = SharedOptions.Positive.class,
            description = "Trials of each task by each model (default: ${DEFAULT-VALUE}).")
    private int repeats = 1;

    @Option(
            names = "--max-iterations",
            paramLabel = "N",
            converter = SharedOptions.Positive.class,
            description = "The most turns in a trial (default: ${DEFAULT-VALUE}).")
    private int maxIterations = TrialRules.DEFAULT_MAX_ITERATIONS;

    @Option(
            names = "--hints",
            negatable = true,
            description = "Add each task's hints to its prompt (default: $USE_HINTS, or else no).")
    private @Nullable Boolean hints;

    @Option(names = "--name", paramLabel = "TEXT", description = "A name to know the sweep by.")
    private @Nullable String name;

    @Option(names = "--dry-run", description = "Show the number of trials and an estimate, and run nothing.")
    private boolean dryRun;

    @Option(names = "--serve", description = "Serve the dashboard meanwhile, and on a terminal until Ctrl-C.")
    private boolean serve;

    @Mixin
    private ListenOptions listening = new ListenOptions();

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        if (listening.given() && !serve) {
            throw new UserError("--host, --port, --tls-cert and --tls-key go with --serve");
        }
        safety.apply(wiring);
        cluster.apply(wiring, spending);
        ForegroundSweep.applyXoOptions(wiring, spending);
        if (dryRun) {
            SweepPlan plan = plan(wiring, which.choose(wiring).tasks());
            CostPreview.print(plan, CostEstimate.of(plan), wiring.out());
            return ExitCode.OK;
        }
        wiring.openDatabase();
        spending.scraping.apply(wiring);
        if (!serve) {
            return sweep(wiring, null);
        }
        try (RunningService serving = new RunningService(wiring, listening, List.of())) {
            String address = serving.listen(true);
            int code = sweep(wiring, address);
            if (code != ExitCode.INTERRUPTED && wiring.invocation().keyboard() != null) {
                wiring.messages().say("\nThe dashboard stays at " + address + " until Ctrl-C.");
                serving.awaitInterrupt();
            }
            return code;
        }
    }

    private int sweep(Wiring wiring, @Nullable String dashboard) throws InterruptedException {
        try (SweepLauncher.Held held = begin(wiring).orElse(null)) {
            if (held == null) {
                return ExitCode.INTERRUPTED;
            }
            if (dashboard != null) {
                wiring.messages()
                        .say("Dashboard: " + dashboard + "/#/sweeps/"
                                + held.sweep().id());
            }
            return ForegroundSweep.run(wiring, held, spending, false);
        }
    }

    /** A method of its own, so that the snapshots' files do not stay in memory while the sweep runs. */
    private Optional<SweepLauncher.Held> begin(Wiring wiring) throws InterruptedException {
        SharedOptions.WhichTasks.Chosen chosen = which.choose(wiring);
        return new SweepLauncher(wiring)
                .begin(
                        name,
                        plan(wiring, chosen.tasks()),
                        chosen.snapshots(),
                        ForegroundSweep.consent(wiring, spending));
    }

    private boolean hints(HostMachine host) {
        if (hints != null) {
            return hints;
        }
        String value = host.variable("USE_HINTS").orElse("false");
        return switch (value.strip().toLowerCase(Locale.ROOT)) {
            case "true", "yes", "on", "1" -> true;
            case "false", "no", "off", "0" -> false;
            default -> throw new UserError("USE_HINTS must be true or false, not '" + value + "'");
        };
    }

    private SweepPlan plan(Wiring wiring, List<Task> tasks) throws InterruptedException {
        List<String> names = models.isEmpty() ? wiring.models().defaults() : models;
        if (names.isEmpty()) {
            throw new UserError(
                    "name the models with --models, or set default_models in the configuration; '--models oracle sloppy noop' needs no key");
        }
        boolean priced = dryRun
                || spending.budget != null
                || (!spending.yes && wiring.invocation().keyboard() != null);
        SweepRequest request = new SweepRequest(
                names,
                new TrialRules(which.seed(), hints(wiring.host()), maxIterations),
                repeats,
                requireNonNullElse(spending.concurrency, SweepRequest.DEFAULT_CONCURRENCY),
                spending.budget);
        SweepPlan plan = new SweepLauncher(wiring).plan(request, tasks, priced);
        plan.shortfalls().forEach(sentence -> wiring.messages().say("warning: " + sentence));
        return plan;
    }
}
