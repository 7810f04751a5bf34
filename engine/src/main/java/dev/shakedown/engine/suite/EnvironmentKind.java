package dev.shakedown.engine.suite;

import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Solver;
import dev.shakedown.util.input.InputNode;
import java.util.Map;
import java.util.function.Function;

/**
 * An environment that a task may name. Each factory gets a mapping, or an absent node for a bare name.
 *
 * @param solvers those that are made for it, by name; if there is just one, it is the default
 */
public record EnvironmentKind(Function<InputNode, Environment> read, Map<String, Function<InputNode, Solver>> solvers) {
    /** A factory for what takes no options. */
    public static <T> Function<InputNode, T> plain(T made) {
        return options -> {
            options.allow("type");
            return made;
        };
    }
}
