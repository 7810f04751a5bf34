package dev.shakedown.ui.cli;

import dev.shakedown.app.LazyStore;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.engine.distributed.SweepWorker;
import dev.shakedown.engine.distributed.TemporalConnection;
import dev.shakedown.engine.distributed.WorkerContext;
import dev.shakedown.engine.suite.TaskKinds;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "worker", description = "Run the trials of sweeps that were started with --temporal.")
final class WorkerCommand implements RunsTrials {
    @Option(
            names = "--temporal",
            paramLabel = "ADDRESS",
            description = "Temporal's host and port (default: $TEMPORAL_ADDRESS).")
    private @Nullable String address;

    @Option(
            names = "--slots",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "The most trials under way here at once (default: ${DEFAULT-VALUE}).")
    private int slots = 32;

    @Option(
            names = "--environments",
            arity = "1..*",
            split = ",",
            paramLabel = "KIND",
            description = "Only these kinds of environment (default: all that can be hosted here).")
    private List<String> environments = new ArrayList<>();

    @Mixin
    private SandboxOptions sandbox = new SandboxOptions();

    @Mixin
    private MetricsOptions metricsOptions = new MetricsOptions();

    @Override
    public TrialSettings settings(Set<String> flags) {
        return new TrialSettings(sandbox.sandboxed(), flags, false, metricsOptions.given(), null);
    }

    /** @param contexts makes the worker's, for the kinds of environment that it hosts */
    int run(
            Terminal terminal,
            LazyStore store,
            TaskKinds known,
            Function<Set<String>, WorkerContext> contexts,
            MetricsOptions.Server metrics)
            throws InterruptedException {
        Set<String> kinds = kinds(new TreeSet<>(known.environments().keySet()));
        String where = Optional.ofNullable(address)
                .or(() -> terminal.host().variable("TEMPORAL_ADDRESS"))
                .orElseThrow(
                        () -> new UserError("say where Temporal is, with --temporal HOST:PORT or TEMPORAL_ADDRESS"));
        store.openAhead();
        metricsOptions.listenIfGiven(metrics);
        try (TemporalConnection temporal = TemporalConnection.connect(where, terminal.host(), terminal.secrets())) {
            SweepWorker worker = new SweepWorker(store.get(), temporal, contexts.apply(kinds), slots);
            Runnable leave = () -> {
                worker.leave();
                terminal.say(
                        "Leaving: waiting for the calls that were sent, and cleaning up. Ctrl-C again exits at once.");
            };
            try (InterruptRouter.Registration registration = terminal.onInterrupt(leave)) {
                terminal.say("Ready, with " + Texts.count(slots, "slot") + ", on " + temporal.description());
                worker.run();
            }
        }
        return ExitCode.OK;
    }

    private Set<String> kinds(Set<String> known) {
        for (String kind : environments) {
            if (!known.contains(kind)) {
                throw new UserError(
                        "there is no kind of environment '" + kind + "'; the kinds are " + String.join(", ", known));
            }
        }
        return environments.isEmpty() ? known : Set.copyOf(environments);
    }
}
