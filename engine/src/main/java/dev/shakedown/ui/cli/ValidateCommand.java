package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.app.Contestants;
import dev.shakedown.app.JudgeChoice;
import dev.shakedown.app.SuiteFinder;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.app.ValidationJournal;
import dev.shakedown.engine.mutation.Mutant;
import dev.shakedown.engine.mutation.MutationRun;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.TaskValidation;
import dev.shakedown.plugin.TrialFlag;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Task;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "validate",
        description = "Prove tasks: the right solutions pass, and doing nothing and each wrong solution fail.")
final class ValidateCommand implements RunsTrials {
    /** Beyond this, as in a question file, only the tasks with something to say are listed. */
    private static final int MOST_LISTED = 200;

    private static final int USUAL_MUTANTS = 10;

    @Mixin
    private TaskOptions taskOptions = new TaskOptions();

    @Mixin
    private SandboxOptions sandbox = new SandboxOptions();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "How many draws of the random values to try (default: ${DEFAULT-VALUE}).")
    private int repeats = 1;

    @Option(
            names = {"-v", "--verbose"},
            description = "Say how each solution fared.")
    private boolean verbose;

    @Option(
            names = "--mutate",
            description = "Also spoil the reference solution in seeded ways, and list each mutant that still passes.")
    private boolean mutate;

    @Option(
            names = "--mutants",
            paramLabel = "N",
            converter = PositiveCount.class,
            description = "How many mutants to try for each task (default: " + USUAL_MUTANTS + "). Implies --mutate.")
    private @Nullable Integer mutants;

    private int invalid;
    private int skipped;

    /** Validation records only its containers, so a crash would leak whatever else was real. */
    @Override
    public TrialSettings settings(Set<String> flags) {
        return new TrialSettings(sandbox.sandboxed(), flags, true, false, null);
    }

    @Override
    public boolean takes(TrialFlag flag) {
        return false;
    }

    int run(Terminal terminal, SuiteFinder suites, Contestants contestants, ValidationJournal journal)
            throws InterruptedException {
        List<Task> tasks = taskOptions.choose(suites, terminal).tasks();
        Map<String, String> tools = SweepPlan.prepare(tasks);
        Contestant judge = JudgeChoice.choose(contestants, tasks, List.of(), false);
        if (judge != null) {
            terminal.say("Asking the judge '" + judge.name() + "'. These calls may cost money, and are not stored.");
        }
        PrintWriter out = terminal.out();
        try (journal) {
            TaskValidation.of(
                    tasks,
                    taskOptions.seed(),
                    repeats,
                    requireNonNullElse(mutants, mutate ? USUAL_MUTANTS : 0),
                    judge,
                    journal,
                    validation -> print(validation, verbose || tasks.size() <= MOST_LISTED, out));
        }
        out.println(Texts.count(tasks.size(), "task") + ": " + DisplayValues.number(tasks.size() - invalid - skipped)
                + " valid, " + DisplayValues.number(invalid) + " invalid, " + DisplayValues.number(skipped) + " skipped"
                + (tools.isEmpty()
                        ? ""
                        : tools.entrySet().stream()
                                .map(tool -> tool.getKey() + " " + tool.getValue())
                                .collect(Collectors.joining(", ", " (", ")"))));
        if (skipped == tasks.size()) {
            terminal.say("Nothing could run: every task was skipped.");
            return ExitCode.INCOMPLETE;
        }
        return invalid == 0 ? ExitCode.OK : ExitCode.REJECTED;
    }

    private void print(TaskValidation validation, boolean listValid, PrintWriter out) {
        String name = DisplayValues.line(validation.suite() + "/" + validation.task());
        MutationRun mutation = validation.mutation();
        String tally = mutation == null ? "" : " (" + tally(mutation) + ")";
        if (validation.skipReason() != null) {
            skipped++;
            out.println("skipped  " + name + ": " + DisplayValues.line(validation.skipReason()));
        } else if (!validation.isValid()) {
            invalid++;
            out.println("INVALID  " + name + tally);
            validation.faults().forEach(fault -> detail(fault, out));
            if (mutation != null) {
                mutation.survivors().forEach(survivor -> print(survivor, out));
            }
        } else if (listValid) {
            out.println("valid    " + name + tally);
        }
        for (TaskValidation.PlayedSolution play :
                verbose ? validation.plays() : List.<TaskValidation.PlayedSolution>of()) {
            detail(play.name() + ": " + DisplayValues.outcome(play.outcome()), out);
        }
        out.flush();
    }

    private static String tally(MutationRun run) {
        if (run.possible() == 0) {
            return "the solution has nothing to mutate";
        }
        return run.tried() + " of " + Texts.count(run.possible(), "mutant") + " tried: "
                + (run.tried() - run.harmless() - run.survivors().size()) + " caught, " + run.harmless() + " harmless, "
                + run.survivors().size() + " survived";
    }

    private static void print(MutationRun.Survivor survivor, PrintWriter out) {
        Mutant mutant = survivor.mutant();
        detail(
                "a mutant " + (survivor.error() == null ? "passes" : "cannot be graded") + ": "
                        + mutant.kind().label() + " in " + mutant.file()
                        + (survivor.error() == null ? "" : ": " + survivor.error()),
                out);
        // Indentation is part of a diff, so only what a terminal would act on is replaced.
        mutant.diff()
                .forEach(line -> out.println(
                        "             " + line.stripTrailing().replaceAll("[\\p{Cc}\\p{Cf}&&[^\\t]]", "?")));
        if (survivor.error() == null) {
            detail("if that does no harm, add to 'harmless': " + mutant.mark(), out);
        }
    }

    private static void detail(String text, PrintWriter out) {
        out.println("           " + DisplayValues.line(text));
    }
}
