package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.app.Plugins;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.io.PrintWriter;
import java.nio.file.FileAlreadyExistsException;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.Command;
import picocli.CommandLine.Model.CommandSpec;
import picocli.CommandLine.Option;
import picocli.CommandLine.Parameters;

@Command(name = "new", description = "Write a small task that validates, to edit into your own.")
final class NewCommand implements UsesPlugins {
    private static final List<String> QUESTION_ENDINGS = List.of(".csv", ".tsv", ".jsonl");

    private static final String ANSWER = "answer";
    private static final String QUESTIONS = "questions";

    @Parameters(
            index = "0",
            paramLabel = "PATH",
            description = "A new or empty folder; for questions, a new .csv, .tsv or .jsonl file.")
    private Path path = Path.of("");

    @Option(names = "--kind", description = "The kind of task (default: answer, or questions for such a file).")
    private @Nullable String kind;

    /** Each kind is a folder in {@code config/templates}. */
    @Override
    public void addPluginOptions(CommandSpec command, Plugins plugins) {
        UsesPlugins.limitValues(
                command,
                "--kind",
                Stream.concat(Stream.of(ANSWER, QUESTIONS), plugins.all(Plugin::templates).stream())
                        .toList());
    }

    int run(Terminal terminal) {
        Path target = terminal.resolve(path).normalize();
        PrintWriter out = terminal.out();
        try {
            Map<Path, Path> sources =
                    sources(terminal.invocation().installation().shipped().resolve("templates"), target);
            refuseIfTaken(target);
            for (Map.Entry<Path, Path> file : sources.entrySet()) {
                copy(file.getValue(), target.resolve(file.getKey()));
                out.println("wrote " + path.resolve(file.getKey()));
            }
        } catch (FileAlreadyExistsException e) {
            throw new UserError("cannot write " + path + ": the file " + e.getFile() + " is in the way", e);
        } catch (IOException e) {
            throw new UserError("cannot write " + path + ": " + TextFiles.explain(e), e);
        }
        out.println();
        out.println("Edit it, and then:");
        out.println("  shakedown validate " + argument());
        out.println("  shakedown run " + argument() + " --models oracle    # or PROVIDER/MODEL");
        return ExitCode.OK;
    }

    /** From each file's place below the target, which is empty for the target itself, to its template. */
    private Map<Path, Path> sources(Path templates, Path target) throws IOException {
        Optional<String> ending = QUESTION_ENDINGS.stream()
                .filter(target.toString().toLowerCase(Locale.ROOT)::endsWith)
                .findFirst();
        String chosen = requireNonNullElse(kind, ending.isPresent() ? QUESTIONS : ANSWER);
        if (chosen.equals(QUESTIONS) && ending.isEmpty()) {
            throw new UserError("the name of a question file ends in " + String.join(", ", QUESTION_ENDINGS)
                    + ", as in " + path + ".csv");
        }
        if (!chosen.equals(QUESTIONS)
                && (ending.isPresent() || target.toString().matches("(?i).*\\.(ya?ml|json)"))) {
            throw new UserError("a task of the kind " + chosen + " is a folder, and " + path + " is named like a file");
        }
        Path template = templates.resolve(chosen);
        if (!Files.isDirectory(template)) {
            throw new UserError("this installation lacks " + template);
        }
        if (ending.isPresent()) {
            return Map.of(Path.of(""), template.resolve("questions" + ending.get()));
        }
        Map<Path, Path> sources = new TreeMap<>();
        try (Stream<Path> files = Files.walk(template)) {
            files.filter(Files::isRegularFile).forEach(file -> sources.put(template.relativize(file), file));
        }
        return sources;
    }

    private void refuseIfTaken(Path target) throws IOException {
        if (Files.isDirectory(target)) {
            try (Stream<Path> entries = Files.list(target)) {
                if (entries.findAny().isPresent()) {
                    throw new UserError("the folder " + target + " is not empty; name a new one, such as "
                            + path.resolve("my-task"));
                }
            }
        } else if (Files.exists(target, LinkOption.NOFOLLOW_LINKS)) {
            throw new UserError(path + " exists, and is left as it is; choose another name");
        }
    }

    /** Only the bytes, since the installation may be read-only and the copy is for editing. */
    private static void copy(Path source, Path target) throws IOException {
        Path folder = requireNonNull(target.getParent());
        if (!Files.isDirectory(folder)) {
            Files.createDirectories(folder);
        }
        Files.write(target, Files.readAllBytes(source), StandardOpenOption.CREATE_NEW);
    }

    /** The path as it can be pasted into a shell. */
    private String argument() {
        String text = path.toString().matches("|-.*") ? "./" + path : path.toString();
        return text.matches("[\\w./+-]+") ? text : "'" + text.replace("'", "'\\''") + "'";
    }
}
