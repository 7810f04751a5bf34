package dev.shakedown.ui.cli;

import java.util.ArrayList;
import java.util.List;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Serve the dashboard and the HTTP API, and run the sweeps that they start.")
final class ServeCommand implements CommandAction {
    @Parameters(paramLabel = "PATH", description = "Suites or question files to offer beside the shipped suites.")
    private List<String> references = new ArrayList<>();

    @Mixin
    private ListenOptions listening = new ListenOptions();

    @Mixin
    private SharedOptions.Safety safety = new SharedOptions.Safety();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    @Option(
            names = "--screenshots",
            description = "Photograph each trial's Xen Orchestra, with the installed Chromium.")
    private boolean screenshots;

    @Override
    public int run(Wiring wiring) throws InterruptedException {
        safety.apply(wiring);
        cluster.apply(wiring, false, screenshots);
        if (screenshots) {
            ForegroundSweep.enableScreenshots(wiring);
        }
        try (RunningService serving = new RunningService(wiring, listening, references)) {
            wiring.out().println("Serving on " + serving.listen(false));
            wiring.out().flush();
            serving.readSuites();
            serving.takeUpUnfinished();
            serving.awaitInterrupt();
        }
        return ExitCode.OK;
    }
}
