package dev.shakedown.spi;

/** How a trial ended. */
public enum TrialStatus {
    PASSED,
    FAILED,
    ERROR,
    SKIPPED
}
