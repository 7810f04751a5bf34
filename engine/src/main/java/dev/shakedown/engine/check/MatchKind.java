package dev.shakedown.engine.check;

import dev.shakedown.util.TextDifference;
import java.util.Optional;

/** How a text is compared with an expected one, in question files and in tasks alike. */
enum MatchKind {
    /** As whole words; by default in any letter case. */
    CONTAINS("contain"),
    /** The whole text, without the white space at its ends. */
    EQUALS("equal"),
    REGEX("match");

    private final String verb;

    MatchKind(String verb) {
        this.verb = verb;
    }

    /** Why the text cannot be expected in this way, if it cannot. */
    Optional<String> problem(String expected) {
        return this == REGEX ? Regexes.problem(expected) : Optional.empty();
    }

    Optional<String> mismatch(String text, String expected, boolean ignoreCase) {
        boolean matches = switch (this) {
            case CONTAINS -> WholeWords.contains(text, expected, ignoreCase);
            case EQUALS ->
                WholeWords.normalize(tidy(text), ignoreCase).equals(WholeWords.normalize(tidy(expected), ignoreCase));
            case REGEX -> Regexes.find(expected, tidy(text), ignoreCase);
        };
        return matches ? Optional.empty() : Optional.of(reason(tidy(text), expected, ignoreCase));
    }

    private String reason(String text, String expected, boolean ignoreCase) {
        if (this == EQUALS && TextDifference.needsPlace(tidy(expected), text)) {
            TextDifference difference = TextDifference.of(tidy(expected), text, ignoreCase);
            return "differs " + difference.place() + ": expected " + difference.expected() + ", but found "
                    + difference.found();
        }
        return "does not " + verb + " " + ShownValues.value(expected)
                + (this == CONTAINS ? ShownValues.nearest(text, expected) : "");
    }

    private static String tidy(String text) {
        return text.replace("\r\n", "\n").strip();
    }
}
