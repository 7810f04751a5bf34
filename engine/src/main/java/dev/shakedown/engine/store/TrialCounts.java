package dev.shakedown.engine.store;

import org.jspecify.annotations.Nullable;

/**
 * Trials by how they ended.
 *
 * @param firstTry those of the passes that needed no repair
 */
public record TrialCounts(long passed, long firstTry, long failed, long errors, long skipped) {
    public static final TrialCounts NONE = new TrialCounts(0, 0, 0, 0, 0);

    public long graded() {
        return passed + failed;
    }

    /** Of passes among the graded trials, or null if there are none. */
    public @Nullable Double share() {
        return graded() == 0 ? null : (double) passed / graded();
    }

    public long ended() {
        return graded() + errors + skipped;
    }

    public TrialCounts plus(TrialCounts other, long times) {
        return new TrialCounts(
                passed + other.passed * times,
                firstTry + other.firstTry * times,
                failed + other.failed * times,
                errors + other.errors * times,
                skipped + other.skipped * times);
    }
}
