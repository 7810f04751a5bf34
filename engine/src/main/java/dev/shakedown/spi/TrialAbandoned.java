package dev.shakedown.spi;

/**
 * Ends a trial with no result and no blame, so that it runs again when its sweep is resumed. Solvers, checks and
 * environments clean up and let it pass.
 */
public final class TrialAbandoned extends RuntimeException {
    public enum Reason {
        SWEEP_STOPPING,
        BUDGET_SPENT,
        /** The provider has been down, or has refused every call, for too long. */
        PROVIDER_AWAY,
        /** The database did not take what must be stored before the trial goes on. */
        NOT_RECORDED,
        /** This worker's trials have gone to others. */
        LEASE_REVOKED,
        /** The person who sat the task has been idle for too long. */
        PERSON_LEFT
    }

    private final Reason reason;

    public TrialAbandoned(Reason reason, String message) {
        super(message, null, true, false);
        this.reason = reason;
    }

    public Reason reason() {
        return reason;
    }
}
