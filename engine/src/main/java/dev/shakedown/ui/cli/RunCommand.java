package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.app.Contestants;
import dev.shakedown.app.HeldSweep;
import dev.shakedown.app.SuiteFinder;
import dev.shakedown.app.SweepArchives;
import dev.shakedown.app.SweepService;
import dev.shakedown.app.TaskChoice;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.engine.store.ArchiveTransfer;
import dev.shakedown.engine.sweep.BudgetShortfall;
import dev.shakedown.engine.sweep.CostEstimate;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRequest;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "run", description = "Run a sweep: tasks x models x repeats.")
final class RunCommand implements RunsTrials {
    @Mixin
    private TaskOptions taskOptions = new TaskOptions();

    @Mixin
    private RunOptions options = new RunOptions();

    @Option(
            names = "--models",
            arity = "1..*",
            split = ",",
            paramLabel = "NAME",
            description = "Configured names, PROVIDER/MODEL, or oracle, sloppy and noop (default: default_models).")
    private List<String> models = new ArrayList<>();

    @Option(
            names = "--vary",
            paramLabel = "VARIANTS",
            description = "Run each model under these variants, as in temperature=0,1 or terse,default.")
    private List<String> vary = new ArrayList<>();

    @Option(
            names = "--reuse",
            paramLabel = "SWEEP",
            description = "Take that sweep's replies to the same requests, and pay for the rest.")
    private @Nullable String reuse;

    @Option(
            names = "--until-decided",
            description = "Stop once the leader is certain, or with --fail-under once the gate is.")
    private boolean untilDecided;

    @Option(
            names = "--repeats",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "Trials of each task by each model (default: ${DEFAULT-VALUE}).")
    private int repeats = 1;

    @Option(
            names = "--max-iterations",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "The most turns in a trial (default: " + TrialRules.DEFAULT_MAX_ITERATIONS
                    + ", and more for incidents).")
    private @Nullable Integer maxIterations;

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
    public TrialSettings settings(Set<String> flags) {
        if (listening.given() && !serve) {
            throw new UserError("--host, --port, --tls-cert and --tls-key go with --serve");
        }
        return options.settings(flags, serve);
    }

    int run(
            Terminal terminal,
            ForegroundSweep foreground,
            SuiteFinder suites,
            Contestants contestants,
            RunningService.Factory service,
            SweepArchives archives)
            throws InterruptedException {
        List<String> names = models.isEmpty() ? contestants.defaults() : models;
        if (reuse != null && SweepReferences.isArchive(terminal, reuse)) {
            // It is imported because a resume must find it. An estimate leaves reuse out anyway.
            reuse = dryRun ? null : imported(terminal, archives, reuse);
        }
        if (dryRun) {
            SweepPlan plan = plan(
                    terminal,
                    foreground.sweeps(),
                    names,
                    taskOptions.choose(suites, terminal).tasks());
            CostPreview.print(plan, CostEstimate.of(plan), terminal.out());
            return ExitCode.OK;
        }
        foreground.database().openAhead();
        options.metricsOptions.listenIfGiven(foreground.metrics());
        if (!serve) {
            return sweep(foreground, suites, names, null);
        }
        try (RunningService running = service.create(listening, List.of())) {
            String address = running.listen(true);
            int code = sweep(foreground, suites, names, address);
            if (code != ExitCode.INTERRUPTED && terminal.interactive()) {
                terminal.say("\nThe dashboard stays at " + address + " until Ctrl-C.");
                running.awaitInterrupt();
            }
            return code;
        }
    }

    private static String imported(Terminal terminal, SweepArchives archives, String file) throws InterruptedException {
        ArchiveTransfer.Imported imported = archives.load(terminal.resolve(Path.of(file)), file);
        terminal.say(ImportCommand.describe(imported));
        return imported.sweep().id();
    }

    private int sweep(ForegroundSweep foreground, SuiteFinder suites, List<String> names, @Nullable String dashboard)
            throws InterruptedException {
        try (HeldSweep held = start(foreground, suites, names).orElse(null)) {
            if (held == null) {
                return ExitCode.INTERRUPTED;
            }
            if (dashboard != null) {
                foreground
                        .terminal()
                        .say("Dashboard: " + dashboard + "/#/sweeps/"
                                + held.sweep().id());
            }
            return foreground.run(held, options);
        }
    }

    /** A method of its own, so that the snapshots' files do not stay in memory while the sweep runs. */
    private Optional<HeldSweep> start(ForegroundSweep foreground, SuiteFinder suites, List<String> names)
            throws InterruptedException {
        TaskChoice chosen = taskOptions.choose(suites, foreground.terminal());
        SweepPlan plan = plan(foreground.terminal(), foreground.sweeps(), names, chosen.tasks());
        return foreground.sweeps().start(name, plan, chosen.snapshots(), foreground.confirmation(options));
    }

    /** @param hints what the command line says, if anything */
    static boolean hints(@Nullable Boolean hints, HostMachine host) {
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

    private SweepPlan plan(Terminal terminal, SweepService sweeps, List<String> names, List<Task> tasks)
            throws InterruptedException {

        if (names.isEmpty()) {
            throw new UserError(
                    "name the models with --models, or set default_models in the configuration; '--models oracle sloppy noop' needs no key");
        }
        boolean priced = dryRun || options.budget != null || (!options.yes && terminal.interactive());
        SweepRequest request = new SweepRequest(
                names,
                vary,
                TrialRules.asked(taskOptions.seed(), hints(hints, terminal.host()), maxIterations),
                repeats,
                requireNonNullElse(options.concurrency, SweepRequest.DEFAULT_CONCURRENCY),
                options.budget,
                reuse,
                untilDecided ? options.gate.stoppingRule() : null);
        SweepPlan plan = sweeps.plan(request, tasks, priced);
        BudgetShortfall.of(plan).forEach(shortfall -> terminal.say("warning: " + shortfall.warning()));
        return plan;
    }
}
