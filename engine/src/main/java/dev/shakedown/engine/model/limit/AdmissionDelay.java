package dev.shakedown.engine.model.limit;

/** What keeps the next call from being sent. */
public enum AdmissionDelay {
    NOTHING,
    /** As many calls are in flight as the limit allows. */
    CONCURRENCY,
    /** Calls are spaced to the rate that the provider was found to accept. */
    PACE,
    /** The provider is refusing everything for now. */
    PAUSE,
    REQUESTS_PER_MINUTE,
    TOKENS_PER_MINUTE
}
