package dev.shakedown.app;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTask;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.suite.RepositoryCollector;
import dev.shakedown.engine.suite.SnapshotReader;
import dev.shakedown.engine.suite.SuiteReader;
import dev.shakedown.engine.suite.TaskKinds;
import dev.shakedown.engine.sweep.TaskSelection;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.Consumer;
import java.util.stream.Stream;

/** Finds the suites that a command line names, and reads them. */
public final class SuiteFinder {
    private final HostMachine host;
    private final Path shipped;
    private final TaskKinds kinds;
    private final List<SuiteFormat> formats;
    private final Consumer<Path> hide;
    private final Consumer<String> say;
    private final Set<String> warned = ConcurrentHashMap.newKeySet();

    /** @param hide is told where each suite lies, so that no trial can read its answers */
    SuiteFinder(HostMachine host, Path shipped, Plugins plugins, Consumer<Path> hide, Consumer<String> say) {
        this.say = say;
        this.hide = hide;
        this.host = host;
        this.shipped = shipped;
        kinds = plugins.taskKinds();
        formats = plugins.all(Plugin::suiteFormats);
    }

    public List<String> shippedNames() {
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

    public List<SuiteSnapshot> takeShipped() {
        return shippedNames().stream().map(this::takeShipped).toList();
    }

    public SuiteSnapshot takeShipped(String name) {
        return take(shipped.resolve(name));
    }

    public List<SuiteSnapshot> take(List<String> references) {
        return references.stream().map(this::locate).distinct().map(this::take).toList();
    }

    /** The same part of the same suite, as it is now. */
    SuiteSnapshot takeAgain(SuiteSnapshot snapshot) {
        SuiteSnapshot now = take(Path.of(snapshot.origin()));
        return snapshot.files()
                .get(SuiteFormat.DRAWN)
                .map(drawn -> withDrawn(now, drawn.text()))
                .orElse(now);
    }

    /**
     * The same suites, of which those that can draw tasks hold these in place of their own.
     *
     * @throws UserError if none can
     */
    public List<SuiteSnapshot> draw(List<SuiteSnapshot> snapshots, TaskDraw draw) {
        List<SuiteSnapshot> drawn = snapshots.stream()
                .map(snapshot -> formatOf(snapshot)
                        .flatMap(format -> format.draw(snapshot, draw))
                        .map(text -> withDrawn(snapshot, text))
                        .orElse(snapshot))
                .toList();
        if (drawn.stream()
                .allMatch(snapshot -> snapshot.files().get(SuiteFormat.DRAWN).isEmpty())) {
            throw new UserError("levels and faults go with a suite of incidents, such as oncall, and none is named");
        }
        return drawn;
    }

    private Optional<SuiteFormat> formatOf(SuiteSnapshot snapshot) {
        return formats.stream().filter(format -> format.recognises(snapshot)).findFirst();
    }

    private static SuiteSnapshot withDrawn(SuiteSnapshot snapshot, String drawn) {
        FileTree files = snapshot.files().with(FileTree.ofText(Map.of(SuiteFormat.DRAWN, drawn)));
        return new SuiteSnapshot(snapshot.name(), snapshot.origin(), snapshot.entry(), files);
    }

    private SuiteSnapshot take(Path path) {
        return formats.stream()
                .filter(format -> format.recognises(path))
                .findFirst()
                .map(format -> format.take(path, shipped))
                .orElseGet(() -> new RepositoryCollector(host).addTo(SnapshotReader.take(path)));
    }

    /** Keeps the shipped suites' answers from trials, whichever suites this process reads. */
    void hideShipped() {
        hide.accept(shipped);
    }

    /** @throws UserError with every problem in all of them */
    public List<Suite> read(List<SuiteSnapshot> snapshots) {
        return read(snapshots, kinds);
    }

    /** As {@link #read(List)}, but as they are meant in that sweep. */
    List<Suite> readFor(StoredSweep sweep, List<SuiteSnapshot> snapshots) {
        return read(snapshots, kindsOf(sweep));
    }

    /** Containers came with the lasting shell. In a sweep from before, a Dockerfile does not choose the environment. */
    private TaskKinds kindsOf(StoredSweep sweep) {
        return sweep.settings().rules().lastingShell() ? kinds : kinds.withoutEnvironmentFiles();
    }

    private List<Suite> read(List<SuiteSnapshot> snapshots, TaskKinds known) {
        InputProblems problems = new InputProblems();
        List<Suite> suites = read(snapshots, known, problems);
        problems.throwIfAny();
        problems.warnings().stream().filter(warned::add).forEach(warning -> say.accept("warning: " + warning));
        return suites;
    }

    private List<Suite> read(List<SuiteSnapshot> snapshots, TaskKinds known, InputProblems problems) {
        SuiteReader reader = new SuiteReader(known);
        snapshots.forEach(snapshot -> hide.accept(root(snapshot)));
        return snapshots.stream()
                .map(snapshot -> formatOf(snapshot)
                        .map(format -> format.read(snapshot, problems))
                        .orElseGet(() -> reader.read(snapshot, problems)))
                .toList();
    }

    /**
     * A stored sweep's tasks, from its stored snapshots.
     *
     * @throws UserError if this release cannot ask them as the sweep did
     */
    public List<Task> stored(SweepStore store, StoredSweep sweep) throws InterruptedException {
        List<List<SuiteSnapshot>> versions = store.sweeps().snapshots(sweep);
        List<List<Suite>> editions;
        try {
            editions = versions.stream().map(version -> readFor(sweep, version)).toList();
        } catch (UserError e) {
            throw new UserError(
                    cannotGoOn(sweep, "refuses a file that it stored: " + e.getMessage()) + " on the corrected file.",
                    e);
        }
        List<Task> tasks = TaskSelection.stored(store.sweeps().taskNames(sweep), editions);
        if (sweep.gradedByOtherRules()) {
            for (StoredTask was : store.taskTotals().tasks(sweep, 0, tasks.size())) {
                Task task = tasks.get(was.position());
                if (SuiteReader.isQuestion(versions.getFirst(), task)
                        && !task.problemHash().equals(was.problemHash())) {
                    throw new UserError(cannotGoOn(
                                    sweep,
                                    "would ask question '" + was.id()
                                            + "' differently, since it sends 'choices' and 'system' to the model.")
                            + ".");
                }
            }
        }
        return tasks;
    }

    private static String cannotGoOn(StoredSweep sweep, String reason) {
        return "sweep " + sweep.id() + " cannot be resumed, extended or regraded, because this release " + reason
                + "\nIts results stay as they are, to report, export and compare. For new ones, use 'shakedown run'";
    }

    /** Those of a stored sweep's tasks that this release can read, by position. */
    public Map<Integer, Task> readable(SweepStore store, StoredSweep sweep) throws InterruptedException {
        List<Suite> suites = read(store.sweeps().snapshots(sweep).getFirst(), kindsOf(sweep), new InputProblems());
        return TaskSelection.found(store.sweeps().taskNames(sweep), suites);
    }

    /** The suite's folder if the snapshot is of one task in it, since the other tasks hold answers too. */
    private static Path root(SuiteSnapshot snapshot) {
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
