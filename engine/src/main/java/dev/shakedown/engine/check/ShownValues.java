package dev.shakedown.engine.check;

import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.util.Json;
import dev.shakedown.util.TextDifference;
import dev.shakedown.util.Texts;
import org.jspecify.annotations.Nullable;

/** Values as a check shows them. */
final class ShownValues {
    private static final int LONGEST = 600;

    /** Most checks pass and every trial stores them, so they say less. */
    private static final int LONGEST_PASS = 200;

    private static final int LONGEST_SOUGHT = 2_000;
    private static final int SHORTEST_LIKENESS = 4;
    private static final int AROUND = 50;

    private ShownValues() {}

    static String value(@Nullable Object value) {
        return Texts.abridge(Json.write(value), LONGEST);
    }

    static String mismatch(String subject, String reason, String text) {
        return subject + " " + reason + "; it is " + (text.isEmpty() ? "empty" : value(text));
    }

    /**
     * Ends a sentence about a phrase that a text lacks, if one of them is too long to be shown whole: where the text
     * follows the phrase furthest.
     */
    static String nearest(String text, String phrase) {
        if (Math.max(Json.write(text).length(), Json.write(phrase).length()) <= LONGEST) {
            return "";
        }
        int low = 0;
        int high = Math.min(phrase.length(), LONGEST_SOUGHT);
        while (low < high) {
            int middle = (low + high + 1) / 2;
            if (text.contains(phrase.substring(0, middle))) {
                low = middle;
            } else {
                high = middle - 1;
            }
        }
        if (low < Math.min(SHORTEST_LIKENESS, phrase.length())) {
            return "";
        }
        int end = text.indexOf(phrase.substring(0, low)) + low;
        return " (the nearest is " + TextDifference.passage(text, end - AROUND, end + AROUND)
                + (phrase.length() > AROUND
                        ? ", for " + TextDifference.passage(phrase, low - AROUND, low + AROUND)
                        : "")
                + ")";
    }

    static CheckVerdict pass(String seen) {
        return CheckVerdict.pass(Texts.abridge(seen, LONGEST_PASS));
    }

    static CheckVerdict pass(String subject, String text) {
        return pass(subject + " is " + (text.isEmpty() ? "empty" : Json.write(Texts.abridge(text, LONGEST_PASS))));
    }
}
