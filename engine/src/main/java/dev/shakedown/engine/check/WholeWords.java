package dev.shakedown.engine.check;

import java.lang.Character.UnicodeScript;
import java.text.Normalizer;
import java.util.EnumSet;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;

/** Finds a phrase as whole words, in any script. */
final class WholeWords {
    /** Scripts in which a word may touch the next one, or its particles. */
    private static final Set<UnicodeScript> UNSPACED = EnumSet.of(
            UnicodeScript.HAN,
            UnicodeScript.HIRAGANA,
            UnicodeScript.KATAKANA,
            UnicodeScript.HANGUL,
            UnicodeScript.THAI,
            UnicodeScript.LAO,
            UnicodeScript.KHMER,
            UnicodeScript.MYANMAR,
            UnicodeScript.TIBETAN);

    private static final Pattern SPACES = Pattern.compile("[\\s\\p{Z}]+");

    private static final Pattern DENOMINATOR_LEAD = Pattern.compile("(?<![\\w.:])\\d+/$");

    private static final Pattern DASHES = Pattern.compile("[\u2010-\u2013\u2212]");
    private static final Pattern INVISIBLE = Pattern.compile("[\\u00AD\\u200B\\u2060\\uFEFF]");
    private static final Pattern TIME = Pattern.compile("(?<![\\w.:])\\d\\d?(?::[0-5]\\d){1,2}(?!\\d)");
    private static final Pattern BEFORE_UNIT =
            Pattern.compile("(?<![\\w-])(\\d{1,20})(?=[A-Za-z]{1,3}\\b|[%°])(?!st|nd|rd|th)");
    private static final String BRACKETS = "()[]{}<>";

    private WholeWords() {}

    static boolean contains(String text, String phrase, boolean ignoreCase) {
        return find(text, phrase, ignoreCase, false);
    }

    /** Whether the text holds the phrase other than to deny it. */
    static boolean asserts(String text, String phrase, boolean ignoreCase) {
        return find(text, phrase, ignoreCase, true);
    }

    /** Whether a reply asserts the phrase, as it is written or as its markup shows it. */
    static boolean answers(String reply, String phrase, boolean ignoreCase) {
        return asserts(reply, phrase, ignoreCase)
                || asserts(
                        spaceUnits(ReplyMarkup.remove(reply)), spaceUnits(ReplyMarkup.removeLatex(phrase)), ignoreCase);
    }

    private static String spaceUnits(String text) {
        return BEFORE_UNIT.matcher(text).replaceAll("$1 ");
    }

    private static boolean find(String text, String phrase, boolean ignoreCase, boolean asserted) {
        String all = plain(normalize(text, ignoreCase));
        String wanted = plain(normalize(phrase, ignoreCase));
        if (wanted.isEmpty()) {
            return false;
        }
        for (int start = all.indexOf(wanted); start >= 0; start = all.indexOf(wanted, start + 1)) {
            int end = start + wanted.length();
            if (begins(all, start)
                    && ends(all, end)
                    && !isPartOfMore(all, start, end)
                    && !(asserted && PlainDenial.covers(all, start, end))) {
                return true;
            }
        }
        return false;
    }

    /** One spelling for texts that look the same. */
    static String normalize(String text, boolean ignoreCase) {
        String composed = Normalizer.normalize(text, Normalizer.Form.NFC);
        // Upper case first, so that a sharp s meets "ss". The rest undoes final sigma and the dotted capital I.
        return ignoreCase
                ? composed.toUpperCase(Locale.ROOT)
                        .toLowerCase(Locale.ROOT)
                        .replace('ς', 'σ')
                        .replace("i\u0307", "i")
                : composed;
    }

    /** Undoes what word processors and spreadsheets do to spaces, quotes and dashes. */
    static String plain(String text) {
        return SPACES.matcher(normalizePunctuation(text)).replaceAll(" ").strip();
    }

    /** Gives quotes and dashes as a keyboard has them, and drops what cannot be seen. */
    static String normalizePunctuation(String text) {
        return DASHES.matcher(INVISIBLE.matcher(text).replaceAll(""))
                .replaceAll("-")
                .replace('‘', '\'')
                .replace('’', '\'')
                .replace('“', '"')
                .replace('”', '"');
    }

