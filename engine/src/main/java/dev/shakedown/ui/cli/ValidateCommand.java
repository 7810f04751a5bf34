package dev.shakedown.ui.cli;

import dev.shakedown.app.Contestants;
import dev.shakedown.app.JudgeChoice;
import dev.shakedown.app.SuiteFinder;
import dev.shakedown.app.TrialSettings;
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
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "validate",
        description = "Prove tasks: the reference solution passes, and doing nothing and each wrong solution fail.")
final class ValidateCommand implements RunsTrials {
    /** Beyond this, as in a question file, only the tasks with something to say are listed. */
    private static final int MOST_LISTED = 200;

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

    private int invalid;
    private int skipped;

    /** Validation keeps no ledger, so a crash would leak whatever was real. */
    @Override
    public TrialSettings settings(Set<String> flags) {
        return new TrialSettings(sandbox.sandboxed(), flags, true, false, null);
    }

    @Override
    public boolean takes(TrialFlag flag) {
        return false;
    }

    int run(Terminal terminal, SuiteFinder suites, Contestants contestants) throws InterruptedException {
        List<Task> tasks = taskOptions.choose(suites, terminal).tasks();
        Map<String, String> tools = SweepPlan.prepare(tasks);
        Contestant judge = JudgeChoice.choose(contestants, tasks, List.of(), false);
        if (judge != null) {
            terminal.say("Asking the judge '" + judge.name() + "'. These calls may cost money, and are not stored.");
        }
        PrintWriter out = terminal.out();
        TaskValidation.of(
                tasks,
                taskOptions.seed(),
                repeats,
                judge,
                validation -> print(validation, verbose || tasks.size() <= MOST_LISTED, out));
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
        if (validation.skipReason() != null) {
            skipped++;
            out.println("skipped  " + name + ": " + DisplayValues.line(validation.skipReason()));
        } else if (!validation.faults().isEmpty()) {
            invalid++;
            out.println("INVALID  " + name);
            validation.faults().forEach(fault -> detail(fault, out));
        } else if (listValid) {
            out.println("valid    " + name);
        }
        for (TaskValidation.PlayedSolution play :
                verbose ? validation.plays() : List.<TaskValidation.PlayedSolution>of()) {
            detail(play.name() + ": " + DisplayValues.outcome(play.outcome()), out);
        }
        out.flush();
    }

    private static void detail(String text, PrintWriter out) {
        out.println("           " + DisplayValues.line(text));
    }
}
