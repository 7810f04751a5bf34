package dev.shakedown.engine.model;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.model.CallFailure.Remedy;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Counts one call's failed tries, and decides when it has had enough. */
final class RetryCounter {
    /** Failures that are over sooner than this do not show, by one call alone, that a provider is down. */
    private static final Duration SHORTEST_OUTAGE = Duration.ofSeconds(2);

    private final RetryPolicy retryPolicy;
    private final ModelHealth health;
    private final long callNumber;
    private final boolean holds;
    private int failures;
    private @Nullable Long firstSent;
    private @Nullable Long previousSent;
    private int throttles;
    private long firstThrottle;

    /**
     * @param callNumber from {@link ModelHealth#begin}
     * @param holds whether the call waits through an {@link ProviderOutage}, which uses up none of its retries
     */
    RetryCounter(RetryPolicy retryPolicy, ModelHealth health, long callNumber, boolean holds) {
        this.holds = holds;
        this.retryPolicy = retryPolicy;
        this.health = health;
        this.callNumber = callNumber;
    }

    /**
     * How long to wait before the next try.
     *
     * @param sent when the failed try went out, by {@link System#nanoTime}
     * @throws TrialFault if there is to be none
     */
    Duration delayAfter(CallFailure callFailure, long sent) {
        Failure failure = callFailure.failure();
        if (failure.blame() == Blame.MODEL) {
            health.worked();
            health.outage.answered(sent);
            throw new TrialFault(failure);
        }
        health.throwIfStopped();
        return switch (callFailure.remedy()) {
            case GIVE_UP, STOP_IF_UNPROVEN, STOP, STOP_ACCOUNT -> throw giveUp(failure);
            case LEAVE_TO_AGENT -> throw new TrialFault(failure);
            case RETRY, RECONNECT -> holds && isOutage(callFailure, sent) ? Duration.ZERO : afterFailure(callFailure);
            case SLOW_DOWN -> afterThrottle(callFailure);
        };
    }

    /** A call is blamed for its failures only if the provider has answered another since its last try but one. */
    private boolean isOutage(CallFailure callFailure, long sent) {
        if (!health.wasReached()) {
            return false;
        }
        ProviderOutage outage = health.outage;
        if (firstSent == null) {
            firstSent = sent;
            outage.suspect(sent, callFailure);
        }
        boolean unexplained = failures >= retryPolicy.retries()
                && System.nanoTime() - firstSent >= SHORTEST_OUTAGE.toNanos()
                && !outage.answeredSince(requireNonNullElse(previousSent, sent));
        previousSent = sent;
        boolean unreachable = callFailure.remedy() == Remedy.RECONNECT;
        if (unexplained || unreachable) {
            outage.begin(sent, callFailure);
        }
        return unreachable || outage.isOn();
    }

    private Duration afterFailure(CallFailure callFailure) {
        boolean last = ++failures > retryPolicy.retries();
        if (callFailure.remedy() == Remedy.RECONNECT && (health.isGone() || (last && !health.wasReached()))) {
            throw new TrialFault(health.stop(callFailure.failure()));
        }
        if (last) {
            throw exhausted(callFailure.failure());
        }
        return retryPolicy.delay(failures, callFailure.hint());
    }

    /** The count matters too, since the time includes waits in our own queue. */
    private Duration afterThrottle(CallFailure callFailure) {
        long now = System.nanoTime() - ResourcePool.queued().toNanos();
        if (throttles++ == 0) {
            firstThrottle = now;
        }
        if (throttles > retryPolicy.retries()
                && Duration.ofNanos(now - firstThrottle).compareTo(retryPolicy.throttleTimeout()) >= 0) {
            throw exhausted(callFailure.failure());
        }
        return retryPolicy.delay(throttles, callFailure.hint());
    }

    private TrialFault exhausted(Failure last) {
        return giveUp(last.reworded(
                last.reason() + "; gave up after " + Texts.count(failures + (long) throttles, "attempt")));
    }

    private TrialFault giveUp(Failure failure) {
        return new TrialFault(
                health.failedTooOften(callNumber)
                        ? health.stop(failure.reworded(
                                "no call has succeeded, so check the provider and the model's settings: "
                                        + failure.reason()))
                        : failure);
    }
}
