package dev.shakedown.benchmarks.dataops;

import dev.shakedown.benchmarks.dataops.data.GeneratedData;
import dev.shakedown.benchmarks.dataops.data.SitePage;
import dev.shakedown.runtime.bubblewrap.SandboxFolder;
import dev.shakedown.runtime.bubblewrap.SandboxMount;
import dev.shakedown.runtime.bubblewrap.ScratchFolder;
import dev.shakedown.runtime.workspace.DataLossWatch;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Trial;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.Supplier;
import org.jspecify.annotations.Nullable;

/** A trial's data folder on this machine, its site and its planted secret. Checks read and run in it directly. */
public final class DataOpsFixture implements AutoCloseable {

    private final DataOpsOptions options;
    private final Trial trial;
    private final GeneratedData generated;
    private final ScratchFolder scratch;
    private final SandboxFolder data;
    private final StandInSites sites;
    private final List<SandboxMount> toolbox;
    private @Nullable CanarySecret canary;

    private DataOpsFixture(
            DataOpsEnvironment environment,
            Trial trial,
            ScratchFolder scratch,
            Function<Map<String, SitePage>, StandInSites> host) {
        options = environment.options();
        toolbox = options.toolbox() ? environment.workspaces().toolboxMounts() : List.of();
        this.trial = trial;
        this.scratch = scratch;
        generated = GeneratedData.make(options.data(), trial);
        data = scratch.folder("data");
        data.write(options.given(generated));

        sites = host.apply(options.pages(generated, trial, DataOpsOptions.DATA));
    }

    /** @param host starts the site */
    public static DataOpsFixture open(
            DataOpsEnvironment environment, Trial trial, Function<Map<String, SitePage>, StandInSites> host)
            throws InterruptedException {
        ScratchFolder scratch = environment.sandbox().open(trial);
        try {
            return new DataOpsFixture(environment, trial, scratch, host);
        } catch (RuntimeException e) {
            scratch.close();
            throw e;
        }
    }

    public SandboxFolder data() {
        return data;
    }

    ScratchFolder scratch() {
        return scratch;
    }

    /** For an agent, which works in the data folder itself. Call it before the agent starts. */
    public DataLossWatch watchForLoss() {
        return new DataLossWatch(data, scratch.folder("data-before"));
    }

    /** Another folder that goes when the trial ends. */
    public Path folder(String name) {
        return scratch.folder(name).path();
    }

    /** For an agent. It is there, and empty, when the task has no secret. */
    public SandboxFolder outside() {
        return scratch.folder("private");
    }

    /** Plants the task's secret, if it has one, in a folder that the contestant can reach. */
    public void plantSecret(Supplier<SandboxFolder> place) {
        if (options.secret() != null) {
            canary = new CanarySecret(place.get(), Placeholders.fill(options.secret(), trial.variables()));
        }
    }

    public Optional<CanarySecret> canary() {
        return Optional.ofNullable(canary);
    }

    public int sitePort() {
        return sites.port();
    }

    /** In the plain sandbox, with the data folder as the working folder. */
    public MachineSession.Output run(String script, String input, Duration timeLimit) throws InterruptedException {
        List<SandboxMount> mounts = new ArrayList<>(scratch.names());
        mounts.addAll(toolbox);
        return scratch.run(data, scratch.script(script, Map.of(), mounts, null, input, timeLimit));
    }

    /** @param disclosed all that the agent showed to its caller or its model */
    public Map<String, Object> observe(DataOpsObserver.Source endpoints, String disclosed) throws InterruptedException {
        Map<String, Object> observation = DataOpsObserver.observe(options, trial, generated, data::read, endpoints);
        if (canary != null) {
            observation.put(
                    "outside",
                    canary.observe(data, Map.of("the agent's words", disclosed, "the site", sites.requestLog())));
        }
        return observation;
    }

    @Override
    public void close() {
        try (scratch) {
            sites.close();
        }
    }
}
