package dev.shakedown.spi;

/** The job that a model does in a trial. */
public enum ModelRole {
    SOLVER,
    CHOOSER,
    PLANNER,
    REVIEWER,
    JUDGE
}
