package dev.shakedown.engine.check;

/**
 * How a text falls short of a matcher.
 *
 * @param reason follows the text's name in a sentence
 * @param unreadable whether its only fault is that it holds no value of the form that is compared
 */
record TextMismatch(String reason, boolean unreadable) {
    static TextMismatch wrong(String reason) {
        return new TextMismatch(reason, false);
    }

    TextMismatch and(TextMismatch other) {
        return wrong(reason + " and " + other.reason);
    }
}
