package dev.shakedown.core;

import org.jspecify.annotations.Nullable;

/**
 * A check's answer.
 *
 * @param passed null when the check could not say
 * @param detail the values that it saw
 */
public record Verdict(@Nullable Boolean passed, @Nullable Double score, String detail) {
    public static final Verdict PASS = new Verdict(true, null, "");

    private static final String SKIPPED = "skipped: ";
    private static final String NOTHING_TO_CHECK = SKIPPED + "nothing to check; ";

    public static Verdict pass(String detail) {
        return new Verdict(true, null, detail);
    }

    public static Verdict fail(String detail) {
        return new Verdict(false, null, detail);
    }

    public static Verdict unscored(String reason) {
        return new Verdict(null, null, reason);
    }

    /** What the check asks about is out of sight in this trial, so the other checks decide. */
    public static Verdict skip(String reason) {
        return unscored(SKIPPED + reason);
    }

    /** The check is about every item of some kind, and there is none. It earns no tick, and fails no trial. */
    public static Verdict nothingToCheck(String seen) {
        return unscored(NOTHING_TO_CHECK + seen);
    }

    public boolean hadNothingToCheck() {
        return passed == null && detail.startsWith(NOTHING_TO_CHECK);
    }

    public boolean wasSkipped() {
        return passed == null && detail.startsWith(SKIPPED);
    }
}
