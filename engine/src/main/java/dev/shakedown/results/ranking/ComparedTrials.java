package dev.shakedown.results.ranking;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialStatus;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/** Several models' trials of one task and repeat, which therefore met the same problem. */
public record ComparedTrials(SweepTable.TaskName task, int repeat, List<TrialKey> trials) {
    /** Errors and skips say nothing of a model, so they are left out, and so is a trial with no rival. */
    public static List<ComparedTrials> among(SweepStore store, StoredSweep sweep, Predicate<TrialKey> wanted)
            throws InterruptedException {
        Map<TrialKey, List<TrialKey>> rivals =
                new TreeMap<>(Comparator.comparingInt(TrialKey::task).thenComparingInt(TrialKey::repeat));
        store.trials().forEachResult(sweep, (key, cause) -> {
            if (wanted.test(key) && isGraded(cause)) {
                rivals.computeIfAbsent(key, unused -> new ArrayList<>()).add(key);
            }
        });
        List<SweepTable.TaskName> names = store.sweeps().taskNames(sweep);
        return rivals.values().stream()
                .filter(keys -> keys.size() > 1)
                .map(keys -> new ComparedTrials(
                        names.get(keys.getFirst().task()),
                        keys.getFirst().repeat(),
                        keys.stream()
                                .sorted(Comparator.comparingInt(TrialKey::model))
                                .toList()))
                .toList();
    }

    private static boolean isGraded(@Nullable FailureCause cause) {
        return cause == null || cause.status() == TrialStatus.FAILED;
    }
}
