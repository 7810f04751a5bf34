package dev.shakedown.engine.model.limit;

/** Declared limits that several processes keep together. */
@FunctionalInterface
public interface SharedLimit {
    /** Waits until the limits have room for one more call. */
    CallPermit acquire(long estimatedTokens) throws InterruptedException;

    @FunctionalInterface
    interface Source {
        /** @param modelKey the same in every process that calls the same model, and free of secrets */
        SharedLimit of(String modelKey, DeclaredLimits limits);
    }
}
