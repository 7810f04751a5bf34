package dev.shakedown.ui.cli;

import dev.shakedown.app.SweepService;
import dev.shakedown.engine.store.ReviewTable;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.store.TrialReview;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "review", description = "Give a trial your own verdict, or take that back.")
final class ReviewCommand {
    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    @Parameters(index = "1", paramLabel = "TRIAL", description = "TASK:MODEL:REPEAT, as 'show' lists it.")
    private String name = "";

    @Option(names = "--pass", description = "The trial passed.")
    private boolean pass;

    @Option(names = "--fail", description = "The trial failed.")
    private boolean fail;

    @Option(names = "--why", paramLabel = "TEXT", description = "Your reason, which --pass and --fail need.")
    private @Nullable String why;

    @Option(names = "--undo", description = "Go back to what the checks say.")
    private boolean undo;

    int run(Terminal terminal, SweepStore store, SweepService sweeps) throws InterruptedException {
        if (Stream.of(pass, fail, undo).filter(given -> given).count() != 1) {
            throw new UserError("give one of --pass, --fail and --undo");
        }
        if (undo != (why == null)) {
            throw new UserError(undo ? "--undo takes no --why" : "give your reason with --why");
        }
        ReviewTable.Decision decision = why == null ? null : new ReviewTable.Decision(pass, why);
        StoredSweep sweep = sweepArgument.find(store);
        List<SweepTable.TaskName> tasks = store.sweeps().taskNames(sweep);
        List<TrialKey> keys = TrialName.require(name, sweep, tasks);
        if (keys.size() > 1) {
            TrialKey first = keys.getFirst();
            SweepTable.TaskName task = tasks.get(first.task());
            throw new UserError("'" + name + "' names " + Texts.count(keys.size(), "trial") + "; name one, such as "
                    + task.suite() + "/" + TrialName.of(sweep, first, task.id()));
        }
        StoredTrial trial = sweeps.review(sweep, keys.getFirst(), decision);
        TrialReview review = trial.review();
        terminal.out()
                .println(DisplayValues.line(TrialName.of(sweep, trial) + ": "
                        + Texts.label(trial.outcome().status())
                        + (review == null
                                ? ", by its checks"
                                : ", by review; by its checks, " + Texts.label(review.checkedStatus()))
                        + " (grade " + trial.grade() + ")"));
        return ExitCode.OK;
    }
}
