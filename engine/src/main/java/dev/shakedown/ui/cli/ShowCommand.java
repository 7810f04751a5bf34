package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.results.reports.TrialReport;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "show", description = "Show a trial's checks, conversation and logs, or list a sweep's trials.")
final class ShowCommand {
    private static final int LONGEST_OUTCOME = 160;

    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    @Parameters(
            index = "1",
            arity = "0..1",
            paramLabel = "TRIAL",
            description = "TASK:MODEL:REPEAT. Leave out the end to see all that match.")
    private @Nullable String name;

    int run(Terminal terminal, SweepStore store, ReportParts parts) throws InterruptedException {

        try (SweepReferences references = new SweepReferences(terminal, store)) {
            return show(terminal, store, parts, sweepArgument.find(references));
        }
    }

    private int show(Terminal terminal, SweepStore store, ReportParts parts, StoredSweep sweep)
            throws InterruptedException {
        PrintWriter out = terminal.out();
        if (name == null) {
            boolean several = store.sweeps().taskNames(sweep).stream()
                            .map(SweepTable.TaskName::suite)
                            .distinct()
                            .count()
                    > 1;
            parts.target(sweep).ifPresent(target -> out.println(target.sentence()));
            store.trials()
                    .forEach(
                            sweep,
                            trial -> out.println(DisplayValues.line(
                                            (several ? trial.suite() + "/" : "") + TrialName.of(sweep, trial))
                                    + "  "
                                    + Texts.abridge(
                                            DisplayValues.line(DisplayValues.outcome(trial.outcome())),
                                            LONGEST_OUTCOME)));
            return ExitCode.OK;
        }
        List<TrialKey> keys = TrialName.require(name, sweep, store.sweeps().taskNames(sweep));
        int shown = 0;
        for (TrialKey key : keys) {
            StoredTrial trial = store.trials().find(sweep, key).orElse(null);
            if (trial != null) {
                out.print(shown++ == 0 ? "" : "\n" + "=".repeat(72) + "\n");
                TrialReport.print(
                        parts,
                        sweep,
                        trial,
                        store.trials().earlierGrades(sweep, key),
                        store.trials().transcript(sweep, key),
                        out);
            }
        }
        if (shown == 0) {
            throw new UserError("trial '" + name + "' has no result yet; the sweep is " + Texts.label(sweep.status()));
        }
        return ExitCode.OK;
    }
}
