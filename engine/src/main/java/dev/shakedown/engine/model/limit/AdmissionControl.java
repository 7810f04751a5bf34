package dev.shakedown.engine.model.limit;

import org.jspecify.annotations.Nullable;

/** The limiter's arithmetic, with no threads and no clock of its own. Times are seconds since it was made. */
final class AdmissionControl {
    private static final Opening FULL = new Opening(Double.POSITIVE_INFINITY, AdmissionDelay.CONCURRENCY);

    private final AdaptiveLimit adaptive;
    private final @Nullable TokenBucket requests;
    private final @Nullable TokenBucket tokens;
    private int inFlight;

    AdmissionControl(DeclaredLimits limits) {
        adaptive = new AdaptiveLimit(limits.maxConcurrency());
        requests = limits.requestsPerMinute() == null ? null : new TokenBucket(limits.requestsPerMinute());
        tokens = limits.tokensPerMinute() == null ? null : new TokenBucket(limits.tokensPerMinute());
    }

    /** The earliest time for the next call, which is infinite if another call has to end first. */
    record Opening(double time, AdmissionDelay hold) {
        Opening notBefore(double otherTime, AdmissionDelay otherHold) {
            return otherTime > time ? new Opening(otherTime, otherHold) : this;
        }
    }

    Opening opening(double now, long estimatedTokens) {
        if (inFlight >= adaptive.limit()) {
            return FULL;
        }
        return new Opening(now, AdmissionDelay.NOTHING)
                .notBefore(adaptive.pausedUntil(), AdmissionDelay.PAUSE)
                .notBefore(adaptive.nextAt(), AdmissionDelay.PACE)
                .notBefore(requests == null ? now : requests.opensAt(1), AdmissionDelay.REQUESTS_PER_MINUTE)
                .notBefore(tokens == null ? now : tokens.opensAt(estimatedTokens), AdmissionDelay.TOKENS_PER_MINUTE);
    }

    CallInFlight send(double now, long estimatedTokens, long caller, boolean waited) {
        take(requests, now, 1);
        take(tokens, now, estimatedTokens);
        return adaptive.send(now, estimatedTokens, caller, ++inFlight, waited);
    }

    void succeeded(CallInFlight call, double now, long actualTokens) {
        inFlight--;
        take(tokens, now, actualTokens - call.tokens());
        adaptive.succeeded(call, now);
    }

    /** @param retryAfter zero if the provider gave no hint */
    void throttled(CallInFlight call, double now, double retryAfter) {
        take(tokens, now, -call.tokens());
        adaptive.throttled(call, now, retryAfter, --inFlight);
    }

    void released() {
        inFlight--;
    }

    boolean prefersNewestCall() {
        return adaptive.prefersNewestCall();
    }

    int limit() {
        return adaptive.limit();
    }

    double rate() {
        return adaptive.rate();
    }

    int inFlight() {
        return inFlight;
    }

    private static void take(@Nullable TokenBucket bucket, double now, long amount) {
        if (bucket != null) {
            bucket.take(now, amount);
        }
    }
}
