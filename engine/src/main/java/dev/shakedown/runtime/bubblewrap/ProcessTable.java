package dev.shakedown.runtime.bubblewrap;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/**
 * The machine's processes by their parents. Reading it takes all of /proc, so one reading serves every sandbox.
 *
 * @param begun when the reading began, as {@link System#nanoTime} gives it
 */
record ProcessTable(long begun, Map<ProcessHandle, List<ProcessHandle>> children) {
    static ProcessTable read() {
        ProcessTable table = new ProcessTable(System.nanoTime(), new HashMap<>());
        ProcessHandle.allProcesses()
                .forEach(process -> process.parent()
                        .ifPresent(parent -> table.children
                                .computeIfAbsent(parent, unused -> new ArrayList<>())
                                .add(process)));
        return table;
    }

    /** The descendants of a process from a depth on, where its children are at depth 1. */
    List<ProcessHandle> below(ProcessHandle root, int depth) {
        List<ProcessHandle> found = new ArrayList<>();
        List<ProcessHandle> generation = List.of(root);
        // The bound holds even if ids that were used again made a loop.
        for (int level = 1; !generation.isEmpty() && level <= children.size(); level++) {
            generation = generation.stream()
                    .flatMap(parent -> children.getOrDefault(parent, List.of()).stream())
                    .toList();
            if (level >= depth) {
                found.addAll(generation);
            }
        }
        return found;
    }
}
