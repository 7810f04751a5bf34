package dev.shakedown.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * A check's answer.
 *
 * @param passed null when the check could not say
 * @param detail the values that it saw, for people
 * @param parts the named results that it sums up, in order
 */
public record CheckVerdict(
        @Nullable Boolean passed,
        @Nullable Double score,
        String detail,
        @Nullable Remark remark,
        Map<String, CheckVerdict> parts) {

    /** What grading must know beyond a pass or a fail. The names are stored, so they are never changed. */
    public enum Remark {
        SKIPPED,
        NOTHING_TO_CHECK,
        UNREADABLE_ANSWER
    }

    public CheckVerdict(@Nullable Boolean passed, @Nullable Double score, String detail, @Nullable Remark remark) {
        this(passed, score, detail, remark, Map.of());
    }

    public CheckVerdict(@Nullable Boolean passed, @Nullable Double score, String detail) {
        this(passed, score, detail, null);
    }

    public static CheckVerdict pass(String detail) {
        return new CheckVerdict(true, null, detail);
    }

    public static CheckVerdict fail(String detail) {
        return new CheckVerdict(false, null, detail);
    }

    /** It fails because the answer holds no value of the form that the check compares. */
    public static CheckVerdict unreadableAnswer(String detail) {
        return new CheckVerdict(false, null, detail, Remark.UNREADABLE_ANSWER);
    }

    public static CheckVerdict unscored(String reason) {
        return new CheckVerdict(null, null, reason);
    }

    /** What the check asks about is out of sight in this trial, so the other checks decide. */
    public static CheckVerdict skip(String reason) {
        return new CheckVerdict(null, null, "skipped: " + reason, Remark.SKIPPED);
    }

    /** The check is about every item of some kind, and there is none. It earns no tick, and fails no trial. */
    public static CheckVerdict nothingToCheck(String seen) {
        return new CheckVerdict(null, null, "skipped: nothing to check; " + seen, Remark.NOTHING_TO_CHECK);
    }

    public CheckVerdict withParts(Map<String, CheckVerdict> named) {
        return new CheckVerdict(passed, score, detail, remark, named);
    }

    public boolean hadNothingToCheck() {
        return remark == Remark.NOTHING_TO_CHECK;
    }

    public boolean wasSkipped() {
        return remark == Remark.SKIPPED || hadNothingToCheck();
    }
}
