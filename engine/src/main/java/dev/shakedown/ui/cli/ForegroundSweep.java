package dev.shakedown.ui.cli;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepRun;
import dev.shakedown.results.reports.TableReport;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code run}, {@code resume} and {@code extend} do once they hold a sweep. */
final class ForegroundSweep {
    private ForegroundSweep() {}

    static void enableScreenshots(Wiring wiring) {
        wiring.screenshots().enable().ifPresent(problem -> wiring.messages().say("warning: " + problem));
    }

    static void applyXoOptions(Wiring wiring, SharedOptions.Spending spending) {
        applyXoOptions(wiring, spending.keep, spending.screenshots);
    }

    static void applyXoOptions(Wiring wiring, boolean keep, boolean screenshots) {
        if (screenshots) {
            enableScreenshots(wiring);
        }
        if (keep && wiring.xo().isSimulated()) {
            wiring.messages().say("warning: --keep does nothing, since a simulated Xen Orchestra ends with its trial");
        } else if (keep) {
            wiring.xo().keep();
        }
    }

    /** Runs what is left of the sweep, and prints its leaderboard. */
    static int run(Wiring wiring, SweepLauncher.Held held, SharedOptions.Spending spending, boolean retryErrors)
            throws InterruptedException {
        StoredSweep sweep = held.sweep();
        SweepStore store = wiring.store();
        StandardError messages = wiring.messages();
        CleanCommand.tell(wiring.removeLeftovers(), messages::say);
        SweepRun run = new SweepLauncher(wiring).run(held, retryErrors);
        messages.say("Sweep " + sweep.id() + ": " + Texts.count(run.pending(), "trial") + " to run");
        Runnable drain = () -> {
            run.interrupt();
            messages.say(
                    "Stopping: waiting for the calls that were sent, and cleaning up. Ctrl-C again exits at once.");
        };
        try (InterruptRouter.Diversion diversion =
                        wiring.invocation().interrupts().divert(drain);
                ProgressView view = new ProgressView(wiring, run)) {
            run.run(held.attempt(), wiring.counting(held.plan()));
        }
        StoredSweep ended = store.sweeps().find(sweep.id());
        SweepSummary summary = SweepSummary.of(store, ended);
        messages.say("");
        TableReport.print(summary, wiring.out());
        wiring.out().flush();
        if (ended.status() == StoredSweep.State.FINISHED) {
            if (summary.allSkipped()) {
                messages.say("\nNothing could run: every trial was skipped.");
            }
            return spending.gating.exitCode(
                    summary, messages, summary.allSkipped() ? ExitCode.INCOMPLETE : ExitCode.OK);
        }
        boolean errors = summary.standings().stream().anyMatch(standing -> standing.count(TrialStatus.ERROR) > 0);
        messages.say("\nTo go on: shakedown resume " + sweep.id() + (errors ? " --retry-errors" : "")
                + (run.outOfMoney() ? " --budget USD (a higher total)" : ""));
        return ended.status() == StoredSweep.State.INCOMPLETE
                ? spending.gating.exitCode(summary, messages, ExitCode.INCOMPLETE)
                : ExitCode.INTERRUPTED;
    }

    /** What a stored sweep is to have more of. */
    record Extension(List<String> models, @Nullable Integer repeats) {
        static final Extension NONE = new Extension(List.of(), null);
    }

    static int goOn(
            Wiring wiring,
            SharedOptions.WhichSweep which,
            SharedOptions.Spending spending,
            Extension extension,
            boolean retryErrors)
            throws InterruptedException {
        StoredSweep found = which.find(wiring.store());
        applyXoOptions(wiring, spending);
        spending.scraping.apply(wiring);
        SweepLauncher.Changes changes = new SweepLauncher.Changes(
                extension.models(), extension.repeats(), spending.concurrency, spending.budget);
        try (SweepLauncher.Held held = new SweepLauncher(wiring)
                .reopen(found, changes, consent(wiring, spending))
                .orElse(null)) {
            return held == null ? ExitCode.INTERRUPTED : run(wiring, held, spending, retryErrors);
        }
    }

    static SweepLauncher.Consent consent(Wiring wiring, SharedOptions.Spending spending) {
        return plan -> spending.yes || CostPreview.accepted(plan, wiring.invocation());
    }
}
