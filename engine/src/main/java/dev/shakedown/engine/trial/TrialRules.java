package dev.shakedown.engine.trial;

/**
 * What a sweep lays down for all of its trials.
 *
 * @param lastingShell as in {@link dev.shakedown.spi.Trial#hasLastingShell}
 */
public record TrialRules(long seed, boolean hints, int maxIterations, boolean lastingShell) {
    /** Fixed, so that two sweeps meet the same problems. */
    public static final long DEFAULT_SEED = 1;

    public static final int DEFAULT_MAX_ITERATIONS = 20;

    public TrialRules(long seed, boolean hints, int maxIterations) {
        this(seed, hints, maxIterations, true);
    }
}
