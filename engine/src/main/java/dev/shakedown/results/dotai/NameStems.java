package dev.shakedown.results.dotai;

import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;

/** Splits names into stems, so that a test on "Capabilities" meets the tool {@code capability}. */
final class NameStems {
    private static final Pattern BOUNDARY = Pattern.compile("[^\\p{L}\\p{N}]+|(?<=\\p{Ll})(?=\\p{Lu})");
    private static final Pattern ENDING = Pattern.compile("(?<=...)(?:ations?|ates?|ions?|ing|ed|es?|ies|y|s)$");

    private NameStems() {}

    static List<String> of(String text) {
        return BOUNDARY.splitAsStream(text)
                .filter(word -> !word.isEmpty())
                .map(word -> ENDING.matcher(word.toLowerCase(Locale.ROOT)).replaceFirst(""))
                .toList();
    }
}
