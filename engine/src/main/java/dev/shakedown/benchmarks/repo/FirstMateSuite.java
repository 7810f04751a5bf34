package dev.shakedown.benchmarks.repo;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.suite.RepositoryCollector;
import dev.shakedown.plugin.SuiteFormat;
import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.Criterion;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.FieldNames;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.JsonList;
import dev.shakedown.util.input.TextFiles;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** A file of FirstMate's test cases as a suite. Each case names a repository in {@code code/}. */
record FirstMateSuite(HostMachine host, RepositoryPlugin repo) implements SuiteFormat {
    private static final String CODE = "code";
    private static final String CHECK = "a non-empty commit applies";

    @Override
    public boolean recognises(Path path) {
        return isNamedSo(path.toString())
                && Files.isRegularFile(path)
                && holdsCases(TextFiles.read(path, new InputProblems()));
    }

    @Override
    public boolean recognises(SuiteSnapshot snapshot) {
        return isNamedSo(snapshot.entry())
                && holdsCases(snapshot.files()
                        .get(snapshot.entry())
                        .flatMap(file -> TextFiles.decode("", file.content(), new InputProblems())));
    }

    /** Any other JSON file is a question file. It goes by the keys alone, so that a broken file gets the right advice. */
    private static boolean holdsCases(Optional<String> text) {
        return text.filter(json -> hasKey(json, "task_id")
                        && (hasKey(json, "source") || !hasKey(json, "expected|answer|target|question")))
                .isPresent();
    }

    private static boolean hasKey(String json, String names) {
        return Pattern.compile("(?iu)\" *(" + names + ") *\"\\s*:")
                .matcher(json)
                .find();
    }

    /**
     * The file, and the repositories that it names: from {@code code/} beside it, or else beside its folder.
     *
     * @throws UserError if any of that cannot be read
     */
    @Override
    public SuiteSnapshot take(Path file, Path shipped) {
        RepositoryCollector repositories = new RepositoryCollector(host);
        InputProblems problems = new InputProblems();
        Optional<String> text = TextFiles.read(file, problems);
        problems.throwIfAny();
        String name = String.valueOf(file.getFileName());
        Path folder = realFolderOf(file);
        SortedMap<String, FileTree.Entry> files = new TreeMap<>(Map.of(name, FileTree.Entry.of(text.orElseThrow())));
        long bytes = text.orElseThrow().length();
        // Mistakes in the cases are reported when the snapshot is read.
        List<String> places = JsonList.read(name, text.orElseThrow(), problems).stream()
                .flatMap(entry -> place(entry).stream())
                .distinct()
                .toList();
        for (String place : places) {
            FileTree repository = Stream.concat(Stream.of(folder), Stream.ofNullable(folder.getParent()))
                    .map(root -> repositories.folder(root, place))
                    .filter(found -> !found.isEmpty())
                    .findFirst()
                    .orElse(FileTree.EMPTY);
            for (var entry : repository.entries().entrySet()) {
                if (files.put(place + "/" + entry.getKey(), entry.getValue()) == null) {
                    bytes += entry.getValue().content().length;
                }
            }
            RepositoryCollector.requireRoom(files.size(), bytes, place);
        }
        return new SuiteSnapshot(
                name.substring(0, name.lastIndexOf('.')), folder.resolve(name).toString(), name, new FileTree(files));
    }

    @Override
    public Suite read(SuiteSnapshot snapshot, InputProblems problems) {
        String text = snapshot.files().get(snapshot.entry()).orElseThrow().text();
        Map<String, FileTree> repositories = new HashMap<>();
        Map<String, Task> tasks = new LinkedHashMap<>();
        Map<List<String>, Environment> environments = new HashMap<>();
        for (InputNode entry : JsonList.read(snapshot.origin(), text, problems)) {
            String id = filled(entry, "task_id");
            String prompt = filled(entry, "prompt");
            String type = entry.get("type").text().map(FieldNames::fold).orElse("");
            String place = place(entry).orElse("");
            FileTree files = repositories.computeIfAbsent(place, snapshot.files()::under);
            if (files.isEmpty() && !place.isEmpty()) {
                entry.problem(place + " is missing or empty, beside this file and beside its folder");
            }
            Environment environment =
                    environments.computeIfAbsent(List.of(type, place), unused -> repo.lenientEnvironment(type, files));
            if (tasks.put(id, task(snapshot.name(), id, prompt, type, files, environment)) != null && !id.isEmpty()) {
                entry.problem("the task_id '" + id + "' is used twice");
            }
        }
        return new Suite(
                snapshot.name(),
                "Cases with no checks of intent: one passes when " + CHECK + ".",
                List.copyOf(tasks.values()));
    }

    private static Task task(
            String suite, String id, String prompt, String type, FileTree files, Environment environment) {
        Solver solver = new CommitSolver();
        List<Criterion> checks = Stream.concat(
                        Stream.of(new Criterion(CHECK, true, FirstMateSuite::applies)), solver.scores().stream())
                .toList();
        List<String> tags = type.isEmpty() ? List.of() : List.of(type);
        return new Task(
                suite,
                id,
                List.of(prompt),
                List.of(),
                tags,
                Map.of(),
                files,
                FileTree.EMPTY,
                null,
                environment,
                solver,
                checks,
                null,
                List.of(),
                () -> new Task.Fingerprint(Hashes.hex(prompt, type, RepositoryListing.hash(files)), Hashes.hex(CHECK)),
                "repository");
    }

    private static CheckVerdict applies(Evidence evidence) throws InterruptedException {
        CheckVerdict measured = CommitScores.check(CommitScores.APPLIES).check(evidence);
        return new CheckVerdict(measured.passed(), null, measured.detail());
    }

    private static Optional<String> place(InputNode entry) {
        // As Windows and a shell's completion write a folder.
        String source = filled(entry, "source").replace('\\', '/').replaceAll("^\\./(?=.)|(?<=.)/$", "");
        if (RepositoryCollector.isRelativeSubpath(source)) {
            return Optional.of(CODE + "/" + source);
        }
        if (!source.isEmpty()) {
            entry.problem("'source' must be a folder within " + CODE + "/, not '" + source + "'");
        }
        return Optional.empty();
    }

    private static String filled(InputNode entry, String key) {
        Optional<String> text = entry.get(key).required().text().map(String::strip);
        if (text.filter(String::isEmpty).isPresent()) {
            entry.problem("'" + key + "' is empty");
        }
        return text.orElse("");
    }

    private static boolean isNamedSo(String name) {
        return name.toLowerCase(Locale.ROOT).endsWith(".json");
    }

    private static Path realFolderOf(Path file) {
        try {
            return requireNonNull(file.toAbsolutePath().getParent()).toRealPath();
        } catch (IOException e) {
            throw new UserError("cannot read " + file + ": " + TextFiles.explain(e), e);
        }
    }
}
