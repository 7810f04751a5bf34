package dev.shakedown.ui.cli;

import dev.shakedown.app.RegradeReport;
import dev.shakedown.app.SweepService;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepRegrade;
import dev.shakedown.plugin.TrialFlag;
import dev.shakedown.results.reports.ReportFormat;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.UserError;
import java.io.PrintWriter;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "regrade", description = "Grade a sweep's stored replies again, with no call to the models under test.")
final class RegradeCommand implements RunsTrials {

    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    @Mixin
    private GateOptions gate = new GateOptions();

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

    @Option(names = "--real-server", description = "Let trials be rebuilt on a real server, where tasks run on one.")
    private boolean realServer;

    @Mixin
    private SandboxOptions sandbox = new SandboxOptions();

    @Override
    public boolean takes(TrialFlag flag) {
        return false;
    }

    @Override
    public TrialSettings settings(Set<String> flags) {
        if (stored && !from.isEmpty()) {
            throw new UserError("--stored and --from name different suites; give one of them");
        }
        return new TrialSettings(sandbox.sandboxed(), flags, false, false, null);
    }

    int run(Terminal terminal, SweepStore store, SweepService sweeps, ReportParts parts) throws InterruptedException {
        StoredSweep found = sweepArgument.find(store);
        SweepRegrade.Summary summary =
                sweeps.regrade(found, stored || !from.isEmpty() ? from : null, judge, realServer);
        PrintWriter out = terminal.out();
        RegradeReport.lines(summary).forEach(out::println);
        out.println();
        SweepSummary graded = SweepSummary.of(store, store.sweeps().find(found.id()));
        ReportFormat.TABLE.write(store, parts, graded, null, out);
        out.flush();
        return gate.exitCode(graded, terminal.messages(), summary.setAside() > 0 ? ExitCode.INCOMPLETE : ExitCode.OK);
    }
}
