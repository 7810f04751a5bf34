package dev.shakedown.engine.model.limit;

/**
 * The calls between two collisions with the provider's limit. The provider has nothing to spare at either end, so what
 * it accepted in between is its rate. A call counts as accepted until it is refused, because refusals come at once and
 * answers may take minutes.
 */
final class RateSample {
    private static final double NEAR_PEAK = 0.9;

    private final long firstCall;
    private long accepted;
    private double seconds;
    private long refusals;
    private int peak;

    RateSample(long firstCall) {
        this.firstCall = firstCall;
    }

    /** Counts a call, and says whether it goes out among about as many as any before it. */
    boolean send(int level) {
        accepted++;
        peak = Math.max(peak, level);
        return level >= NEAR_PEAK * peak;
    }

    void forgetPeak() {
        peak = 0;
    }

    void refused() {
        accepted--;
        refusals++;
    }

    void extend(double moreSeconds) {
        seconds += moreSeconds;
    }

    /** Whether this refusal shows that the provider was still closed when the sample began. */
    boolean refusedFromStart(CallInFlight refused) {
        return refused.number() - firstCall < refusals;
    }

    long accepted() {
        return accepted;
    }

    double rate() {
        return Math.max(1, accepted) / seconds;
    }
}
