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
 * @param grade counts from 1, and grows when a regrade or a review changes the outcome
 * @param work null when there was nothing to grade
 * @param review the verdict of a person, which the outcome follows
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
        Instant endedAt,
        @Nullable TrialReview review) {

    /** With the outcome that its checks gave, whatever its reviewer says. */
    public StoredTrial asChecked() {
        return review == null
                ? this
                : new StoredTrial(
                        key,
                        suite,
                        task,
                        tags,
                        grade,
                        new TrialOutcome(review.checked(), outcome.scores(), outcome.checks()),
                        work,
                        effort,
                        elapsed,
                        endedAt,
                        review);
    }

    public @Nullable Submission submission() {
        return work == null ? null : work.submission();
    }

    public boolean passedFirstTry() {
        return outcome.status() == TrialStatus.PASSED
                && work != null
                && work.submission().repairs() == 0;
    }
}
