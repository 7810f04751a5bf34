package dev.shakedown.spi;

import java.util.Optional;

/** One question about the answer or the state. The model never sees it. One instance serves many trials at once. */
@FunctionalInterface
public interface Check {
    /** @throws TrialFault when the check itself is broken, or what it needs is gone */
    CheckVerdict check(Evidence evidence) throws InterruptedException;

    /** Whether it reads the open environment or asks a model, and so cannot run again on stored evidence. */
    default boolean live() {
        return false;
    }

    /** Whether its verdict may have {@link CheckVerdict#parts}. */
    default boolean hasParts() {
        return false;
    }

    /**
     * Present if it calls {@link MachineSession#runCheck}: the name of the instance, which may hold placeholders, or ""
     * for the session's own.
     */
    default Optional<String> checkedInstance() {
        return Optional.empty();
    }

    /** Whether it runs before the session is observed, and so before the restart. Its evidence has no observation. */
    default boolean beforeRestart() {
        return false;
    }

    /** Whether it looks at the model's final words, and at nothing that the model did. */
    default boolean readsOnlyAnswer() {
        return false;
    }

    /** Whether it asks the sweep's judge. */
    default boolean judged() {
        return false;
    }

    /** How often it asks the sweep's judge, if there is one and its replies are clear. Unless it is {@link #judged}, it can do without. */
    default int judgeCalls() {
        return judged() ? 1 : 0;
    }
}
