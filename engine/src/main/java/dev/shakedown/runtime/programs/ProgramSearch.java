package dev.shakedown.runtime.programs;

import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;

/**
 * Finds programs by name, as the user's shell would.
 *
 * @param systemPath searched after the user's PATH
 * @param system whether every sandbox has a path anyway
 */
public record ProgramSearch(HostMachine host, String systemPath, Predicate<Path> system) {
    /** @param obstacles for each program that cannot be given, its name and the reason */
    public record Result(ProgramFiles files, List<String> obstacles) {}

    /** A program was found, and cannot run in a sandbox. The message completes a sentence that starts with its path. */
    static final class UnusableProgram extends IOException {
        UnusableProgram(String reason) {
            super(reason);
        }
    }

    /** Where the first program of a name cannot run in a sandbox, the next on PATH is taken. */
    public Result find(List<String> names) throws InterruptedException {
        ProgramFiles all = new ProgramFiles(system);
        List<String> obstacles = new ArrayList<>();
        for (String name : names) {
            add(name, all, 0).ifPresent(obstacle -> obstacles.add(name + ", " + obstacle));
        }
        return new Result(all, List.copyOf(obstacles));
    }

    /**
     * @param depth how many programs lead to this one
     * @return why it was not added
     */
    Optional<String> add(String name, ProgramFiles all, int depth) throws InterruptedException {
        List<String> obstacles = new ArrayList<>();
        for (Path candidate : candidates(name)) {
            try {
                ProgramFiles files = new ProgramFiles(system);
                Path program = behindShim(candidate);
                files.search(program.resolveSibling("").normalize());
                new ProgramDependencies(this, files).add(program, depth);
                all.addAll(files);
                return Optional.empty();
            } catch (UnusableProgram e) {
                obstacles.add("but " + candidate + " " + e.getMessage());
            } catch (IOException e) {
                obstacles.add("but " + candidate + " cannot be read: " + TextFiles.explain(e));
            }
        }
        return Optional.of(obstacles.isEmpty() ? "which is not on PATH" : obstacles.getFirst());
    }

    private List<Path> candidates(String name) {
        String path = host.variable("PATH").orElse("") + ":" + systemPath;
        return Stream.concat(
                        Arrays.stream(path.split(":", -1))
                                .filter(folder -> !folder.isEmpty())
                                .map(host.workingFolder()::resolve),
                        Stream.of(host.tools().resolve("bin")))
                .map(folder -> folder.resolve(name).toAbsolutePath())
                .filter(file -> Files.isRegularFile(file) && Files.isExecutable(file))
                .distinct()
                .toList();
    }

    /** Version managers such as pyenv, asdf and mise keep stand-ins in {@code shims}, and all answer to {@code which}. */
    private Path behindShim(Path program) throws IOException, InterruptedException {
        Path home = program.resolveSibling("..").normalize();
        if (!program.resolveSibling("").endsWith("shims") || home.getFileName() == null) {
            return program;
        }
        String name = home.getFileName().toString().replaceFirst("^\\.", "");
        Path manager = host.program(name).orElse(home.resolve("bin").resolve(name));
        if (!Files.isExecutable(manager)) {
            return program;
        }
        HostCommand.Result answer = new HostCommand(
                        List.of(manager.toString(), "which", String.valueOf(program.getFileName())),
                        host.workingFolder(),
                        host.variables())
                .exchange("", Duration.ofMinutes(1));
        if (answer.exitCode() != 0 || !answer.text().startsWith("/")) {
            throw new UnusableProgram("stands for no version that " + name + " has selected");
        }
        return Path.of(answer.text().strip());
    }
}
