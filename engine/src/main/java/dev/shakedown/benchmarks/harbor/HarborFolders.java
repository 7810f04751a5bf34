package dev.shakedown.benchmarks.harbor;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFileAttributes;
import java.nio.file.attribute.PosixFilePermission;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/**
 * Finds Harbor tasks on the disk, and copies them into a snapshot. A task's files are taken as they are, since an image
 * may need what elsewhere is litter, such as a {@code .git} folder.
 */
final class HarborFolders {
    static final String SETTINGS = "task.toml";

    /** A snapshot's own file, in JSON: for each task's id, why some of its files could not be taken. */
    static final String INDEX = ".harbor-tasks";

    private static final List<String> PARTS =
            List.of(SETTINGS, "instruction.md", "trajectory.json", "environment", "solution", "tests", "steps");
    private static final int DEEPEST_TASK = 4;
    private static final int MOST_FILES = 100_000;
    private static final int MOST_MEBIBYTES = 256;

    private final Path root;
    private final SortedMap<String, PosixFileAttributes> found = new TreeMap<>();
    private final SortedMap<String, List<String>> index = new TreeMap<>();
    private long bytes;

    private HarborFolders(Path root) {
        this.root = root;
    }

    /** Whether it is a task, its {@code task.toml}, or a folder with tasks below it and no {@code suite.yaml}. */
    static boolean holdsTasks(Path path) {
        Path folder = folderOf(path);
        return Files.isDirectory(folder)
                && !Files.exists(folder.resolve("suite.yaml"))
                && taskFolders(folder, DEEPEST_TASK).stream().anyMatch(HarborFolders::isHarborTask);
    }

    /** @throws UserError if the files are unreadable or too many */
    static SuiteSnapshot take(Path path) {
        try {
            Path folder = folderOf(path).toRealPath();
            Path root = isHarborTask(folder) ? requireNonNullElse(folder.getParent(), folder) : folder;
            HarborFolders folders = new HarborFolders(root);
            for (Path task : taskFolders(folder, DEEPEST_TASK)) {
                if (!isHarborTask(task)) {
                    throw new UserError(folder + " holds Harbor tasks, and " + task
                            + " has a task.yaml. Give each kind a folder of its own.");
                }
                folders.add(task);
            }
            return new SuiteSnapshot(
                    Objects.toString(root.getFileName(), "suite"),
                    folder.toString(),
                    root.relativize(folder).toString(),
                    folders.read());
        } catch (IOException e) {
            Object file = e instanceof FileSystemException failure ? requireNonNullElse(failure.getFile(), path) : path;
            throw new UserError("cannot read " + file + ": " + TextFiles.explain(e), e);
        } catch (InvalidPathException e) {
            throw new UserError("cannot read " + e.getInput() + ": its name needs a UTF-8 locale, such as C.UTF-8", e);
        }
    }

    private static Path folderOf(Path path) {
        return path.endsWith(SETTINGS) ? requireNonNull(path.toAbsolutePath().getParent()) : path;
    }

    private static boolean isHarborTask(Path folder) {
        return Files.isRegularFile(folder.resolve(SETTINGS)) && !Files.exists(folder.resolve("task.yaml"));
    }

    /** Those of either kind. A folder that cannot be listed holds none. */
    private static List<Path> taskFolders(Path folder, int depth) {
        if (isHarborTask(folder) || Files.exists(folder.resolve("task.yaml"))) {
            return List.of(folder);
        }
        if (depth == 0 || !Files.isReadable(folder)) {
            return List.of();
        }
        try (Stream<Path> children = Files.list(folder)) {
            return children.filter(child -> !String.valueOf(child.getFileName()).matches("\\..*|node_modules|__MACOSX"))
                    .filter(Files::isDirectory)
                    .sorted()
                    .flatMap(child -> taskFolders(child, depth - 1).stream())
                    .toList();
        } catch (IOException e) {
            throw new UserError("cannot list " + folder + ": " + TextFiles.explain(e), e);
        }
    }

    private void add(Path task) throws IOException {
        List<String> refusals = new ArrayList<>();
        index.put(root.relativize(task).toString(), refusals);
        Path real = task.toRealPath();
        for (String part : PARTS) {
            if (Files.exists(task.resolve(part), LinkOption.NOFOLLOW_LINKS)) {
                add(task.resolve(part), task, List.of(real), refusals);
            }
        }
    }

    /** @param above the real paths of the folders that lead here, from the task's own */
    private void add(Path path, Path task, List<Path> above, List<String> refusals) throws IOException {
        if (Files.isSymbolicLink(path)
                && (!Files.exists(path)
                        || !path.toRealPath().startsWith(above.getFirst())
                        || above.contains(path.toRealPath()))) {
            refusals.add(task.relativize(path) + " is a link to " + Files.readSymbolicLink(path)
                    + ", which cannot be copied from within the task");
            return;
        }
        PosixFileAttributes attributes = Files.readAttributes(path, PosixFileAttributes.class);
        if (attributes.isDirectory()) {
            List<Path> deeper =
                    Stream.concat(above.stream(), Stream.of(path.toRealPath())).toList();
            try (Stream<Path> children = Files.list(path)) {
                for (Path child : children.sorted().toList()) {
                    add(child, task, deeper, refusals);
                }
            }
        } else if (attributes.isRegularFile()) {
            found.put(root.relativize(path).toString(), attributes);
            bytes += attributes.size();
            if (found.size() > MOST_FILES || bytes > (long) MOST_MEBIBYTES << 20) {
                throw new UserError("a folder of Harbor tasks may hold " + Texts.count(MOST_FILES, "file") + " and "
                        + MOST_MEBIBYTES + " MiB, and " + path + " takes it past that");
            }
        } else {
            refusals.add(task.relativize(path) + " is not a regular file");
        }
    }

    private FileTree read() throws IOException {
        SortedMap<String, FileTree.Entry> entries = new TreeMap<>(Map.of(INDEX, FileTree.Entry.of(Json.write(index))));
        for (var file : found.entrySet()) {
            // The constants are in the order of their bits, from the highest.
            int mode = file.getValue().permissions().stream()
                    .mapToInt(permission ->
                            0400 >> List.of(PosixFilePermission.values()).indexOf(permission))
                    .sum();
            entries.put(
                    file.getKey(),
                    new FileTree.Entry(
                            Files.readAllBytes(root.resolve(file.getKey())),
                            mode,
                            file.getValue().lastModifiedTime().toInstant()));
        }
        return new FileTree(entries);
    }
}
