package dev.shakedown.results.statistics;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTask;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.suite.SuiteReader;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** Pairs the tasks of two sweeps: by id, or by content where the id is only a row's number. */
final class TaskPartners {
    private final List<StoredTask> before;
    private final List<StoredTask> after;
    private final Map<Integer, StoredTask> partners = new HashMap<>();
    private final Set<Integer> taken = new HashSet<>();

    private TaskPartners(List<StoredTask> before, List<StoredTask> after) {
        this.before = before;
        this.after = after;
    }

    /** The earlier sweep's tasks, each by the position of its partner in the later one. */
    static Map<Integer, StoredTask> of(
            SweepStore store, StoredSweep earlier, List<StoredTask> before, StoredSweep later, List<StoredTask> after)
            throws InterruptedException {
        TaskPartners pairs = new TaskPartners(before, after);
        pairs.join(any -> true, any -> true, task -> List.of(name(task), task.problemHash(), task.checksHash()));
        if (pairs.partners.size() < Math.min(before.size(), after.size())) {
            Predicate<StoredTask> wasNumbered = numbered(store, earlier);
            Predicate<StoredTask> isNumbered = numbered(store, later);
            // Where a prompt is asked twice, what is expected tells the two apart.
            pairs.join(wasNumbered, isNumbered, task -> List.of(file(task), task.problemHash(), task.checksHash()));
            pairs.join(wasNumbered, isNumbered, task -> List.of(file(task), task.problemHash()));
            pairs.join(wasNumbered.negate(), any -> true, TaskPartners::name);
            pairs.join(any -> true, isNumbered.negate(), TaskPartners::name);
        }
        return pairs.partners;
    }

    /** Pairs, in order, the tasks that have no partner yet and share a key. */
    private void join(Predicate<StoredTask> left, Predicate<StoredTask> right, Function<StoredTask, List<?>> key) {
        Map<List<?>, Deque<StoredTask>> waiting = new HashMap<>();
        for (StoredTask task : before) {
            if (!taken.contains(task.position()) && left.test(task)) {
                waiting.computeIfAbsent(key.apply(task), unused -> new ArrayDeque<>(1))
                        .add(task);
            }
        }
        for (StoredTask task : after) {
            Deque<StoredTask> same = waiting.get(key.apply(task));
            if (same != null && !same.isEmpty() && !partners.containsKey(task.position()) && right.test(task)) {
                taken.add(same.element().position());
                partners.put(task.position(), same.remove());
            }
        }
    }

    /** Only the files that a sweep started with can tell a row's number from an id such as 7. */
    private static Predicate<StoredTask> numbered(SweepStore store, StoredSweep sweep) throws InterruptedException {
        Set<List<String>> names = store.sweeps().snapshots(sweep).stream()
                .limit(1)
                .flatMap(List::stream)
                .flatMap(suite -> SuiteReader.numberedQuestions(suite).stream().map(id -> List.of(suite.name(), id)))
                .collect(Collectors.toSet());
        return task -> names.contains(name(task));
    }

    private static List<String> name(StoredTask task) {
        return List.of(task.suite(), task.id());
    }

    private static List<String> file(StoredTask task) {
        return List.of(task.suite(), task.id().substring(0, task.id().lastIndexOf('/') + 1));
    }
}
