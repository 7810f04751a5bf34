package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.Task;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Pattern;

/** Finds a sweep's tasks in edited suites: by id, or by content where the id is a number, as rows may have moved. */
final class EditedTasks {
    private static final Pattern NUMBERED = Pattern.compile("(?:.*/)?\\d+");

    private final Function<SweepTable.TaskName, Optional<Task>> byName;
    private final Map<List<String>, List<String>> idsBefore = new HashMap<>();
    private final Map<List<String>, List<String>> idsAfter = new HashMap<>();

    /** @param tasks the sweep's own */
    EditedTasks(List<Task> tasks, List<Suite> suites) {
        byName = TaskSelection.index(suites);
        if (!suites.isEmpty()) {
            group(tasks, idsBefore);
            suites.forEach(suite -> group(suite.tasks(), idsAfter));
        }
    }

    boolean hasIdOf(Task own) {
        return byName.apply(TaskSelection.name(own)).isPresent();
    }

    /** Empty unless the suites have the task, with the same problem. */
    Optional<Task> versionOf(Task own) {
        Optional<Task> namesake = byName.apply(TaskSelection.name(own))
                .filter(task -> task.problemHash().equals(own.problemHash()));
        List<String> before = idsBefore.getOrDefault(content(own), List.of());
        List<String> after = idsAfter.getOrDefault(content(own), List.of());
        int place = before.indexOf(own.id());
        if (place < 0 || before.equals(after)) {
            return namesake;
        }
        // A prompt that is asked several times pairs in order, or else by what is expected.
        if (before.size() == after.size()) {
            return find(own, after.get(place));
        }
        return after.stream()
                .flatMap(id -> find(own, id).stream())
                .filter(task -> after.size() == 1 || task.checksHash().equals(own.checksHash()))
                .findFirst()
                .or(() -> namesake);
    }

    private Optional<Task> find(Task own, String id) {
        return byName.apply(new SweepTable.TaskName(own.suite(), id));
    }

    private static void group(List<Task> tasks, Map<List<String>, List<String>> ids) {
        for (Task task : tasks) {
            if (NUMBERED.matcher(task.id()).matches()) {
                ids.computeIfAbsent(content(task), unused -> new ArrayList<>(1)).add(task.id());
            }
        }
    }

    private static List<String> content(Task task) {
        return List.of(task.suite(), task.id().substring(0, task.id().lastIndexOf('/') + 1), task.problemHash());
    }
}
