package dev.shakedown.engine.trial;

import dev.shakedown.spi.TrialOutcome;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** @param work null when the trial ended before there was anything to grade */
public record TrialResult(
        TrialOutcome outcome,
        @Nullable GradableWork work,
        TrialUsage effort,
        Transcript transcript,
        Duration elapsed) {}
