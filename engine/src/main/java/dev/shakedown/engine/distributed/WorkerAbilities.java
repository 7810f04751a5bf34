package dev.shakedown.engine.distributed;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.TreeSet;

/**
 * What a worker can do for a sweep.
 *
 * @param tasks all of the sweep's, unless it hosts no kind
 * @param obstacles why it cannot host the other kinds, each to follow its name in a sentence
 * @param tools the versions of those that it will use
 */
record WorkerAbilities(List<Task> tasks, Set<String> kinds, List<String> obstacles, Map<String, String> tools) {
    static WorkerAbilities none(String reason) {
        return new WorkerAbilities(List.of(), Set.of(), List.of("cannot take part: " + reason), Map.of());
    }

    /** Tries each kind of environment that is wanted, by readying it as a sweep on one machine would. */
    static WorkerAbilities of(WorkerContext context, StoredSweep sweep, List<String> wanted)
            throws InterruptedException {
        List<String> offered = wanted.stream().filter(context::offers).toList();
        List<Task> tasks;
        try {
            tasks = offered.isEmpty() ? List.of() : context.tasks(sweep);
        } catch (UserError e) {
            return none(String.valueOf(e.getMessage()));
        }
        Set<String> kinds = new TreeSet<>();
        List<String> obstacles = new ArrayList<>();
        Map<String, String> tools = new TreeMap<>();
        for (String kind : offered) {
            List<Task> ofKind = tasks.stream()
                    .filter(task -> task.environmentKind().equals(kind))
                    .toList();
            try {
                if (ofKind.stream()
                        .allMatch(task -> task.environment().skipReason().isPresent())) {
                    throw new UserError(
                            ofKind.getFirst().environment().skipReason().orElseThrow());
                }
                tools.putAll(context.prepare(sweep, ofKind));
                kinds.add(kind);
            } catch (UserError e) {
                obstacles.add("cannot host '" + kind + "': " + e.getMessage());
            }
        }
        return new WorkerAbilities(tasks, kinds, obstacles, tools);
    }
}
