package dev.shakedown.engine.model.limit;

/**
 * The rate of sending. It starts a little under the rate that the provider was seen to accept, lingers there, and then
 * rises ever faster to learn whether the limit has moved. Progress is counted in calls, so the share of calls that is
 * spent on probing is about the same at any rate.
 */
final class SendingRate {
    private static final double MARGIN = 0.05;
    private static final double LEAST_RATE = 0.1;
    private static final double UNPACED = 1e6;
    private static final double MOST_GROWTH_PER_CALL = 0.04;
    private static final double MOST_GROWTH_PER_SECOND = 1.5;
    private static final double LITTLE_DOUBT = 1.3;
    private static final double MOST_DOUBT = 2;
    private static final double LEAST_GROWTH_DELAY = 8;
    private static final double MOST_GROWTH_DELAY = 200;

    private double rate = Double.POSITIVE_INFINITY;
    private AcceptedRate accepted = new AcceptedRate(Double.POSITIVE_INFINITY, 0);
    private AcceptedRate earlier = accepted;
    private double tooFast;
    private boolean settled;
    private double growthDelay = LEAST_GROWTH_DELAY;
    private double calls;

    /** A rate that the provider accepted, and over how many calls. */
    private record AcceptedRate(double rate, long calls) {}

    /** Calls a second; infinite when there is no pacing. */
    double rate() {
        return rate < UNPACED ? rate : Double.POSITIVE_INFINITY;
    }

    boolean probing() {
        return rate > accepted.rate && rate < UNPACED;
    }

    /** Counts a call that had to wait for the pace. A doubtful rate also ages with time, so a very low one is brief. */
    void heldBack() {
        double weight = settled ? 1 : Math.max(1, 1 / rate);
        calls += weight;
        double progress = calls / growthDelay - 1;
        double slopeOfCubic = 3 * MARGIN * progress * progress / growthDelay;
        rate *= 1 + Math.min(weight * Math.min(slopeOfCubic, MOST_GROWTH_PER_CALL), MOST_GROWTH_PER_SECOND / rate);
    }

    /** @param collidedAt the rate of sending when the sample ended */
    void cut(RateSample sample, double collidedAt) {
        earlier = accepted;
        tooFast = collidedAt;
        revise(sample);
    }

    /**
     * Takes in late news of the sample that caused the last cut. The limit lies between the sample's rate and the rate
     * that ended it. It is settled if those are close or two samples agree. If not, the next try lies between them,
     * and should that fail at once, the lower one was right.
     */
    void revise(RateSample sample) {
        boolean brief = sample.accepted() < LEAST_GROWTH_DELAY;
        boolean tryFailed = brief && earlier.calls >= LEAST_GROWTH_DELAY && earlier.rate < tooFast;
        accepted = tryFailed ? earlier : new AcceptedRate(Math.max(LEAST_RATE, sample.rate()), sample.accepted());
        double doubt = Math.min(tooFast / accepted.rate, MOST_DOUBT);
        settled = doubt < LITTLE_DOUBT || Math.abs(accepted.rate - earlier.rate) < MARGIN * accepted.rate;
        double earned = Math.min(2.0 * accepted.calls, MOST_GROWTH_DELAY + accepted.rate);
        growthDelay = Math.max(LEAST_GROWTH_DELAY, settled ? earned : earned / 4);
        rate = (1 - MARGIN) * accepted.rate * (settled || brief ? 1 : Math.sqrt(doubt));
        calls = 0;
    }
}
