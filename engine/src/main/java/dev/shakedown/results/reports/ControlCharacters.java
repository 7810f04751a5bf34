package dev.shakedown.results.reports;

import java.util.HexFormat;
import java.util.function.IntFunction;

/** Replaces characters that act rather than show. Every answer of an export passes here, so it uses no regular expression. */
final class ControlCharacters {
    private ControlCharacters() {}

    /**
     * @param replacement is given each control character other than a line feed or a tab, each lone surrogate, each of
     *     Unicode's line separators, and each character that turns the direction of text
     */
    static String replace(String text, IntFunction<String> replacement) {
        StringBuilder result = new StringBuilder();
        int copied = 0;
        for (int at = 0; at < text.length(); at++) {
            char character = text.charAt(at);
            if (character >= ' ' && character <= '~') {
                continue;
            }
            if (Character.isSupplementaryCodePoint(text.codePointAt(at))) {
                at++;
            } else if (acts(character)) {
                result.append(text, copied, at).append(replacement.apply(character));
                copied = at + 1;
            }
        }
        return copied == 0 ? text : result.append(text, copied, text.length()).toString();
    }

    /** As JSON spells it. */
    static String escape(int character) {
        return "\\u" + HexFormat.of().toHexDigits((char) character);
    }

    private static boolean acts(char character) {
        return (Character.isISOControl(character) && character != '\n' && character != '\t')
                || Character.isSurrogate(character)
                || (character >= 0x2028 && character <= 0x202E)
                || (character >= 0x2066 && character <= 0x2069);
    }
}
