package dev.shakedown.spi;

import org.jspecify.annotations.Nullable;

/**
 * A named check.
 *
 * @param decides whether a trial must pass it; if not, it only gives a score under its name
 * @param definition as the task's file has it, which tells a regrade whether it was edited; null for a built-in one
 */
public record Criterion(
        String name, boolean decides, Check check, @Nullable Object definition) {
    public Criterion(String name, boolean decides, Check check) {
        this(name, decides, check, null);
    }
}
