package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTask;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialTable;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * The tasks that two sweeps share, as {@link TaskPartners} pairs them, and graded by the same checks.
 * A sweep shares all of them with itself.
 *
 * @param withOtherChecks how many more both have, but graded by different checks
 * @param warnings about tasks that changed, or that only one sweep has
 */
record TaskMatch(List<Shared> tasks, int withOtherChecks, TaskChanges changes, List<String> warnings) {
    private static final int PAGE = 10_000;
    private static final int MOST_NAMED = 5;

    /** With its position in each sweep. */
    record Shared(String suite, String id, int before, int after) {}

    /** @param suite null for the tasks of every suite */
    static TaskMatch of(SweepStore store, StoredSweep before, StoredSweep after, @Nullable String suite)
            throws InterruptedException {
        List<Shared> shared = new ArrayList<>();
        if (before.number() == after.number()) {
            forEach(store, before, suite, task -> shared.add(share(task, task)));
            return new TaskMatch(shared, 0, new TaskChanges(shared.size(), List.of(), 0, 0), List.of());
        }
        List<StoredTask> earlier = new ArrayList<>();
        List<StoredTask> later = new ArrayList<>();
        forEach(store, before, suite, earlier::add);
        forEach(store, after, suite, later::add);
        Map<Integer, StoredTask> partners = TaskPartners.of(store, before, earlier, after, later);
        List<String> otherProblem = new ArrayList<>();
        List<String> otherChecks = new ArrayList<>();
        later.forEach(task -> {
            StoredTask old = partners.get(task.position());
            if (old != null) {
                if (!old.checksHash().equals(task.checksHash())) {
                    otherChecks.add(task.id());
                    return;
                }
                shared.add(share(old, task));
                if (!old.problemHash().equals(task.problemHash())) {
                    otherProblem.add(task.id());
                }
            }
        });
        int common = shared.size() + otherChecks.size();
        List<String> warnings = new ArrayList<>();
        changed("the prompt, files or environment", otherProblem, warnings);
        changed("the checks", otherChecks, warnings);
        if (!otherChecks.isEmpty()) {
            warnings.add("left out: " + Texts.count(otherChecks.size(), "task")
                    + " that the sweeps graded by different checks; 'shakedown regrade' gives a sweep today's");
        }
        TaskChanges changes = new TaskChanges(
                common,
                Stream.concat(otherProblem.stream(), otherChecks.stream()).toList(),
                later.size() - common,
                earlier.size() - common);
        onlyIn(before, changes.removed(), warnings);
        onlyIn(after, changes.added(), warnings);
        return new TaskMatch(shared, otherChecks.size(), changes, warnings);
    }

    private static void onlyIn(StoredSweep sweep, int tasks, List<String> warnings) {
        if (tasks > 0) {
            warnings.add("left out: " + Texts.count(tasks, "task") + " that only sweep " + sweep.id() + " has");
        }
    }

    private static Shared share(StoredTask before, StoredTask after) {
        return new Shared(after.suite(), after.id(), before.position(), after.position());
    }

    private static void changed(String part, List<String> ids, List<String> warnings) {
        if (!ids.isEmpty()) {
            warnings.add("task hashes differ in " + part + " of " + Texts.count(ids.size(), "task") + ": "
                    + ids.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                    + (ids.size() > MOST_NAMED ? ", ..." : ""));
        }
    }

    private static void forEach(
            SweepStore store, StoredSweep sweep, @Nullable String suite, TrialTable.Visitor<StoredTask> visitor)
            throws InterruptedException {
        for (int first = 0; first < sweep.tasks(); first += PAGE) {
            for (StoredTask task : store.taskTotals().tasks(sweep, first, PAGE)) {
                if (suite == null || task.suite().equals(suite)) {
                    visitor.visit(task);
                }
            }
        }
    }
}
