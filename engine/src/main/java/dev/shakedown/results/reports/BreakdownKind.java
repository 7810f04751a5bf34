package dev.shakedown.results.reports;

/** What each row of a report's breakdown stands for. */
public enum BreakdownKind {
    MODEL,
    SUITE,
    TAG,
    TASK,
    LEVEL
}
