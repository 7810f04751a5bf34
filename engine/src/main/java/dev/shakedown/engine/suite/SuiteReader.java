package dev.shakedown.engine.suite;

import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;

/** Turns a snapshot into tasks. It reads nothing else, so a stored snapshot gives the same tasks again. */
public final class SuiteReader {
    private final TaskKinds kinds;

    public SuiteReader(TaskKinds kinds) {
        this.kinds = kinds;
    }

    /** The ids of the snapshot's questions that have none of their own, and so go by their row's number. */
    public static Set<String> numberedQuestions(SuiteSnapshot snapshot) {
        SnapshotFolder root = SnapshotFolder.rootOf(snapshot, new InputProblems());
        QuestionReader reader =
                new QuestionReader(root, List.of(), SharedChecks.NONE, new PackedQuestions(snapshot.name()));
        if (!root.has(snapshot.entry())) {
            readFiles(snapshot, root, root.yaml(SuiteLayout.SUITE), SuiteContents.of(root), reader);
        } else if (SuiteLayout.mayHoldQuestions(snapshot.entry())) {
            reader.read(snapshot.entry(), "", QuestionMapping.USUAL);
        }
        return reader.numbered();
    }

    /** Whether a task that was read from these snapshots is a row of a question file. */
    public static boolean isQuestion(List<SuiteSnapshot> snapshots, Task task) {
        String folder = task.id() + "/" + SuiteLayout.TASK;
        return task.solver() instanceof AnswerSolver
                && snapshots.stream()
                        .filter(snapshot -> snapshot.name().equals(task.suite()))
                        .allMatch(snapshot -> snapshot.files().get(folder).isEmpty());
    }

    /** The suite is fit to run only if no problem was added. Task folders come first, by path, and then questions. */
    public Suite read(SuiteSnapshot snapshot, InputProblems problems) {
        SnapshotFolder root = SnapshotFolder.rootOf(snapshot, problems);
        PackedQuestions questions = new PackedQuestions(snapshot.name());
        if (root.has(snapshot.entry())) {
            new QuestionReader(root, List.of(), SharedChecks.NONE, questions)
                    .read(snapshot.entry(), "", QuestionMapping.USUAL);
            return new Suite(snapshot.name(), "", questions.appendedTo(List.of(), SharedChecks.NONE));
        }
        int known = problems.size();
        Optional<InputNode> defaults = root.has(SuiteLayout.SUITE)
                ? root.yaml(SuiteLayout.SUITE)
                : YamlReader.parse(root.location(), "", problems);
        SuiteContents contents = SuiteContents.of(root);
        TaskReader reader = new TaskReader(kinds, snapshot.name(), root, contents.tasks(), defaults);
        List<Task> tasks = contents.tasks().stream()
                .filter(id -> SuiteLayout.isWithin(id, snapshot.entry()))
                .flatMap(id -> reader.read(id).stream())
                .toList();
        defaults.ifPresent(suite -> rejectUnused(suite, contents));
        SharedChecks shared = defaults.filter(SuiteReader::mapsQuestions)
                .map(suite -> SharedChecks.read(kinds.checks(), suite))
                .orElse(SharedChecks.NONE);
        if (defaults.isPresent()) {
            readFiles(
                    snapshot, root, defaults, contents, new QuestionReader(root, contents.tasks(), shared, questions));
        }
        List<Task> all = questions.appendedTo(tasks, shared);
        if (all.isEmpty() && problems.size() == known) {
            root.problem(snapshot.entry(), 0, "holds no task: no folder with a task.yaml, and no question file");
        }
        if (snapshot.entry().isEmpty() && problems.size() == known) {
            defaults.ifPresent(node -> verifyTagsOfChecks(node, tasks));
        }
        String description =
                defaults.flatMap(node -> node.get("description").text()).orElse("");
        return new Suite(snapshot.name(), description.strip(), all);
    }

    private static boolean mapsQuestions(InputNode suite) {
        return suite.get(QuestionMapping.KEY).isPresent();
    }

    private static void rejectUnused(InputNode suite, SuiteContents contents) {
        InputNode system = suite.get(QuestionMapping.SYSTEM);
        if (system.isPresent() && (!mapsQuestions(suite) || !contents.tasks().isEmpty())) {
            system.problem("'system' is only for the files that 'questions' names; write it there, beside 'file'");
        }
        if (mapsQuestions(suite) && contents.tasks().isEmpty()) {
            Stream.of("prompt", "hints", "variables", "environment", "solver")
                    .filter(key -> suite.get(key).isPresent())
                    .forEach(key -> suite.get(key)
                            .problem("'" + key + "' here is for task folders, and the suite has only questions"
                                    + (key.equals("prompt") ? "; write it under 'questions'" : "")));
        }
    }

    /** The files that suite.yaml maps, or else all question files. */
    private static void readFiles(
            SuiteSnapshot snapshot,
            SnapshotFolder root,
            Optional<InputNode> suite,
            SuiteContents contents,
            QuestionReader reader) {
        if (suite.filter(SuiteReader::mapsQuestions).isEmpty()) {
            contents.questionFiles()
                    .forEach(file -> reader.read(file, SuiteLayout.stem(file) + "/", QuestionMapping.USUAL));
            return;
        }
        for (InputNode entry : suite.orElseThrow().get(QuestionMapping.KEY).list()) {
            int known = root.problems().size();
            InputNode written = entry.isMapping() ? entry : entry.like(Map.of("file", entry.texts()));
            QuestionMapping mapping =
                    new QuestionMapping(written, suite.orElseThrow().get(QuestionMapping.SYSTEM));
            List<String> files =
                    mapping.filesAmong(root.paths(), snapshot.entry().isEmpty());
            if (root.problems().size() == known) {
                files.forEach(file -> reader.read(file, SuiteLayout.stem(file) + "/", mapping));
            }
        }
    }

    /** A misspelt tag would leave its check out of every task, and nobody would notice. */
    private static void verifyTagsOfChecks(InputNode suite, List<Task> tasks) {
        List<String> tags = tasks.stream().flatMap(task -> task.tags().stream()).toList();
        for (InputNode check : suite.get("checks").list()) {
            InputNode wanted = check.get(CheckReader.FOR_TAGS);
            wanted.texts().stream()
                    .filter(tag -> !tags.contains(tag))
                    .forEach(tag -> wanted.problem("no task has the tag '" + tag + "'" + Texts.suggest(tag, tags)));
        }
    }
}
