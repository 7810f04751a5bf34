package dev.shakedown.ui.cli;

import dev.shakedown.app.SweepService;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "extend", description = "Add models or repeats to a sweep, and run the new trials.")
final class ExtendCommand implements RunsTrials {
    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--models", arity = "1..*", split = ",", paramLabel = "NAME", description = "Models to add.")
    private List<String> models = new ArrayList<>();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "The new total of repeats.")
    private @Nullable Integer repeats;

    @Override
    public TrialSettings settings(Set<String> flags) {
        if (models.isEmpty() && repeats == null) {
            throw new UserError("say what to add, with --models or --repeats");
        }
        return options.settings(flags, false);
    }

    int run(ForegroundSweep foreground) throws InterruptedException {
        return foreground.resume(
                sweepArgument,
                options,
                new SweepService.Changes(models, repeats, options.concurrency, options.budget, false));
    }
}
