package dev.shakedown.util;

/**
 * Where two texts first differ, with the passage of each around that place as a JSON string.
 *
 * @param place such as "at line 3, character 7"
 */
public record TextDifference(String place, String expected, String found) {
    private static final int BEFORE = 30;
    private static final int AFTER = 70;

    /** Whether the texts are too long for a reader to compare at a glance. */
    public static boolean needsPlace(String expected, String found) {
        return Math.max(expected.length(), found.length()) > AFTER || expected.contains("\n");
    }

    public static TextDifference of(String expected, String found) {
        return of(expected, found, false);
    }

    public static TextDifference of(String expected, String found, boolean ignoreCase) {
        int at = 0;
        while (expected.regionMatches(ignoreCase, at, found, at, 1)) {
            at++;
        }
        int lineStart = found.lastIndexOf('\n', at - 1) + 1;
        long line = found.chars()
                        .limit(lineStart)
                        .filter(character -> character == '\n')
                        .count()
                + 1;
        int start = Math.max(lineStart, at - BEFORE);
        return new TextDifference(
                "at line " + line + ", character " + (at - lineStart + 1),
                passage(expected, start, at + AFTER),
                passage(found, start, at + AFTER));
    }

    /** A part of a text, with dots where the text goes on. No character is cut in two. */
    public static String passage(String text, int from, int to) {
        int start = whole(text, from);
        int end = whole(text, to);
        return (start > 0 ? "..." : "") + Json.write(text.substring(start, end)) + (end < text.length() ? "..." : "");
    }

    private static int whole(String text, int index) {
        int within = Math.clamp(index, 0, text.length());
        return within > 0 && within < text.length() && Character.isLowSurrogate(text.charAt(within))
                ? within - 1
                : within;
    }
}
