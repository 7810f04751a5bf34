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

/** Counts one call's setbacks, and decides when it has had enough. */
final class RetryCounter {
    /** Failures that are over sooner than this do not show, by one call alone, that a provider is down. */
    private static final Duration SHORTEST_OUTAGE = Duration.ofSeconds(2);

    private final RetryPolicy retryPolicy;
    private final ModelHealth health;
    private final long ticket;
    private final boolean holds;
    private int failures;
    private @Nullable Long firstSent;
    private @Nullable Long previousSent;
    private int throttles;
    private long firstThrottle;

    /**
     * @param ticket from {@link ModelHealth#begin}
     * @param holds whether the call waits through an {@link ProviderOutage}, which uses up none of its retries
     */
    RetryCounter(RetryPolicy retryPolicy, ModelHealth health, long ticket, boolean holds) {
        this.holds = holds;
        this.retryPolicy = retryPolicy;
        this.health = health;
        this.ticket = ticket;
    }

    /**
     * How long to wait before the next try.
     *
     * @param sent when the failed try went out, by {@link System#nanoTime}
     * @throws TrialFault if there is to be none
     */
    Duration delayAfter(CallFailure setback, long sent) {
        Failure failure = setback.failure();
        if (failure.blame() == Blame.MODEL) {
            health.worked();
            health.outage.answered(sent);
            throw new TrialFault(failure);
        }
        health.throwIfStopped();
        return switch (setback.remedy()) {
            case GIVE_UP, STOP_IF_UNPROVEN, STOP, STOP_ACCOUNT -> throw giveUp(failure);
            case RETRY, RECONNECT -> holds && isOutage(setback, sent) ? Duration.ZERO : afterFailure(setback);
            case SLOW_DOWN -> afterThrottle(setback);
        };
    }

    /** A call is blamed for its failures only if the provider has answered another since its last try but one. */
    private boolean isOutage(CallFailure setback, long sent) {
        if (!health.wasReached()) {
            return false;
        }
        ProviderOutage outage = health.outage;
        if (firstSent == null) {
            firstSent = sent;
            outage.suspect(sent, setback);
        }
        boolean unexplained = failures >= retryPolicy.retries()
                && System.nanoTime() - firstSent >= SHORTEST_OUTAGE.toNanos()
                && !outage.answeredSince(requireNonNullElse(previousSent, sent));
        previousSent = sent;
        boolean unreachable = setback.remedy() == Remedy.RECONNECT;
        if (unexplained || unreachable) {
            outage.begin(sent, setback);
        }
        return unreachable || outage.isOn();
    }

    private Duration afterFailure(CallFailure setback) {
        boolean last = ++failures > retryPolicy.retries();
        if (setback.remedy() == Remedy.RECONNECT && (health.isGone() || (last && !health.wasReached()))) {
            throw new TrialFault(health.stop(setback.failure()));
        }
        if (last) {
            throw exhausted(setback.failure());
        }
        return retryPolicy.delay(failures, setback.hint());
    }

    /** The count matters too, since the time includes waits in our own queue. */
    private Duration afterThrottle(CallFailure setback) {
        long now = System.nanoTime() - ResourcePool.queued().toNanos();
        if (throttles++ == 0) {
            firstThrottle = now;
        }
        if (throttles > retryPolicy.retries()
                && Duration.ofNanos(now - firstThrottle).compareTo(retryPolicy.throttleTimeout()) >= 0) {
            throw exhausted(setback.failure());
        }
        return retryPolicy.delay(throttles, setback.hint());
    }

    private TrialFault exhausted(Failure last) {
        return giveUp(last.reworded(
                last.reason() + "; gave up after " + Texts.count(failures + (long) throttles, "attempt")));
    }

    private TrialFault giveUp(Failure failure) {
        return new TrialFault(
                health.strikeOut(ticket)
                        ? health.stop(failure.reworded(
                                "no call has succeeded, so check the provider and the model's settings: "
                                        + failure.reason()))
                        : failure);
    }
}
