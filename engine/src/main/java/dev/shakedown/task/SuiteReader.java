package dev.shakedown.task;

import dev.shakedown.core.Snapshot;
import dev.shakedown.core.Suite;
import dev.shakedown.core.Task;
import dev.shakedown.input.Node;
import dev.shakedown.input.Problems;
import dev.shakedown.input.Yaml;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Turns a snapshot into tasks. It reads nothing else, so a stored snapshot gives the same tasks again. */
public final class SuiteReader {
    private final Kinds kinds;

    public SuiteReader(Kinds kinds) {
        this.kinds = kinds;
    }

    /** The ids of the snapshot's questions that have none of their own, and so go by their row's number. */
    public static Set<String> numberedQuestions(Snapshot snapshot) {
        Folder root = Folder.rootOf(snapshot, new Problems());
        QuestionReader reader = new QuestionReader(root, List.of(), new Questions(snapshot.name()));
        if (!root.has(snapshot.entry())) {
            Contents.of(root).questionFiles().forEach(file -> reader.read(file, Layout.stem(file) + "/"));
        } else if (Layout.isQuestionFile(snapshot.entry())) {
            reader.read(snapshot.entry(), "");
        }
        return reader.numbered();
    }

    /** The suite is fit to run only if no problem was added. Task folders come first, by path, and then questions. */
    public Suite read(Snapshot snapshot, Problems problems) {
        Folder root = Folder.rootOf(snapshot, problems);
        Questions questions = new Questions(snapshot.name());
        if (root.has(snapshot.entry())) {
            new QuestionReader(root, List.of(), questions).read(snapshot.entry(), "");
            return new Suite(snapshot.name(), "", questions.after(List.of()));
        }
        int known = problems.size();
        Optional<Node> defaults =
                root.has(Layout.SUITE) ? root.yaml(Layout.SUITE) : Yaml.parse(root.location(), "", problems);
        Contents contents = Contents.of(root);
        TaskReader reader = new TaskReader(kinds, snapshot.name(), root, contents.tasks(), defaults);
        List<Task> tasks = contents.tasks().stream()
                .filter(id -> Layout.isWithin(id, snapshot.entry()))
                .flatMap(id -> reader.read(id).stream())
                .toList();
        QuestionReader questionReader = new QuestionReader(root, contents.tasks(), questions);
        contents.questionFiles().forEach(file -> questionReader.read(file, Layout.stem(file) + "/"));
        List<Task> all = questions.after(tasks);
        if (all.isEmpty() && problems.size() == known) {
            root.problem(snapshot.entry(), 0, "holds no task: no folder with a task.yaml, and no question file");
        }
        String description =
                defaults.flatMap(node -> node.get("description").text()).orElse("");
        return new Suite(snapshot.name(), description.strip(), all);
    }
}
