package dev.shakedown.benchmarks.dataops.plugin;

import dev.shakedown.benchmarks.dataops.DataOpsEnvironment;
import dev.shakedown.benchmarks.dataops.endpoint.OutsideAgents;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.ContestantSource;
import dev.shakedown.plugin.DoctorFinding;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.runtime.workspace.DataWorkspaces;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Predicate;

/** Tasks on a folder of data, for the tool loop and for outside agents. */
public final class DataOpsPlugin implements Plugin {
    private static final String SECTION = "agents";
    private static final String FINDING = "Toolbox";

    private final PluginContext context;
    private final DataWorkspaces workspaces;

    public DataOpsPlugin(PluginContext context) {
        this.context = context;
        workspaces = new DataWorkspaces(context.host(), context.sandbox(), context.vertx());
    }

    @Override
    public List<String> configurationSections() {
        return List.of(SECTION);
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        return Map.of(
                "dataops",
                new EnvironmentKind(
                        options -> DataOpsEnvironment.read(options, context.sandbox(), workspaces, context.vertx()),
                        Map.of("agent", ToolLoopSolver::read)));
    }

    @Override
    public List<ContestantSource> contestants(Predicate<String> taken) {
        return List.of(new OutsideAgents(
                context.configuration().get(SECTION), taken, context.host(), context.secrets(), context.vertx()));
    }

    /** Only these tasks and the operations agent need the toolbox. */
    @Override
    public List<DoctorFinding> examine() throws InterruptedException {
        try {
            Optional<String> missing = workspaces.missing();
            return List.of(
                    missing.isPresent()
                            ? DoctorFinding.warning(FINDING, missing.get())
                            : DoctorFinding.ok(FINDING, workspaces.prepare()));
        } catch (UserError | TrialFault e) {
            return List.of(DoctorFinding.warning(
                    FINDING, String.valueOf(e.getMessage()).lines().findFirst().orElse("")));
        }
    }

    @Override
    public List<String> templates() {
        return List.of("dataops");
    }
}
