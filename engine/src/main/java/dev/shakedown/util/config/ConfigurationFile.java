package dev.shakedown.util.config;

import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import dev.shakedown.util.input.YamlReader;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Optional;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Finds {@code shakedown.yaml}. */
public final class ConfigurationFile {
    private static final String NAME = "shakedown.yaml";

    private ConfigurationFile() {}

    /**
     * Reads the file that the user named, or else the first of the working folder's, the user's own and the shipped one.
     *
     * @param shipped the folder of configuration that comes with the program
     * @return an absent node if there is no file
     * @throws UserError if the file cannot be read as YAML
     */
    public static InputNode read(@Nullable Path named, HostMachine host, Path shipped, InputProblems problems) {
        return read(own(named, host).or(() -> Optional.of(shipped.resolve(NAME)).filter(Files::exists)), problems);
    }

    /** The shipped short names of models, which hold beside any configuration. */
    public static InputNode shortNames(Path shipped, InputProblems problems) {
        return read(Optional.of(shipped.resolve("short-names.yaml")).filter(Files::exists), problems);
    }

    private static InputNode read(Optional<Path> file, InputProblems problems) {
        Optional<InputNode> root = file.isEmpty()
                ? YamlReader.parse(NAME, "", problems)
                : TextFiles.read(file.get(), problems)
                        .flatMap(text -> YamlReader.parse(file.get().toString(), text, problems));
        if (root.isEmpty()) {
            problems.throwIfAny();
        }
        return root.orElseThrow();
    }

    /** Empty if the user has none, so that the shipped one is read. */
    public static Optional<Path> own(@Nullable Path named, HostMachine host) {
        Path personal = host.variable("XDG_CONFIG_HOME")
                .map(Path::of)
                .orElse(host.userHome().resolve(".config"))
                .resolve("shakedown");
        return Optional.ofNullable(named)
                .or(() -> host.variable("SHAKEDOWN_CONFIG").map(Path::of))
                .map(host.workingFolder()::resolve)
                .or(() -> Stream.of(
                                host.workingFolder().resolve(NAME),
                                host.workingFolder().resolve("shakedown.yml"),
                                personal.resolve(NAME))
                        .filter(Files::exists)
                        .findFirst());
    }
}
