package dev.shakedown.spi;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;
import org.jspecify.annotations.Nullable;

/**
 * What a task holds for its validation alone. No trial of a sweep reads it, and no hash covers it.
 *
 * @param right correct solutions beside the reference
 * @param caughtBy for a wrong solution's name, the checks that must fail on it
 */
public record ValidationPlan(List<Solution> right, Map<String, List<String>> caughtBy, List<HarmlessMark> harmless) {
    public static final ValidationPlan NONE = new ValidationPlan(List.of(), Map.of(), List.of());

    /** A way to spoil a solution. */
    public enum MutationKind {
        DROP_LINE,
        NUMBER,
        BYSTANDER,
        NAME,
        DROP_BLOCK,
        COMMENT,
        DROP_CALL,
        DROP_FILE;

        /** As task files and reports spell it. */
        public String label() {
            return name().toLowerCase(Locale.ROOT).replace('_', '-');
        }
    }

    /**
     * Mutants that may pass.
     *
     * @param line the first line that they spoil; null for any
     */
    public record HarmlessMark(@Nullable String line, Predicate<String> file, Set<MutationKind> kinds, String reason) {}
}
