package dev.shakedown.spi;

import org.jspecify.annotations.Nullable;

/**
 * A check's answer.
 *
 * @param passed null when the check could not say
 * @param detail the values that it saw
 */
public record CheckVerdict(
        @Nullable Boolean passed, @Nullable Double score, String detail) {
    public static final CheckVerdict PASS = new CheckVerdict(true, null, "");

    private static final String SKIPPED = "skipped: ";
    private static final String NOTHING_TO_CHECK = SKIPPED + "nothing to check; ";

    public static CheckVerdict pass(String detail) {
        return new CheckVerdict(true, null, detail);
    }

    public static CheckVerdict fail(String detail) {
        return new CheckVerdict(false, null, detail);
    }

    public static CheckVerdict unscored(String reason) {
        return new CheckVerdict(null, null, reason);
    }

    /** What the check asks about is out of sight in this trial, so the other checks decide. */
    public static CheckVerdict skip(String reason) {
        return unscored(SKIPPED + reason);
    }

    /** The check is about every item of some kind, and there is none. It earns no tick, and fails no trial. */
    public static CheckVerdict nothingToCheck(String seen) {
        return unscored(NOTHING_TO_CHECK + seen);
    }

    public boolean hadNothingToCheck() {
        return passed == null && detail.startsWith(NOTHING_TO_CHECK);
    }

    public boolean wasSkipped() {
        return passed == null && detail.startsWith(SKIPPED);
    }
}
