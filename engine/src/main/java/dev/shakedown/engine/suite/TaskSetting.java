package dev.shakedown.engine.suite;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Solver;
import dev.shakedown.util.input.InputNode;
import java.util.List;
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

    /** Whether the environment's set-up or services may read the hidden files. */
    boolean mayUseHidden() {
        String written = description.stream()
                .map(part -> String.valueOf(part instanceof InputNode node ? node.value() : part))
                .collect(Collectors.joining());
        return written.contains("HIDDEN") || written.contains("services=");
    }

    static TaskSetting read(TaskKinds kinds, InputNode task, InputNode defaults) {
        NamedComponent place = NamedComponent.of(task.get("environment"), defaults.get("environment"));
        NamedComponent driver = NamedComponent.of(task.get("solver"), defaults.get("solver"));
        if (place.options().isPresent() && !place.name().isPresent()) {
            place.name().required();
            return UNKNOWN;
        }
        Optional<String> placeType =
                place.type("environment", kinds.environments().keySet(), "none");
        Optional<String> driverType =
                driver.type("solver", kinds.solverNames(), kinds.defaultSolver(placeType.orElse("")));
        if (placeType.isEmpty()) {
            return UNKNOWN;
        }
        EnvironmentKind kind = requireNonNull(kinds.environments().get(placeType.get()));
        Environment environment = kind.read().apply(place.options());
        if (driverType.isEmpty()) {
            return new TaskSetting(placeType.get(), environment, null, List.of());
        }
        Function<InputNode, Solver> solver =
                kind.solvers().getOrDefault(driverType.get(), kinds.solvers().get(driverType.get()));
        if (solver == null) {
            driver.name()
                    .problem("the solver '" + driverType.get() + "' needs the environment '"
                            + String.join("' or '", kinds.environmentsOf(driverType.get())) + "', not '"
                            + placeType.get()
                            + "'");
            return UNKNOWN;
        }
        String usual = kinds.defaultSolver(placeType.get());
        if (!kind.solvers().containsKey(driverType.get())
                && !usual.equals(driverType.get())
                && !environment.observables().isEmpty()) {
            driver.name()
                    .problem("the solver '" + driverType.get() + "' changes nothing in the environment '"
                            + placeType.get() + "'; use '" + usual + "'");
        }
        return new TaskSetting(
                placeType.get(),
                environment,
                solver.apply(driver.options()),
                List.of(place.describe(placeType.get()), driver.describe(driverType.get())));
    }
}
