package dev.shakedown.results.failures;

/** Where in a trial its failure arose. */
public enum FailurePhase {
    /** Before the model had answered, and not in a call to it. */
    SETUP,
    /** In a call to the model. */
    MODEL_CALL,
    /** In what the model replied. */
    REPLY,
    /** While a whole reply was being acted on. */
    AFTER_REPLY,
    GRADING
}
