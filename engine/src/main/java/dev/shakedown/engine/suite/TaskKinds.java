package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.ToolServer;
import dev.shakedown.util.input.InputNode;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Function;

/**
 * What a task may name.
 *
 * @param solvers those that go with any environment
 * @param toolServers reads a task's {@code mcp}
 */
public record TaskKinds(
        Map<String, EnvironmentKind> environments,
        Map<String, Function<InputNode, Solver>> solvers,
        CheckReader checks,
        Function<InputNode, List<ToolServer>> toolServers) {
    /** With these, a task's {@code environment/} folder means nothing. */
    public TaskKinds withoutEnvironmentFiles() {
        Map<String, EnvironmentKind> plain = new LinkedHashMap<>();
        environments.forEach(
                (name, kind) -> plain.put(name, new EnvironmentKind(kind.read(), files -> false, kind.solvers())));
        return new TaskKinds(plain, solvers, checks, toolServers);
    }

    /** For a task that names servers, and so has tools even where it has no environment. */
    TaskKinds withToolLoop() {
        Map<String, EnvironmentKind> all = new LinkedHashMap<>(environments);
        all.computeIfPresent(
                Task.NO_ENVIRONMENT,
                (name, kind) -> new EnvironmentKind(kind.read(), kind.takes(), Map.of("agent", ToolLoopSolver::read)));
        return new TaskKinds(all, solvers, checks, toolServers);
    }

    Set<String> solverNames() {
        Set<String> names = new TreeSet<>(solvers.keySet());
        environments.values().forEach(kind -> names.addAll(kind.solvers().keySet()));
        return names;
    }

    /** The environments that a solver is made for, in order. */
    List<String> environmentsOf(String solver) {
        return environments.entrySet().stream()
                .filter(kind -> kind.getValue().solvers().containsKey(solver))
                .map(Map.Entry::getKey)
                .sorted()
                .toList();
    }

    /** The first solver that is made for the environment, or else {@code answer}. */
    String defaultSolver(String environment) {
        EnvironmentKind kind = environments.get(environment);
        return kind != null && !kind.solvers().isEmpty()
                ? kind.solvers().keySet().iterator().next()
                : "answer";
    }
}
