package dev.shakedown.ui.cli;

import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "extend", description = "Add models or repeats to a sweep, and run the new trials.")
final class ExtendCommand implements CommandAction {
    @Mixin
    private SharedOptions.WhichSweep which = new SharedOptions.WhichSweep();

    @Mixin
    private SharedOptions.Spending spending = new SharedOptions.Spending();

    @Mixin
    private SharedOptions.Safety safety = new SharedOptions.Safety();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--models", arity = "1..*", split = ",", paramLabel = "NAME", description = "Models to add.")
    private List<String> models = new ArrayList<>();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            converter = SharedOptions.Positive.class,
            description = "The new total of repeats.")
    private @Nullable Integer repeats;

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        if (models.isEmpty() && repeats == null) {
            throw new UserError("say what to add, with --models or --repeats");
        }
        safety.apply(wiring);
        cluster.apply(wiring, spending);
        return ForegroundSweep.goOn(wiring, which, spending, new ForegroundSweep.Extension(models, repeats), false);
    }
}
