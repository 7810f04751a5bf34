package dev.shakedown.ui.cli;

import dev.shakedown.app.SweepService;
import dev.shakedown.app.TrialSettings;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "resume", description = "Finish a sweep that was stopped, without paying again for stored replies.")
final class ResumeCommand implements RunsTrials {
    @Mixin
    private SweepArgument sweepArgument = new SweepArgument();

    @Mixin
    private RunOptions options = new RunOptions();

    @Option(names = "--retry-errors", description = "Also run again the trials that ended in an error.")
    private boolean retryErrors;

    @Override
    public TrialSettings settings(Set<String> flags) {
        return options.settings(flags, false);
    }

    int run(ForegroundSweep foreground) throws InterruptedException {
        return foreground.resume(
                sweepArgument,
                options,
                new SweepService.Changes(List.of(), null, options.concurrency, options.budget, retryErrors));
    }
}
