package dev.shakedown.cli;

import dev.shakedown.analysis.Summary;
import dev.shakedown.core.Snapshot;
import dev.shakedown.core.UserError;
import dev.shakedown.report.TableReport;
import dev.shakedown.store.Attempt;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.sweep.Regrade;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "regrade", description = "Grade a sweep's stored replies again, with no call to the models under test.")
final class RegradeCommand implements Action {

    @Mixin
    private Options.WhichSweep which = new Options.WhichSweep();

    @Mixin
    private Gating gating = new Gating();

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
    private Options.Safety safety = new Options.Safety();

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        if (stored && !from.isEmpty()) {
            throw new UserError("--stored and --from name different suites; give one of them");
        }
        safety.apply(wiring);
        Store store = wiring.store();
        Sweep found = which.find(store);
        Regrade.Summary summary;
        try (Attempt attempt = store.begin(found)) {
            // It may have been extended before it was held.
            Sweep sweep = store.sweeps().find(found.id());
            summary = new Regrading(wiring, sweep, attempt).regrade(snapshots(wiring, sweep), judge);
        }
        PrintWriter out = wiring.out();
        Regrading.describe(summary).forEach(out::println);
        out.println();
        Summary graded = Summary.of(store, store.sweeps().find(found.id()));
        TableReport.print(graded, out);
        out.flush();
        return gating.exitCode(graded, wiring.messages(), summary.setAside() > 0 ? ExitCode.INCOMPLETE : ExitCode.OK);
    }

    private List<Snapshot> snapshots(Wiring wiring, Sweep sweep) throws InterruptedException {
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
