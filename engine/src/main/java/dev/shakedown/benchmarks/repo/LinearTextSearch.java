package dev.shakedown.benchmarks.repo;

/** Knuth, Morris and Pratt's search. On repetitive text, {@link String#indexOf} costs the product of the two lengths. */
final class LinearTextSearch {
    /** Up to here the product is small, and the JDK is much the faster. */
    private static final int SHORT = 32;

    private LinearTextSearch() {}

    /** Where the part first occurs in the text, or -1. */
    static int first(String part, String text) {
        if (part.length() <= SHORT) {
            return text.indexOf(part);
        }
        int[] borders = new int[part.length()];
        for (int at = 1; at < part.length(); at++) {
            borders[at] = extend(part, borders, borders[at - 1], part.charAt(at));
        }
        int matched = 0;
        for (int at = 0; at < text.length(); at++) {
            matched = extend(part, borders, matched, text.charAt(at));
            if (matched == part.length()) {
                return at + 1 - matched;
            }
        }
        return -1;
    }

    /** How much of the part is matched after one more character. */
    private static int extend(String part, int[] borders, int matched, char next) {
        int length = matched;
        while (length > 0 && part.charAt(length) != next) {
            length = borders[length - 1];
        }
        return part.charAt(length) == next ? length + 1 : 0;
    }
}