    private static boolean begins(String text, int start) {
        int first = text.codePointAt(start);
        int previous = before(text, start);
        int earlier = before(text, start - 1);
        if (Character.isDigit(first)) {
            boolean signed = previous == '-' && !isWordPart(earlier) && earlier != '-';
            boolean fraction = previous == '.' && earlier == ' ';
            if (signed || fraction || continuesNumber(previous, earlier)) {
                return false;
            }
        } else if ((first == '-' || first == '.') && Character.isDigit(at(text, start + 1))) {
            return !isWordPart(previous);
        }
        return !joins(first, previous, earlier);
    }

    private static boolean ends(String text, int end) {
        int last = text.codePointBefore(end);
        int next = at(text, end);
        int later = at(text, end + 1);
        boolean midNumber = Character.isDigit(last) && continuesNumber(next, later);
        return !midNumber && !joins(last, next, later);
    }

    /**
     * Part of a name with hyphens, of a fraction, a time or a row of brackets, or the C of C++. An address before its
     * prefix length is whole, and so is the 4 of "4-node".
     */
    private static boolean isPartOfMore(String text, int start, int end) {
        String found = text.substring(start, end);
        boolean digits = found.chars().allMatch(Character::isDigit);
        if (hyphenates(text.codePointAt(start), before(text, start), before(text, start - 1))
                || (hyphenates(text.codePointBefore(end), at(text, end), at(text, end + 1))
                        && !(digits && Character.isLetter(at(text, end + 1))))) {
            return true;
        }
        if (found.chars().allMatch(sign -> sign == ' ' || BRACKETS.indexOf(sign) >= 0)) {
            return (before(text, start) == ' ' && BRACKETS.indexOf(before(text, start - 1)) >= 0)
                    || (at(text, end) == ' ' && BRACKETS.indexOf(at(text, end + 1)) >= 0);
        }
        if (digits) {
            boolean numerator = at(text, end) == '/' && Character.isDigit(at(text, end + 1));
            return numerator
                    || isInTime(text, start, end)
                    || DENOMINATOR_LEAD
                            .matcher(text)
                            .region(Math.max(0, start - 20), start)
                            .useTransparentBounds(true)
                            .find();
        }
        return Character.isLetter(text.codePointBefore(end))
                && (text.startsWith("++", end) || (text.startsWith("#", end) && !isWordPart(at(text, end + 1))));
    }

    private static boolean hyphenates(int edge, int neighbour, int beyond) {
        return neighbour == '-' && isWordPart(edge) && isWordPart(beyond);
    }

    private static boolean isInTime(String text, int start, int end) {
        return TIME.matcher(text)
                .region(Math.max(0, start - 6), Math.min(text.length(), end + 6))
                .useTransparentBounds(true)
                .results()
                .anyMatch(time -> time.start() <= start && end <= time.end());
    }

    private static boolean continuesNumber(int neighbour, int beyond) {
        return (neighbour == '.' || neighbour == ',') && Character.isDigit(beyond);
    }

    /** An underscore joins two words, but around one it is Markdown's emphasis. */
    private static boolean joins(int edge, int neighbour, int beyond) {
        return isWordPart(edge) && isWordPart(neighbour == '_' ? beyond : neighbour);
    }

    private static boolean isWordPart(int character) {
        int type = Character.getType(character);
        boolean mark = type == Character.NON_SPACING_MARK || type == Character.COMBINING_SPACING_MARK;
        boolean emojiSelector = character == 0xFE0F;
        return (Character.isLetterOrDigit(character) || (mark && !emojiSelector))
                && (character < 128 || Character.isDigit(character) || !isUnspaced(character));
    }

    private static boolean isUnspaced(int character) {
        // Unicode files the Japanese long-vowel mark under no script.
        return character == 'ー' || UNSPACED.contains(UnicodeScript.of(character));
    }

    private static int before(String text, int index) {
        return index > 0 ? text.codePointBefore(index) : ' ';
    }

    private static int at(String text, int index) {
        return index < text.length() ? text.codePointAt(index) : ' ';
    }
}
