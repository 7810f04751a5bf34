package dev.shakedown.engine.suite;

import dev.shakedown.spi.Environment;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Solver;
import dev.shakedown.util.input.InputNode;
import java.util.Map;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.function.Predicate;

/**
 * An environment that a task may name. Each factory gets a mapping, or an absent node for a bare name.
 *
 * @param read also gets the files of the task's {@code environment/}
 * @param takes whether such files are meant for it. If so, they count in the task's hash, and the task need not name it.
 * @param solvers those that are made for it, by name; the first is the default
 */
public record EnvironmentKind(
        BiFunction<InputNode, FileTree, Environment> read,
        Predicate<FileTree> takes,
        Map<String, Function<InputNode, Solver>> solvers) {
    /** One that has no use for files. */
    public EnvironmentKind(Function<InputNode, Environment> read, Map<String, Function<InputNode, Solver>> solvers) {
        this((options, files) -> read.apply(options), files -> false, solvers);
    }

    /** A factory for what takes no options. */
    public static <T> Function<InputNode, T> plain(T made) {
        return options -> {
            options.allow("type");
            return made;
        };
    }
}
