package dev.shakedown.engine.suite;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Solver;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Where a task is solved, and how.
 *
 * @param environment null, like the solver, after a problem
 * @param description all that was written about the two, for the task's hash
 */
record TaskSetting(
        String kind,
        @Nullable Environment environment,
        @Nullable Solver solver,
        List<Object> description) {
    private static final TaskSetting UNKNOWN = new TaskSetting("", null, null, List.of());

    /** True too if the solver is not known, so that one mistake is reported once. */
    boolean mayUseTools() {
        return solver == null || solver instanceof ToolLoopSolver;
    }

    /** Whether the environment's set-up or services may read the hidden files. */
    boolean mayUseHidden() {
        String written = description.stream()
                .map(part -> String.valueOf(part instanceof InputNode node ? node.value() : part))
                .collect(Collectors.joining());
        return written.contains("HIDDEN") || written.contains("services=");
    }

    static TaskSetting read(TaskKinds kinds, InputNode task, InputNode defaults, FileTree files) {
        NamedComponent namedEnvironment = NamedComponent.of(task.get("environment"), defaults.get("environment"));
        NamedComponent namedSolver = NamedComponent.of(task.get("solver"), defaults.get("solver"));
        Optional<String> implied = kinds.environments().entrySet().stream()
                .filter(kind -> kind.getValue().takes().test(files))
                .map(Map.Entry::getKey)
                .findFirst();
        if (namedEnvironment.options().isPresent() && !namedEnvironment.name().isPresent() && implied.isEmpty()) {
            namedEnvironment.name().required();
            return UNKNOWN;
        }
        Optional<String> environmentType =
                namedEnvironment.type("environment", kinds.environments().keySet(), implied.orElse("none"));
        Optional<String> solverType =
                namedSolver.type("solver", kinds.solverNames(), kinds.defaultSolver(environmentType.orElse("")));
        if (environmentType.isEmpty()) {
            return UNKNOWN;
        }
        EnvironmentKind kind = requireNonNull(kinds.environments().get(environmentType.get()));
        Environment environment = kind.read().apply(namedEnvironment.options(), files);
        if (solverType.isEmpty()) {
            return new TaskSetting(environmentType.get(), environment, null, List.of());
        }
        Function<InputNode, Solver> solver =
                kind.solvers().getOrDefault(solverType.get(), kinds.solvers().get(solverType.get()));
        if (solver == null) {
            namedSolver
                    .name()
                    .problem("the solver '" + solverType.get() + "' needs the environment '"
                            + String.join("' or '", kinds.environmentsOf(solverType.get())) + "', not '"
                            + environmentType.get()
                            + "'");
            return UNKNOWN;
        }
        String defaultSolver = kinds.defaultSolver(environmentType.get());
        if (!kind.solvers().containsKey(solverType.get())
                && !defaultSolver.equals(solverType.get())
                && !environment.observables().isEmpty()) {
            namedSolver
                    .name()
                    .problem("the solver '" + solverType.get() + "' changes nothing in the environment '"
                            + environmentType.get() + "'; use '" + defaultSolver + "'");
        }
        List<Object> description = new ArrayList<>(
                List.of(namedEnvironment.describe(environmentType.get()), namedSolver.describe(solverType.get())));
        if (kind.takes().test(files)) {
            description.add(files);
        }
        return new TaskSetting(environmentType.get(), environment, solver.apply(namedSolver.options()), description);
    }
}
