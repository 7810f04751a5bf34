package dev.shakedown.engine.check;

import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import org.jspecify.annotations.Nullable;

/** Values as a check shows them. */
final class ShownValues {
    private static final int LONGEST = 600;

    /** Most checks pass and every trial stores them, so they say less. */
    private static final int LONGEST_PASS = 200;

    private ShownValues() {}

    static String value(@Nullable Object value) {
        return Texts.abridge(Json.write(value), LONGEST);
    }

    static String mismatch(String subject, String reason, String text) {
        return subject + " " + reason + "; it is " + (text.isEmpty() ? "empty" : value(text));
    }

    static CheckVerdict pass(String seen) {
        return CheckVerdict.pass(Texts.abridge(seen, LONGEST_PASS));
    }

    static CheckVerdict pass(String subject, String text) {
        return pass(subject + " is " + (text.isEmpty() ? "empty" : Json.write(Texts.abridge(text, LONGEST_PASS))));
    }
}
