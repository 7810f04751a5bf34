package dev.shakedown.engine.trial;

import dev.shakedown.spi.Evidence;
import dev.shakedown.spi.Session;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.Trial;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** What a model left to be graded. It is stored, so that checks can run on it again. */
public record GradableWork(Submission submission, Map<String, Object> observation, Map<String, Object> variables) {
    public Evidence evidence(Session session, @Nullable Trial trial) {
        return new Evidence(submission.answer(), observation, variables, session, trial);
    }
}
