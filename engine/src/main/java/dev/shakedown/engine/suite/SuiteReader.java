package dev.shakedown.engine.suite;

import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns a snapshot into tasks. It reads nothing else, so a stored snapshot gives the same tasks again. */
public final class SuiteReader {
    private final TaskKinds kinds;

    public SuiteReader(TaskKinds kinds) {
        this.kinds = kinds;
    }

    /** The ids of the snapshot's questions that have none of their own, and so go by their row's number. */
    public static Set<String> numberedQuestions(SuiteSnapshot snapshot) {
        SnapshotFolder root = SnapshotFolder.rootOf(snapshot, new InputProblems());
        QuestionReader reader = new QuestionReader(root, List.of(), new PackedQuestions(snapshot.name()));
        if (!root.has(snapshot.entry())) {
            SuiteContents.of(root).questionFiles().forEach(file -> reader.read(file, SuiteLayout.stem(file) + "/"));
        } else if (SuiteLayout.isQuestionFile(snapshot.entry())) {
            reader.read(snapshot.entry(), "");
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
            new QuestionReader(root, List.of(), questions).read(snapshot.entry(), "");
            return new Suite(snapshot.name(), "", questions.appendedTo(List.of()));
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
        QuestionReader questionReader = new QuestionReader(root, contents.tasks(), questions);
        contents.questionFiles().forEach(file -> questionReader.read(file, SuiteLayout.stem(file) + "/"));
        List<Task> all = questions.appendedTo(tasks);
        if (all.isEmpty() && problems.size() == known) {
            root.problem(snapshot.entry(), 0, "holds no task: no folder with a task.yaml, and no question file");
        }
        String description =
                defaults.flatMap(node -> node.get("description").text()).orElse("");
        return new Suite(snapshot.name(), description.strip(), all);
    }
}
