package dev.shakedown.ui.cli;

import dev.shakedown.app.TrialSettings;
import dev.shakedown.plugin.TrialFlag;
import java.util.ArrayList;
import java.util.List;
import java.util.Set;
import picocli.CommandLine.Command;
import picocli.CommandLine.Mixin;
import picocli.CommandLine.Parameters;

@Command(name = "serve", description = "Serve the dashboard and the HTTP API, and run the sweeps that they start.")
final class ServeCommand implements RunsTrials {
    @Parameters(paramLabel = "PATH", description = "Suites or question files to offer beside the shipped suites.")
    private List<String> references = new ArrayList<>();

    @Mixin
    private ListenOptions listening = new ListenOptions();

    @Mixin
    private SandboxOptions sandbox = new SandboxOptions();

    @Mixin
    private ClusterOptions cluster = new ClusterOptions();

    @Override
    public TrialSettings settings(Set<String> flags) {
        return new TrialSettings(sandbox.sandboxed(), flags, false, true, cluster.workers());
    }

    @Override
    public boolean takes(TrialFlag flag) {
        return flag.served();
    }

    int run(Terminal terminal, RunningService.Factory service) throws InterruptedException {
        try (RunningService running = service.create(listening, references)) {
            terminal.out().println("Serving on " + running.listen(false));
            terminal.out().flush();
            running.resumeWork();
            running.awaitInterrupt();
        }
        return ExitCode.OK;
    }
}
