package dev.shakedown.spi;

/** Whose fault a failure was. Only {@link #MODEL} counts against a score. */
public enum Blame {
    MODEL,
    PROVIDER,
    ENVIRONMENT,
    TASK,
    HARNESS
}
