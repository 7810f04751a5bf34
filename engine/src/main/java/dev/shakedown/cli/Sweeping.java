package dev.shakedown.cli;

import dev.shakedown.analysis.Summary;
import dev.shakedown.core.Status;
import dev.shakedown.report.TableReport;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.support.Texts;
import dev.shakedown.sweep.Run;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What {@code run}, {@code resume} and {@code extend} do once they hold a sweep. */
final class Sweeping {
    private Sweeping() {}

    static void enableScreenshots(Wiring wiring) {
        wiring.screenshots().enable().ifPresent(problem -> wiring.messages().say("warning: " + problem));
    }

    static void applyXoOptions(Wiring wiring, Options.Spending spending) {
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
    static int run(Wiring wiring, Launch.Held held, Options.Spending spending, boolean retryErrors)
            throws InterruptedException {
        Sweep sweep = held.sweep();
        Store store = wiring.store();
        Messages messages = wiring.messages();
        CleanCommand.tell(wiring.removeLeftovers(), messages::say);
        Run run = new Launch(wiring).run(held, retryErrors);
        messages.say("Sweep " + sweep.id() + ": " + Texts.count(run.pending(), "trial") + " to run");
        Runnable drain = () -> {
            run.interrupt();
            messages.say(
                    "Stopping: waiting for the calls that were sent, and cleaning up. Ctrl-C again exits at once.");
        };
        try (Interrupts.Diversion diversion = wiring.invocation().interrupts().divert(drain);
                ProgressView view = new ProgressView(wiring, run)) {
            run.run(held.attempt(), wiring.counting(held.plan()));
        }
        Sweep ended = store.sweeps().find(sweep.id());
        Summary summary = Summary.of(store, ended);
        messages.say("");
        TableReport.print(summary, wiring.out());
        wiring.out().flush();
        if (ended.status() == Sweep.State.FINISHED) {
            if (summary.allSkipped()) {
                messages.say("\nNothing could run: every trial was skipped.");
            }
            return spending.gating.exitCode(
                    summary, messages, summary.allSkipped() ? ExitCode.INCOMPLETE : ExitCode.OK);
        }
        boolean errors = summary.standings().stream().anyMatch(standing -> standing.count(Status.ERROR) > 0);
        messages.say("\nTo go on: shakedown resume " + sweep.id() + (errors ? " --retry-errors" : "")
                + (run.outOfMoney() ? " --budget USD (a higher total)" : ""));
        return ended.status() == Sweep.State.INCOMPLETE
                ? spending.gating.exitCode(summary, messages, ExitCode.INCOMPLETE)
                : ExitCode.INTERRUPTED;
    }

    /** What a stored sweep is to have more of. */
    record Extension(List<String> models, @Nullable Integer repeats) {
        static final Extension NONE = new Extension(List.of(), null);
    }

    static int goOn(
            Wiring wiring,
            Options.WhichSweep which,
            Options.Spending spending,
            Extension extension,
            boolean retryErrors)
            throws InterruptedException {
        Sweep found = which.find(wiring.store());
        applyXoOptions(wiring, spending);
        spending.scraping.apply(wiring);
        Launch.Changes changes =
                new Launch.Changes(extension.models(), extension.repeats(), spending.concurrency, spending.budget);
        try (Launch.Held held = new Launch(wiring)
                .reopen(found, changes, consent(wiring, spending))
                .orElse(null)) {
            return held == null ? ExitCode.INTERRUPTED : run(wiring, held, spending, retryErrors);
        }
    }

    static Launch.Consent consent(Wiring wiring, Options.Spending spending) {
        return plan -> spending.yes || Quote.accepted(plan, wiring.invocation());
    }
}
