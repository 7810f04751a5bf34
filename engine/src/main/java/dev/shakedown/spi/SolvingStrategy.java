package dev.shakedown.spi;

/** How a contestant goes about a task, where the solver offers a choice. The names are stored. */
public enum SolvingStrategy {
    /** One call. */
    DIRECT,
    /** Choose files, plan, edit and review, each in a {@link ModelRole} of its own. */
    PLANNED,
    /** Whatever the tools object to goes back to the model. */
    REPAIR
}
