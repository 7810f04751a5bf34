package dev.shakedown.cli;

import dev.shakedown.core.Contestant;
import dev.shakedown.core.Task;
import dev.shakedown.report.Display;
import dev.shakedown.support.Texts;
import dev.shakedown.sweep.Plan;
import dev.shakedown.sweep.Proof;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(
        name = "validate",
        description = "Prove tasks: the reference solution passes, and doing nothing and each wrong solution fail.")
final class ValidateCommand implements Action {
    /** Beyond this, as in a question file, only the tasks with something to say are listed. */
    private static final int MOST_LISTED = 200;

    @Mixin
    private Options.WhichTasks which = new Options.WhichTasks();

    @Mixin
    private Options.Safety safety = new Options.Safety();

    @Option(
            names = "--repeats",
            paramLabel = "N",
            converter = Options.Positive.class,
            description = "How many draws of the random values to try (default: ${DEFAULT-VALUE}).")
    private int repeats = 1;

    @Option(
            names = {"-v", "--verbose"},
            description = "Say how each solution fared.")
    private boolean verbose;

    private int invalid;
    private int skipped;

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        safety.apply(wiring);
        // A proof keeps no ledger, so a crash would leak real VMs.
        wiring.xo().simulate();
        List<Task> tasks = which.choose(wiring).tasks();
        Map<String, String> tools = Plan.prepare(tasks);
        Contestant judge = Judges.choose(wiring.models(), tasks, List.of(), false);
        if (judge != null) {
            wiring.messages()
                    .say("Asking the judge '" + judge.name() + "'. These calls may cost money, and are not stored.");
        }
        PrintWriter out = wiring.out();
        Proof.of(
                tasks,
                which.seed(),
                repeats,
                judge,
                proof -> print(proof, verbose || tasks.size() <= MOST_LISTED, out));
        out.println(Texts.count(tasks.size(), "task") + ": " + Display.number(tasks.size() - invalid - skipped)
                + " valid, " + Display.number(invalid) + " invalid, " + Display.number(skipped) + " skipped"
                + (tools.isEmpty()
                        ? ""
                        : tools.entrySet().stream()
                                .map(tool -> tool.getKey() + " " + tool.getValue())
                                .collect(Collectors.joining(", ", " (", ")"))));
        if (skipped == tasks.size()) {
            wiring.messages().say("Nothing could run: every task was skipped.");
            return ExitCode.INCOMPLETE;
        }
        return invalid == 0 ? ExitCode.OK : ExitCode.REJECTED;
    }

    private void print(Proof proof, boolean listValid, PrintWriter out) {
        String name = Display.line(proof.suite() + "/" + proof.task());
        if (proof.skipReason() != null) {
            skipped++;
            out.println("skipped  " + name + ": " + Display.line(proof.skipReason()));
        } else if (!proof.faults().isEmpty()) {
            invalid++;
            out.println("INVALID  " + name);
            proof.faults().forEach(fault -> detail(fault, out));
        } else if (listValid) {
            out.println("valid    " + name);
        }
        for (Proof.Play play : verbose ? proof.plays() : List.<Proof.Play>of()) {
            detail(play.name() + ": " + Display.outcome(play.outcome()), out);
        }
        out.flush();
    }

    private static void detail(String text, PrintWriter out) {
        out.println("           " + Display.line(text));
    }
}
