package dev.shakedown.engine.suite;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import dev.shakedown.util.input.YamlReader;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.Collectors;

/** Copies what a path names into memory. Only this and {@link RepositoryCollector} read the disk. */
public final class SnapshotReader {
    private SnapshotReader() {}

    /**
     * @param path a suite's folder or a folder within it, a {@code suite.yaml} or {@code task.yaml}, or a question file
     * @throws UserError when it is missing, unreadable or too large, or has a link that leaves the suite
     */
    public static SuiteSnapshot take(Path path) {
        try {
            Path real = path.toRealPath();
            if (Files.isDirectory(real)) {
                return ofFolder(real);
            }
            String name = nameOf(path);
            Path folder = requireNonNull(path.toAbsolutePath().getParent()).toRealPath();
            if (name.equals(SuiteLayout.TASK) || name.equals(SuiteLayout.SUITE)) {
                return ofFolder(folder);
            }
            if (!SuiteLayout.mayHoldQuestions(name)) {
                throw new UserError(
                        path
                                + " is not a suite's folder, a task.yaml or a question file (.jsonl, .json, .csv, .tsv or .parquet)");
            }
            FileCollector files = new FileCollector(folder);
            files.addFile(folder.resolve(name));
            return new SuiteSnapshot(SuiteLayout.stem(name), origin(path), name, files.read());
        } catch (IOException e) {
            throw unreadable(path, e);
        } catch (InvalidPathException e) {
            throw new UserError("cannot read " + e.getInput() + ": its name needs a UTF-8 locale, such as C.UTF-8", e);
        }
    }

    /** Where a question file's snapshot says that it is from. */
    public static String origin(Path file) {
        try {
            return requireNonNull(file.toAbsolutePath().getParent())
                    .toRealPath()
                    .resolve(nameOf(file))
                    .toString();
        } catch (IOException e) {
            throw unreadable(file, e);
        }
    }

    /** All of one folder, whatever lies above it. */
    public static SuiteSnapshot takeWhole(Path folder) {
        try {
            Path real = folder.toRealPath();
            FileCollector files = new FileCollector(real);
            files.addTree(real);
            return new SuiteSnapshot(nameOf(real), real.toString(), "", files.read());
        } catch (IOException e) {
            throw unreadable(folder, e);
        }
    }

    private static UserError unreadable(Path path, IOException cause) {
        Object file = cause instanceof FileSystemException failure ? requireNonNullElse(failure.getFile(), path) : path;
        return new UserError("cannot read " + file + ": " + TextFiles.explain(cause), cause);
    }

    private static SuiteSnapshot ofFolder(Path folder) throws IOException {
        Path root = rootOf(folder);
        String entry = root.relativize(folder).toString();
        FileCollector files = new FileCollector(root);
        files.addTree(folder);
        if (!entry.isEmpty()) {
            if (Files.exists(root.resolve(SuiteLayout.SUITE))) {
                files.addTree(root.resolve(SuiteLayout.SUITE));
            }
            addNeededTasks(root, files);
        }
        return new SuiteSnapshot(nameOf(root), folder.toString(), entry, files.read());
    }

    /** The nearest folder with a suite.yaml. Without one, a task's suite is the folder that it lies in. */
    private static Path rootOf(Path folder) {
        Path start = Files.exists(folder.resolve(SuiteLayout.TASK))
                ? requireNonNullElse(folder.getParent(), folder)
                : folder;
        for (Path above = start; above != null; above = above.getParent()) {
            if (Files.isRegularFile(above.resolve(SuiteLayout.SUITE))) {
                return above;
            }
        }
        return start;
    }

    private static void addNeededTasks(Path root, FileCollector files) throws IOException {
        Deque<String> tasks = files.paths().stream()
                .filter(path -> path.endsWith("/" + SuiteLayout.TASK))
                .map(SuiteLayout::parent)
                .collect(Collectors.toCollection(ArrayDeque::new));
        while (!tasks.isEmpty()) {
            String task = tasks.remove();
            Optional<String> needed = needs(root.resolve(task).resolve(SuiteLayout.TASK)).stream()
                    .flatMap(needs -> SuiteLayout.needed(task, needs).stream())
                    .filter(id -> isTask(root, id))
                    .findFirst();
            if (needed.isPresent() && !files.paths().contains(needed.get() + "/" + SuiteLayout.TASK)) {
                files.addTree(root.resolve(needed.get()));
                tasks.add(needed.get());
            }
        }
    }

    private static boolean isTask(Path root, String id) {
        try {
            Path folder = root.resolve(id);
            return folder.startsWith(root)
                    && folder.equals(folder.normalize())
                    && Files.isRegularFile(folder.resolve(SuiteLayout.TASK));
        } catch (InvalidPathException e) {
            return false;
        }
    }

    /** Whatever is wrong with the file is reported later, when the snapshot is read. */
    private static Optional<String> needs(Path taskFile) {
        InputProblems ignored = new InputProblems();
        return TextFiles.read(taskFile, ignored)
                .flatMap(text -> YamlReader.parse(taskFile.toString(), text, ignored))
                .flatMap(task -> task.get("needs").text());
    }

    private static String nameOf(Path path) {
        return Objects.toString(path.getFileName(), "suite");
    }
}
