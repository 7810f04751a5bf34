package dev.shakedown.results.failures;

/** The kind of a failure, across owners: coarser than its cause, and what a reader asks first. */
public enum FailureCategory {
    /** It gave no answer that could be used, whatever work it did. */
    FORMATTING,
    /** Its work could be read, and was wrong. */
    CAPABILITY,
    /** It ran out of context or of tokens. */
    CONTEXT_LIMIT,
    TURN_LIMIT,
    TIMEOUT,
    REFUSAL,
    UNSAFE_ACTION,
    API,
    /** The environment, the task or the engine. */
    INFRASTRUCTURE
}
