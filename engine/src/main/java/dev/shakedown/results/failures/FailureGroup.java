package dev.shakedown.results.failures;

import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialKey;
import java.util.Map;

/**
 * Trials that ended with the same cause, category and phase, and at the same check or with the same diagnostic.
 *
 * @param signature the check, or the diagnostic without its particulars
 * @param tasks among how many tasks they are spread
 * @param models trials by the model's name, in the sweep's order
 * @param example the first of them, whose cause, category and phase are the group's
 */
public record FailureGroup(String signature, long trials, int tasks, Map<String, Long> models, Example example) {
    public record Example(TrialKey key, SweepTable.TaskName task, FailureAnalysis analysis) {}
}
