package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepRegrade;
import dev.shakedown.results.reports.TableReport;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.UserError;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "regrade", description = "Grade a sweep's stored replies again, with no call to the models under test.")
final class RegradeCommand implements CommandAction {

    @Mixin
    private SharedOptions.WhichSweep which = new SharedOptions.WhichSweep();

    @Mixin
    private GateOptions gating = new GateOptions();

    @Option(
            names = "--from",
            arity = "1..*",
            paramLabel = "SUITE|PATH",
            description = "Where the suites are now (default: where the sweep found them).")
    private List<String> from = new ArrayList<>();

    @Option(names = "--stored", description = "Use the sweep's own copy of its suites.")
    private boolean stored;

    @Option(names = "--judge", description = "Ask the judge again too. Its calls count towards the sweep's budget.")
    private boolean judge;

    @Mixin
    private SharedOptions.Safety safety = new SharedOptions.Safety();

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        if (stored && !from.isEmpty()) {
            throw new UserError("--stored and --from name different suites; give one of them");
        }
        safety.apply(wiring);
        SweepStore store = wiring.store();
        StoredSweep found = which.find(store);
        SweepRegrade.Summary summary;
        try (SweepAttempt attempt = store.begin(found)) {
            // It may have been extended before it was held.
            StoredSweep sweep = store.sweeps().find(found.id());
            summary = new RegradeLauncher(wiring, sweep, attempt).regrade(snapshots(wiring, sweep), judge);
        }
        PrintWriter out = wiring.out();
        RegradeLauncher.describe(summary).forEach(out::println);
        out.println();
        SweepSummary graded = SweepSummary.of(store, store.sweeps().find(found.id()));
        TableReport.print(graded, out);
        out.flush();
        return gating.exitCode(graded, wiring.messages(), summary.setAside() > 0 ? ExitCode.INCOMPLETE : ExitCode.OK);
    }

    private List<SuiteSnapshot> snapshots(Wiring wiring, StoredSweep sweep) throws InterruptedException {
        if (stored || !from.isEmpty()) {
            return wiring.suites().take(from);
        }
        try {
            return wiring.store().sweeps().snapshots(sweep).getLast().stream()
                    .map(wiring.suites()::takeAgain)
                    .toList();
        } catch (UserError e) {
            throw new UserError(
                    e.getMessage()
                            + "\nIf the suite has moved, say where it is with --from. --stored takes the sweep's own copy.",
                    e);
        }
    }
}
