package dev.shakedown.engine.check;

import java.util.regex.Pattern;

/**
 * RE2/J 1.8 never returns from looking for the other cases of U+1C80 to U+1C88, which are old forms of Cyrillic letters.
 * A range as ordinary as <code>[\x{80}-\x{10FFFF}]</code> holds them.
 */
final class CaseFolding {
    private static final int FIRST = 0x1C80;
    private static final int LAST = 0x1C88;
    private static final String CHARACTER = "(\\\\x\\{0*+\\p{XDigit}{0,6}+}|\\\\?.)";
    private static final Pattern RANGE = Pattern.compile("(?s)" + CHARACTER + "(?:-(?!]\\z)" + CHARACTER + ")?");
    private static final Pattern FLAG = Pattern.compile("\\(\\?[a-zA-Z]*i");

    static final String PROBLEM =
            "where case is ignored, a regular expression may not hold U+1C80 to U+1C88, even within a range;"
                    + " write a class such as \\p{L} or [^\\x00-\\x7F]";

    private CaseFolding() {}

    static boolean isAskedFor(String regex) {
        return FLAG.matcher(regex).find();
    }

    /** @param token a character, an escape or a class in brackets */
    static boolean neverEnds(String token) {
        return RANGE.matcher(token).results().anyMatch(range -> {
            int low = code(range.group(1));
            int high = range.group(2) == null ? low : code(range.group(2));
            return low <= LAST && high >= FIRST;
        });
    }

    private static int code(String written) {
        return written.startsWith("\\x{")
                ? Integer.parseInt("0" + written.substring(3, written.length() - 1), 16)
                : written.codePointBefore(written.length());
    }
}
