package dev.shakedown.benchmarks.kubernetes;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.spi.ResourceReaper;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** Tasks that a model solves with kubectl and helm, on a real cluster of the trial's own. */
public final class KubernetesPlugin implements Plugin {
    static final String KIND = "kubernetes";
    private static final String FINDING = "Kubernetes";

    private final ClusterHost host;

    public KubernetesPlugin(PluginContext context) {
        host = new ClusterHost(
                context.host(), context.sandbox(), context.configuration().get(KIND));
    }

    @Override
    public List<String> configurationSections() {
        return List.of(KIND);
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        return Map.of(
                KIND,
                new EnvironmentKind(
                        options -> KubernetesEnvironment.read(options, host), Map.of("agent", ToolLoopSolver::read)));
    }

    @Override
    public List<SuiteFormat> suiteFormats() {
        return List.of(new K8sAiBenchSuite(host));
    }

    @Override
    public Map<String, ResourceReaper> reapers() {
        return Map.of(NodeContainer.LEASE, name -> NodeContainer.reap(host.files(), name));
    }

    @Override
    public List<DoctorFinding> examine() {
        Optional<String> obstacle = host.obstacle(false);
        if (obstacle.isPresent()) {
            return List.of(DoctorFinding.warning(FINDING, "Its tasks are skipped: " + obstacle.get()));
        }
        return List.of(host.obstacle(true)
                .map(reason -> DoctorFinding.warning(FINDING, "Its tasks with pods are skipped: " + reason))
                .orElseGet(() -> DoctorFinding.ok(FINDING, host.files().versions())));
    }
}
