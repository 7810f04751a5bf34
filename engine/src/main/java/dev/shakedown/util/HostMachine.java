package dev.shakedown.util;

import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/**
 * The machine as one command sees it. It is passed in, so that a test can run the real command in-process.
 *
 * @param variables the environment, with {@code .env} beneath it
 */
public record HostMachine(Map<String, String> variables, Path workingFolder) {
    /** An empty variable counts as unset. */
    public Optional<String> variable(String name) {
        return Optional.ofNullable(variables.get(name)).filter(value -> !value.isEmpty());
    }

    public Path userHome() {
        return Path.of(variable("HOME").orElseGet(() -> System.getProperty("user.home")));
    }

    /** The folder of the private database and the caches. It may not exist yet. */
    public Path home() {
        return variable("SHAKEDOWN_HOME")
                .map(workingFolder::resolve)
                .orElseGet(() -> variable("XDG_DATA_HOME")
                        .map(Path::of)
                        .orElse(userHome().resolve(".local/share"))
                        .resolve("shakedown"))
                .toAbsolutePath()
                .normalize();
    }

    /** Looks on PATH, and then among the tools that {@code scripts/setup} installs. */
    public Optional<Path> program(String name) {
        Stream<Path> path = Arrays.stream(variable("PATH").orElse("").split(File.pathSeparator, -1))
                .filter(folder -> !folder.isEmpty())
                .map(workingFolder::resolve);
        return Stream.concat(path, Stream.of(tools().resolve("bin")))
                .map(folder -> folder.resolve(name))
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .findFirst();
    }

    /** Where {@code scripts/setup} puts programs that the system's package manager does not have. */
    public Path tools() {
        return variable("SHAKEDOWN_TOOLS")
                .map(workingFolder::resolve)
                .orElseGet(() -> variable("XDG_CACHE_HOME")
                        .map(Path::of)
                        .orElse(userHome().resolve(".cache"))
                        .resolve("shakedown/tools"));
    }

    public boolean isRoot() {
        return new com.sun.security.auth.module.UnixSystem().getUid() == 0;
    }
}
