package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Solver;
import dev.shakedown.util.input.InputNode;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;

/** What a task may name, as the program is wired. A factory gets a mapping, or an absent node for a bare name. */
public record TaskKinds(
        Map<String, Function<InputNode, Environment>> environments,
        Map<String, SolverKind> solvers,
        CheckReader checks) {
    /** @param environments those that it works in; empty means any */
    public record SolverKind(Set<String> environments, Function<InputNode, Solver> read) {}

    /** The one solver that is made for the environment, or else {@code answer}. */
    String defaultSolver(String environment) {
        List<String> made = solvers.entrySet().stream()
                .filter(solver -> solver.getValue().environments().contains(environment))
                .map(Map.Entry::getKey)
                .toList();
        return made.size() == 1 ? made.getFirst() : "answer";
    }
}
