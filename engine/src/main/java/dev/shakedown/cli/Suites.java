package dev.shakedown.cli;

import dev.shakedown.core.Snapshot;
import dev.shakedown.core.Suite;
import dev.shakedown.core.Task;
import dev.shakedown.core.UserError;
import dev.shakedown.input.Problems;
import dev.shakedown.input.TextFiles;
import dev.shakedown.repo.Dataset;
import dev.shakedown.repo.Repo;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.support.Host;
import dev.shakedown.support.Texts;
import dev.shakedown.sweep.Selection;
import dev.shakedown.task.Repositories;
import dev.shakedown.task.Snapshots;
import dev.shakedown.task.SuiteReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the suites that a command line names, and reads them. */
final class Suites {
    private final Host host;
    private final Path shipped;
    private final SuiteReader reader;
    private final Repo repo;
    private final Consumer<Path> hide;
    private final Consumer<String> warn;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    /** @param hide is told where each suite lies, so that no trial can read its answers */
    Suites(Host host, Path shipped, SuiteReader reader, Repo repo, Consumer<Path> hide, Consumer<String> warn) {
        this.warn = warn;
        this.hide = hide;
        this.host = host;
        this.shipped = shipped;
        this.reader = reader;
        this.repo = repo;
    }

    List<String> shippedNames() {
        if (!Files.isDirectory(shipped)) {
            return List.of();
        }
        try (Stream<Path> folders = Files.list(shipped)) {
            return folders.filter(Files::isDirectory)
                    .map(folder -> folder.getFileName().toString())
                    .sorted()
                    .toList();
        } catch (IOException e) {
            throw new UserError("cannot list " + shipped + ": " + TextFiles.explain(e), e);
        }
    }

    List<Snapshot> takeShipped() {
        return shippedNames().stream().map(this::takeShipped).toList();
    }

    Snapshot takeShipped(String name) {
        return take(shipped.resolve(name));
    }

    List<Snapshot> take(List<String> references) {
        return references.stream().map(this::locate).distinct().map(this::take).toList();
    }

    /** The same part of the same suite, as it is now. */
    Snapshot takeAgain(Snapshot snapshot) {
        return take(Path.of(snapshot.origin()));
    }

    private Snapshot take(Path path) {
        Repositories repositories = new Repositories(host);
        return Dataset.isOne(path) ? Dataset.take(path, repositories) : repositories.addTo(Snapshots.take(path));
    }

    /** @throws UserError with every problem in all of them */
    List<Suite> read(List<Snapshot> snapshots) {
        snapshots.forEach(snapshot -> hide.accept(root(snapshot)));
        Problems problems = new Problems();
        List<Suite> suites = snapshots.stream()
                .map(snapshot -> Dataset.isOne(snapshot)
                        ? Dataset.read(snapshot, repo, problems)
                        : reader.read(snapshot, problems))
                .toList();
        problems.throwIfAny();
        problems.warnings().stream().filter(warned::add).forEach(warn);
        return suites;
    }

    /** A stored sweep's tasks, from its stored snapshots. */
    List<Task> stored(Store store, Sweep sweep) throws InterruptedException {
        return Selection.stored(
                store.sweeps().taskNames(sweep),
                store.sweeps().snapshots(sweep).stream().map(this::read).toList());
    }

    /** The suite's folder if the snapshot is of one task in it, since the other tasks hold answers too. */
    private static Path root(Snapshot snapshot) {
        String origin = snapshot.origin();
        boolean inFolder = !snapshot.entry().isEmpty()
                && snapshot.files().get(snapshot.entry()).isEmpty();
        return Path.of(
                inFolder
                        ? origin.substring(0, origin.length() - snapshot.entry().length())
                        : origin);
    }

    /** Many working folders hold a {@code terraform} that is no suite, so a shipped suite's name wins over such a folder. */
    private Path locate(String reference) {
        Path path = host.workingFolder().resolve(reference).normalize();
        boolean isSuite = Files.exists(path.resolve("suite.yaml")) || Files.exists(path.resolve("task.yaml"));
        String first = reference.split("/", -1)[0];
        if (!isSuite && shippedNames().contains(first) && Files.exists(shipped.resolve(reference))) {
            return shipped.resolve(reference).normalize();
        }
        if (!Files.exists(path)) {
            throw new UserError("there is no suite, folder or file '" + reference + "'"
                    + (reference.matches("[\\w-]+") ? Texts.suggest(reference, shippedNames()) : ""));
        }
        return path;
    }
}
