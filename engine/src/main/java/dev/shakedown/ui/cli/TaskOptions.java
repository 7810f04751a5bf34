package dev.shakedown.ui.cli;

import dev.shakedown.app.SuiteFinder;
import dev.shakedown.app.TaskChoice;
import dev.shakedown.engine.sweep.TaskFilter;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

/** The arguments that select tasks. */
final class TaskOptions {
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
            names = {"--tags", "--tag"},
            arity = "1..*",
            split = ",",
            paramLabel = "TAG",
            description = "Only the tasks that have one of these tags.")
    private List<String> tags = new ArrayList<>();

    @Option(
            names = "--sample",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "Only this many of the tasks, drawn by the seed.")
    private @Nullable Integer sample;

    @Option(
            names = "--seed",
            paramLabel = "N",
            description = "Decides the trials' random values (default: ${DEFAULT-VALUE}).")
    private long seed = TrialRules.DEFAULT_SEED;

    @Mixin
    private DrawOptions drawOptions = new DrawOptions();

    long seed() {
        return seed;
    }

    TaskChoice choose(SuiteFinder suites, Terminal terminal) throws InterruptedException {
        TaskChoice named = named(suites, terminal);
        return new TaskChoice(named.snapshots(), new TaskFilter(tags, sample, seed).apply(named.tasks()));
    }

    private TaskChoice named(SuiteFinder suites, Terminal terminal) throws InterruptedException {
        boolean everySuite = all || (runAll && references.isEmpty());
        if (everySuite || !references.isEmpty()) {
            return TaskChoice.of(suites, references, everySuite, patterns, drawOptions.draw(seed), terminal::say);
        }
        if (patterns.isEmpty() || drawOptions.draw(seed).isPresent()) {
            throw new UserError(
                    "name a suite, a folder or a question file, before any option that takes a list, or give --all. Shipped suites: "
                            + String.join(", ", suites.shippedNames()));
        }
        return TaskChoice.amongShipped(suites, patterns);
    }
}
