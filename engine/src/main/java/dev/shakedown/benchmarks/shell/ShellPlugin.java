package dev.shakedown.benchmarks.shell;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.runtime.bubblewrap.Sandbox;
import java.util.List;
import java.util.Map;

/** Tasks that a model solves with a shell in the sandbox. */
public final class ShellPlugin implements Plugin {
    private final Sandbox sandbox;

    public ShellPlugin(PluginContext context) {
        sandbox = context.sandbox();
    }

    @Override
    public Map<String, EnvironmentKind> environments() {
        return Map.of(
                "sandbox",
                new EnvironmentKind(
                        options -> SandboxEnvironment.read(options, sandbox), Map.of("agent", ToolLoopSolver::read)));
    }

    @Override
    public List<String> templates() {
        return List.of("shell");
    }
}
