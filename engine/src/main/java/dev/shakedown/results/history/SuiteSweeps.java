package dev.shakedown.results.history;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepDirectory;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * The sweeps of one suite. A question file's name is its suite, and many data sets are called {@code test}, so a file of
 * that name elsewhere counts only if it shares a question.
 *
 * @param sweeps the oldest first
 * @param file null if the suite has only been run as a folder
 * @param otherFiles those of the same name that are left out
 */
record SuiteSweeps(List<StoredSweep> sweeps, @Nullable String file, List<String> otherFiles) {
    /** @param wanted a file's path; if no sweep has run it, the newest sweep's file is meant */
    static SuiteSweeps of(SweepDirectory directory, String suite, @Nullable String wanted) throws InterruptedException {
        List<StoredSweep> sweeps = new ArrayList<>(directory.sweepsOf(suite));
        Map<Integer, String> files = directory.filesOf(suite);
        Map<String, List<StoredSweep>> byFile = new LinkedHashMap<>();
        for (StoredSweep sweep : sweeps.reversed()) {
            String file = files.get(sweep.number());
            if (file != null) {
                byFile.computeIfAbsent(file, unused -> new ArrayList<>()).add(sweep);
            }
        }
        String file = byFile.containsKey(wanted)
                ? wanted
                : byFile.keySet().stream().findFirst().orElse(null);
        List<StoredSweep> own = byFile.getOrDefault(file, List.of());
        List<String> otherFiles = new ArrayList<>();
        for (Map.Entry<String, List<StoredSweep>> other : byFile.entrySet()) {
            if (!other.getKey().equals(file) && !directory.shareATask(suite, own, other.getValue())) {
                otherFiles.add(other.getKey());
                sweeps.removeAll(other.getValue());
            }
        }
        return new SuiteSweeps(sweeps, file, otherFiles);
    }
}
