package dev.shakedown.engine.suite;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Brings repositories into snapshots, so that a sweep resumes without them. */
public final class RepositoryCollector {
    private final PinnedCommitReader git;

    public RepositoryCollector(HostMachine host) {
        git = new PinnedCommitReader(host);
    }

    /** Whether a path is relative, plain, and stays below the folder that it starts from. */
    public static boolean isRelativeSubpath(String path) {
        return path.indexOf('\0') < 0 && Arrays.stream(path.split("/", -1)).noneMatch(Set.of("", ".", "..")::contains);
    }

    /** Adds what the tasks name as their {@code repository}. Mistakes in that are reported when the snapshot is read. */
    public SuiteSnapshot addTo(SuiteSnapshot snapshot) {
        SnapshotFolder root = SnapshotFolder.rootOf(snapshot, new InputProblems());
        List<TaskRepository> named = root.paths().stream()
                .filter(path ->
                        path.equals(SuiteLayout.SUITE) || SuiteLayout.name(path).equals(SuiteLayout.TASK))
                .filter(path -> root.text(path).orElse("").contains(TaskRepository.KEY))
                .flatMap(path -> root.yaml(path).stream())
                .flatMap(settings -> TaskRepository.read(settings.get(TaskRepository.KEY)).stream())
                .distinct()
                .toList();
        FileTree files = snapshot.files();
        for (TaskRepository repository : named) {
            TaskRepository.Pin pin = repository.pin();
            FileTree found = pin == null ? folder(Path.of(root.location()), repository.place()) : fetch(pin);
            files = files.withFolder(repository.place(), found);
            long bytes = files.entries().values().stream()
                    .mapToLong(file -> file.content().length)
                    .sum();
            requireRoom(files.entries().size(), bytes, repository.place());
        }
        return new SuiteSnapshot(snapshot.name(), snapshot.origin(), snapshot.entry(), files);
    }

    /**
     * The files of a folder, or of the pinned commit if it is a submodule. Empty if it is missing.
     *
     * @param root a real path, which no link may leave
     * @param path one that {@link #isRelativeSubpath}
     */
    public FileTree folder(Path root, String path) {
        Path folder = root.resolve(path);
        try {
            if (Files.exists(folder) && !folder.toRealPath().startsWith(root)) {
                throw new UserError(folder + " is a link that leaves " + root + "; copy the repository in");
            }
            FileCollector collector = new FileCollector(root);
            if (Files.isDirectory(folder)) {
                collector.addTree(folder);
            }
            boolean plain = !collector.paths().isEmpty() && !Files.exists(folder.resolve(".git"));
            Optional<FileTree> pinned = plain ? Optional.empty() : git.submodule(folder);
            return pinned.isPresent() ? pinned.get() : collector.read().under(path);
        } catch (IOException e) {
            throw new UserError("cannot read " + folder + ": " + TextFiles.explain(e), e);
        }
    }

    /** @throws UserError if so much is more than a suite may hold, naming what came last */
    public static void requireRoom(int files, long bytes, String last) {
        FileCollector.requireRoom(files, bytes, last);
    }

    private FileTree fetch(TaskRepository.Pin pin) {
        try {
            return git.fetch(pin.url(), pin.commit());
        } catch (IOException e) {
            throw new UserError("cannot get commit " + pin.commit() + ": " + TextFiles.explain(e), e);
        }
    }
}
