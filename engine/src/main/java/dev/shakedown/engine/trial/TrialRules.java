package dev.shakedown.engine.trial;

/** What a sweep lays down for all of its trials. */
public record TrialRules(long seed, boolean hints, int maxIterations) {
    /** Fixed, so that two sweeps meet the same problems. */
    public static final long DEFAULT_SEED = 1;

    public static final int DEFAULT_MAX_ITERATIONS = 20;
}
