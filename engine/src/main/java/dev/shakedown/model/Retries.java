package dev.shakedown.model;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.core.Blame;
import dev.shakedown.core.Failure;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Pool;
import dev.shakedown.model.Setback.Remedy;
import dev.shakedown.support.Texts;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Counts one call's setbacks, and decides when it has had enough. */
final class Retries {
    /** Failures that are over sooner than this do not show, by one call alone, that a provider is down. */
    private static final Duration SHORTEST_OUTAGE = Duration.ofSeconds(2);

    private final Patience patience;
    private final Health health;
    private final long ticket;
    private final boolean holds;
    private int failures;
    private @Nullable Long firstSent;
    private @Nullable Long previousSent;
    private int throttles;
    private long firstThrottle;

    /**
     * @param ticket from {@link Health#begin}
     * @param holds whether the call waits through an {@link Outage}, which uses up none of its retries
     */
    Retries(Patience patience, Health health, long ticket, boolean holds) {
        this.holds = holds;
        this.patience = patience;
        this.health = health;
        this.ticket = ticket;
    }

    /**
     * How long to wait before the next try.
     *
     * @param sent when the failed try went out, by {@link System#nanoTime}
     * @throws Fault if there is to be none
     */
    Duration delayAfter(Setback setback, long sent) {
        Failure failure = setback.failure();
        if (failure.blame() == Blame.MODEL) {
            health.worked();
            health.outage.answered(sent);
            throw new Fault(failure);
        }
        health.throwIfStopped();
        return switch (setback.remedy()) {
            case GIVE_UP, STOP_IF_UNPROVEN, STOP, STOP_ACCOUNT -> throw giveUp(failure);
            case RETRY, RECONNECT -> holds && isOutage(setback, sent) ? Duration.ZERO : afterFailure(setback);
            case SLOW_DOWN -> afterThrottle(setback);
        };
    }

    /** A call is blamed for its failures only if the provider has answered another since its last try but one. */
    private boolean isOutage(Setback setback, long sent) {
        if (!health.wasReached()) {
            return false;
        }
        Outage outage = health.outage;
        if (firstSent == null) {
            firstSent = sent;
            outage.suspect(sent, setback);
        }
        boolean unexplained = failures >= patience.retries()
                && System.nanoTime() - firstSent >= SHORTEST_OUTAGE.toNanos()
                && !outage.answeredSince(requireNonNullElse(previousSent, sent));
        previousSent = sent;
        boolean unreachable = setback.remedy() == Remedy.RECONNECT;
        if (unexplained || unreachable) {
            outage.begin(sent, setback);
        }
        return unreachable || outage.isOn();
    }

    private Duration afterFailure(Setback setback) {
        boolean last = ++failures > patience.retries();
        if (setback.remedy() == Remedy.RECONNECT && (health.isGone() || (last && !health.wasReached()))) {
            throw new Fault(health.stop(setback.failure()));
        }
        if (last) {
            throw exhausted(setback.failure());
        }
        return patience.delay(failures, setback.hint());
    }

    /** The count matters too, since the time includes waits in our own queue. */
    private Duration afterThrottle(Setback setback) {
        long now = System.nanoTime() - Pool.queued().toNanos();
        if (throttles++ == 0) {
            firstThrottle = now;
        }
        if (throttles > patience.retries()
                && Duration.ofNanos(now - firstThrottle).compareTo(patience.throttleTimeout()) >= 0) {
            throw exhausted(setback.failure());
        }
        return patience.delay(throttles, setback.hint());
    }

    private Fault exhausted(Failure last) {
        return giveUp(new Failure(
                last.cause(),
                last.reason() + "; gave up after " + Texts.count(failures + (long) throttles, "attempt")));
    }

    private Fault giveUp(Failure failure) {
        return new Fault(
                health.strikeOut(ticket)
                        ? health.stop(new Failure(
                                failure.cause(),
                                "no call has succeeded, so check the provider and the model's settings: "
                                        + failure.reason()))
                        : failure);
    }
}
