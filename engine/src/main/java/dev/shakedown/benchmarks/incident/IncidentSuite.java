package dev.shakedown.benchmarks.incident;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.suite.SnapshotFolder;
import dev.shakedown.engine.suite.SnapshotReader;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.Stream;

/** A library of estates and faults as a suite. Its tasks are its named incidents, or those that were drawn from it. */
record IncidentSuite(ContainerHost host) implements SuiteFormat {
    /** Where a snapshot keeps the settings of the library that it extends. All other files are laid under its own. */
    static final String EXTENDED = ".extended.yaml";

    @Override
    public boolean recognises(Path path) {
        return Files.isRegularFile(folderOf(path).resolve(IncidentLibrary.SETTINGS));
    }

    @Override
    public boolean recognises(SuiteSnapshot snapshot) {
        return snapshot.files().get(IncidentLibrary.SETTINGS).isPresent();
    }

    @Override
    public SuiteSnapshot take(Path path, Path shipped) {
        Path folder = folderOf(path);
        SuiteSnapshot own = SnapshotReader.takeWhole(folder);
        Optional<String> extended = extendedBy(own);
        if (extended.isEmpty()) {
            return own;
        }
        SuiteSnapshot base = Stream.of(folder, shipped)
                .map(place -> place.resolve(extended.get()))
                .filter(this::recognises)
                .findFirst()
                .map(SnapshotReader::takeWhole)
                .filter(found -> extendedBy(found).isEmpty())
                .orElseThrow(() -> new UserError(folder.resolve(IncidentLibrary.SETTINGS)
                        + ": 'extends' must name oncall," + " or the folder of a library that extends no other; '"
                        + extended.get() + "' is neither"));
        SortedMap<String, FileTree.Entry> beneath = new TreeMap<>(base.files().entries());
        beneath.put(EXTENDED, requireNonNull(beneath.remove(IncidentLibrary.SETTINGS)));
        return new SuiteSnapshot(own.name(), own.origin(), "", new FileTree(beneath).with(own.files()));
    }

    @Override
    public Optional<String> draw(SuiteSnapshot snapshot, TaskDraw draw) {
        InputProblems problems = new InputProblems();
        IncidentLibrary library = IncidentLibrary.read(SnapshotFolder.rootOf(snapshot, problems), host);
        problems.throwIfAny();
        Map<String, Object> drawn = new LinkedHashMap<>();
        new IncidentDraw(library).draw(draw).forEach(incident -> drawn.put(incident.id(), incident.asWritten()));
        return Optional.of(Json.write(drawn));
    }

    @Override
    public Suite read(SuiteSnapshot snapshot, InputProblems problems) {
        SnapshotFolder root = SnapshotFolder.rootOf(snapshot, problems);
        int known = problems.size();
        IncidentLibrary library = IncidentLibrary.read(root, host);
        if (problems.size() > known) {
            return new Suite(snapshot.name(), library.description(), List.of());
        }
        InputNode written = root.text(DRAWN)
                .map(text -> InputNode.of(snapshot.origin(), Json.readObject(text), problems))
                .orElse(library.namedIncidents());
        List<Task> tasks = new ArrayList<>();
        written.entries()
                .forEach((id, node) -> Incident.read(id, node, library)
                        .ifPresent(incident -> tasks.add(IncidentTask.of(snapshot.name(), incident))));
        if (written.entries().isEmpty()) {
            problems.warn(root.locate(IncidentLibrary.SETTINGS), "it names no incident; draw some with --level");
        }
        return new Suite(snapshot.name(), library.description(), List.copyOf(tasks));
    }

    private static Path folderOf(Path path) {
        return path.endsWith(IncidentLibrary.SETTINGS) ? path.resolveSibling("") : path;
    }

    /** Whatever is wrong with the file is reported later, when the snapshot is read. */
    private static Optional<String> extendedBy(SuiteSnapshot snapshot) {
        return SnapshotFolder.rootOf(snapshot, new InputProblems())
                .yaml(IncidentLibrary.SETTINGS)
                .flatMap(settings -> settings.get("extends").text());
    }
}
