package dev.shakedown.engine.trial;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.spi.Task;
import org.jspecify.annotations.Nullable;

/**
 * What a sweep lays down for all of its trials.
 *
 * @param lastingShell as in {@link dev.shakedown.spi.Trial#hasLastingShell}
 * @param defaultTurns whether the user left the limit on turns open
 */
public record TrialRules(long seed, boolean hints, int maxIterations, boolean lastingShell, boolean defaultTurns) {
    /** Fixed, so that two sweeps meet the same problems. */
    public static final long DEFAULT_SEED = 1;

    public static final int DEFAULT_MAX_ITERATIONS = 20;

    public TrialRules(long seed, boolean hints, int maxIterations) {
        this(seed, hints, maxIterations, true, false);
    }

    /** @param maxIterations null if the user set no limit */
    public static TrialRules asked(long seed, boolean hints, @Nullable Integer maxIterations) {
        return new TrialRules(
                seed, hints, requireNonNullElse(maxIterations, DEFAULT_MAX_ITERATIONS), true, maxIterations == null);
    }

    public int turnsFor(Task task) {
        return defaultTurns ? task.environment().usualTurns().orElse(maxIterations) : maxIterations;
    }
}
