package dev.shakedown.engine.store;

import dev.shakedown.engine.trial.GradableWork;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * A trial's result, without its transcript.
 *
 * @param grade counts from 1, and grows when a regrade changes the outcome
 * @param work null when there was nothing to grade
 */
public record StoredTrial(
        TrialKey key,
        String suite,
        String task,
        List<String> tags,
        int grade,
        TrialOutcome outcome,
        @Nullable GradableWork work,
        TrialUsage effort,
        Duration elapsed,
        Instant endedAt) {
    public @Nullable Submission submission() {
        return work == null ? null : work.submission();
    }

    public boolean passedFirstTry() {
        return outcome.status() == TrialStatus.PASSED
                && work != null
                && work.submission().repairs() == 0;
    }
}
