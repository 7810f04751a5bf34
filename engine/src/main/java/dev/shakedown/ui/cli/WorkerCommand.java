package dev.shakedown.ui.cli;

import dev.shakedown.engine.distributed.SweepWorker;
import dev.shakedown.engine.distributed.TemporalConnection;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "worker", description = "Run the trials of sweeps that were started with --temporal.")
final class WorkerCommand implements CommandAction {
    @Option(
            names = "--temporal",
            paramLabel = "ADDRESS",
            description = "Temporal's host and port (default: $TEMPORAL_ADDRESS).")
    private @Nullable String address;

    @Option(
            names = "--slots",
            paramLabel = "N",
            converter = SharedOptions.Positive.class,
            description = "The most trials under way here at once (default: ${DEFAULT-VALUE}).")
    private int slots = 32;

    @Option(
            names = "--environments",
            arity = "1..*",
            split = ",",
            paramLabel = "KIND",
            description = "Only these kinds of environment (default: all that can be hosted here).")
    private List<String> environments = new ArrayList<>();

    @Option(names = "--keep", description = "Leave each trial's VMs on a real Xen Orchestra, until 'shakedown clean'.")
    private boolean keep;

    @Option(
            names = "--screenshots",
            description = "Photograph each trial's Xen Orchestra, with the installed Chromium.")
    private boolean screenshots;

    @Mixin
    private SharedOptions.Safety safety = new SharedOptions.Safety();

    @Mixin
    private MetricsOptions scraping = new MetricsOptions();

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        safety.apply(wiring);
        ForegroundSweep.applyXoOptions(wiring, keep, screenshots);
        Set<String> kinds = kinds(wiring.environmentKinds());
        String where = Optional.ofNullable(address)
                .or(() -> wiring.host().variable("TEMPORAL_ADDRESS"))
                .orElseThrow(
                        () -> new UserError("say where Temporal is, with --temporal HOST:PORT or TEMPORAL_ADDRESS"));
        wiring.openDatabase();
        scraping.apply(wiring);
        try (TemporalConnection temporal = wiring.connect(where)) {
            SweepWorker worker = new SweepWorker(
                    wiring.store(), temporal, new LocalWorkerContext(wiring, kinds, wiring::counting), slots);
            Runnable leave = () -> {
                worker.leave();
                wiring.messages()
                        .say(
                                "Leaving: waiting for the calls that were sent, and cleaning up. Ctrl-C again exits at once.");
            };
            try (InterruptRouter.Diversion diversion =
                    wiring.invocation().interrupts().divert(leave)) {
                wiring.messages().say("Ready, with " + Texts.count(slots, "slot") + ", on " + temporal.description());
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
