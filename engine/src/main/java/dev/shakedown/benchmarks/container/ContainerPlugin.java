package dev.shakedown.benchmarks.container;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.runtime.oci.ContainerRequest;
import dev.shakedown.runtime.oci.ContainerSettings;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.TrialFault;
import java.util.List;
import java.util.Map;

/** Tasks that a model solves with a shell in a container of Docker or podman. */
public final class ContainerPlugin implements Plugin {
    private static final String SECTION = "containers";
    private static final String FINDING = "Containers";

    private final ContainerHost host;

    public ContainerPlugin(PluginContext context) {
        host = new ContainerHost(
                context.host(),
                context.vertx(),
                ContainerSettings.read(context.configuration().get(SECTION)));
    }

    /** For the plug-ins that build on this one, so that all share one capacity. */
    public ContainerHost host() {
        return host;
    }

    @Override
    public List<String> configurationSections() {
        return List.of(SECTION);
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        return Map.of(
                "container",
                new EnvironmentKind(
                        (options, files) -> ContainerEnvironment.read(options, files, host),
                        ContainerRequest::isDescribedBy,
                        Map.of("agent", ToolLoopSolver::read)));
    }

    @Override
    public Map<String, ResourceReaper> reapers() {
        return Map.of(ContainerHost.LEASE, host::reap);
    }

    @Override
    public List<String> templates() {
        return List.of("container");
    }

    @Override
    public List<DoctorFinding> examine() throws InterruptedException {
        try {
            host.tryContainer();
            return List.of(DoctorFinding.ok(FINDING, host.description()));
        } catch (TrialFault fault) {
            return List.of(DoctorFinding.warning(
                    FINDING,
                    "A task in a container may not run: " + fault.failure().reason()));
        }
    }
}
