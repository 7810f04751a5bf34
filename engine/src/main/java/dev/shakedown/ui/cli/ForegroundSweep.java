package dev.shakedown.ui.cli;

import dev.shakedown.app.HeldSweep;
import dev.shakedown.app.LazyStore;
import dev.shakedown.app.SweepService;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.sweep.SweepRun;
import dev.shakedown.results.reports.ReportFormat;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.TrialStatus;

/** What {@code run}, {@code resume} and {@code extend} share: a sweep that runs while the user watches. */
record ForegroundSweep(
        Terminal terminal, LazyStore database, SweepService sweeps, ReportParts parts, MetricsOptions.Server metrics) {
    /** Runs what is left of the sweep, and prints its leaderboard. */
    int run(HeldSweep held, RunOptions options) throws InterruptedException {
        StandardError messages = terminal.messages();
        StoredSweep ended = sweeps.run(held, this::watch);
        SweepSummary summary = SweepSummary.of(database.get(), ended);
        messages.say("");
        ReportFormat.TABLE.write(database.get(), parts, summary, null, terminal.out());
        terminal.out().flush();
        GateOptions gate = options.gate.orThatOf(ended);
        if (ended.status() == StoredSweep.State.FINISHED) {
            if (summary.allSkipped()) {
                messages.say("\nNothing could run: every trial was skipped.");
            }
            return gate.exitCode(summary, messages, summary.allSkipped() ? ExitCode.INCOMPLETE : ExitCode.OK);
        }
        boolean errors = summary.standings().stream().anyMatch(standing -> standing.count(TrialStatus.ERROR) > 0);
        messages.say("\nTo go on: shakedown resume " + ended.id() + (errors ? " --retry-errors" : "")
                + (held.run().outOfMoney() ? " --budget USD (a higher total)" : ""));
        return ended.status() == StoredSweep.State.INCOMPLETE
                ? gate.exitCode(summary, messages, ExitCode.INCOMPLETE)
                : ExitCode.INTERRUPTED;
    }

    int resume(SweepArgument sweepArgument, RunOptions options, SweepService.Changes changes)
            throws InterruptedException {
        StoredSweep found = sweepArgument.find(database.get());
        options.metricsOptions.listenIfGiven(metrics);
        try (HeldSweep held =
                sweeps.resume(found, changes, confirmation(options)).orElse(null)) {
            return held == null ? ExitCode.INTERRUPTED : run(held, options);
        }
    }

    SweepService.Confirmation confirmation(RunOptions options) {
        return plan -> options.yes || CostPreview.accepted(plan, terminal.invocation());
    }

    private void watch(SweepRun run, SweepService.Observer.Trials trials) throws InterruptedException {
        Runnable stop = () -> {
            run.interrupt();
            terminal.say(
                    "Stopping: waiting for the calls that were sent, and cleaning up. Ctrl-C again exits at once.");
        };
        try (InterruptRouter.Registration registration = terminal.onInterrupt(stop);
                ProgressView view = new ProgressView(terminal, run)) {
            trials.run();
        }
    }
}
