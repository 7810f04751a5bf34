package dev.shakedown.ui.cli;

import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;

@Command(name = "resume", description = "Finish a sweep that was stopped, without paying again for stored replies.")
final class ResumeCommand implements CommandAction {
    @Mixin
    private SharedOptions.WhichSweep which = new SharedOptions.WhichSweep();

    @Mixin
    private SharedOptions.Spending spending = new SharedOptions.Spending();

    @Mixin
    private SharedOptions.Safety safety = new SharedOptions.Safety();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    @Option(names = "--retry-errors", description = "Also run again the trials that ended in an error.")
    private boolean retryErrors;

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        safety.apply(wiring);
        cluster.apply(wiring, spending);
        return ForegroundSweep.goOn(wiring, which, spending, ForegroundSweep.Extension.NONE, retryErrors);
    }
}
