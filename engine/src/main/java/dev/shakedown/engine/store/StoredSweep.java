package dev.shakedown.engine.store;

import dev.shakedown.engine.trial.Grader;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A stored sweep, without its trials.
 *
 * @param number its key within the database; users know it by its id
 * @param stopReason why it is not finished
 * @param tools versions of the engine and of the programs that its trials ran
 * @param grading the version of the rules that graded its trials
 * @param imported whether it came from an archive
 */
public record StoredSweep(
        int number,
        String id,
        @Nullable String name,
        State status,
        @Nullable String stopReason,
        SweepSettings settings,
        Map<String, Object> tools,
        List<StoredModel> models,
        int tasks,
        int grading,
        boolean imported,
        Instant createdAt,
        @Nullable Instant endedAt) {

    public enum State {
        RUNNING,
        /** Every trial that it needs has a result and none is an error, or its {@link StoppingRule} has ended it. */
        FINISHED,
        /** It ended by itself with errors, or with trials still to run. */
        INCOMPLETE,
        /** It was stopped, or its process died. */
        INTERRUPTED,
        /** No trial starts until it is resumed. Never stored: it is read from the {@link DesiredState}, as is the next. */
        PAUSED,
        /** It was told to stop, and has. */
        CANCELLED
    }

    /** What its users want of it. */
    public enum DesiredState {
        RUNNING,
        /** No trial starts and no call goes out. Calls that were sent are awaited. */
        PAUSED,
        /** It stops as it does on Ctrl-C. */
        CANCELLED
    }

    /** Whether the model is the sweep's judge too. */
    public boolean judgedBy(StoredModel model) {
        return settings.judge() != null
                && StoredModel.isSameModel(settings.judge().name(), model.name());
    }

    /** Such a sweep keeps its grades, and gains no trial until it is regraded. */
    public boolean gradedByOtherRules() {
        return grading != Grader.VERSION;
    }

    /** Whether an earlier release may have graded the trials of one task by different checks. */
    public boolean gradedUnevenly() {
        return grading == 0;
    }

    public long trials() {
        return (long) tasks * models.size() * settings.repeats();
    }
}
