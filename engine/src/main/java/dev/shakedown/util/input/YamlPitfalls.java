package dev.shakedown.util.input;

import java.util.Optional;
import java.util.regex.Pattern;
import org.snakeyaml.engine.v2.common.ScalarStyle;
import org.snakeyaml.engine.v2.exceptions.Mark;
import org.snakeyaml.engine.v2.nodes.ScalarNode;

/** Looks at a YAML file as it was typed, for where YAML reads something other than what its writer meant. */
final class YamlPitfalls {
    static final String NO_BREAK = "this line has a no-break space, as text from a web page does; type a plain one";

    /** Enough of the text to tell what starts there. */
    private static final int LOOKAHEAD = 200;

    private static final Pattern HASH_WORD = Pattern.compile("[ \\t]+#\\p{L}");
    private static final Pattern HASH_NUMBER = Pattern.compile("[ \\t]+#\\d");
    private static final Pattern CURLY_QUOTED = Pattern.compile("[“„][^“”]*[”“]|‘[^‘’]*’");
    private static final Pattern ODD_ESCAPE = Pattern.compile("[\\x07\\x08\\x0B\\x0C]");
    private static final Pattern NO_BREAK_LAYOUT = Pattern.compile("[ \\t]*+(- *+)?([\\w.-]++:)?\\u00A0");
    private static final Pattern TIGHT_COLON = Pattern.compile(" *+(- ++)?\\w++:[^\\s/]");
    private static final String BACKSLASH =
            "within double quotes a backslash starts an escape; use single quotes, as in '\\bword\\b'";

    /** As code points, which is how the parser counts. */
    private final int[] text;

    YamlPitfalls(String text) {
        this.text = text.codePoints().toArray();
    }

    /** Why a value that is valid YAML is probably not what was meant. */
    Optional<String> likelyMistake(ScalarNode scalar) {
        String value = scalar.getValue();
        String start = from(scalar.getStartMark());
        if (start.startsWith("!") && !start.startsWith("!!")) {
            return Optional.of("starts with !, which YAML drops as a tag; put quotes around it");
        }
        if (scalar.getScalarStyle() == ScalarStyle.DOUBLE_QUOTED
                && ODD_ESCAPE.matcher(value).find()) {
            return Optional.of("holds a control character: " + BACKSLASH);
        }
        if (!scalar.isPlain() || value.isEmpty()) {
            return Optional.empty();
        }
        if (CURLY_QUOTED.matcher(value).matches()) {
            return Optional.of(
                    "is in curly quotes, which YAML keeps; use straight ones, in their place or around them");
        }
        String rest = from(scalar.getEndMark());
        // 'qwen3 #old' and '4000 #8000' are comments, but 'issue #12' and 'post to #ops' are text.
        boolean cut = (HASH_NUMBER.matcher(rest).lookingAt() && !Character.isDigit(value.charAt(0)))
                || (HASH_WORD.matcher(rest).lookingAt() && value.contains(" "));
        return cut
                ? Optional.of("ends at the #, which starts a comment; put quotes around it, or a space after the #")
                : Optional.empty();
    }

    /** Whether a key within braces has no colon, as what follows the comma in <code>{input: 0,10}</code>. */
    boolean lacksColon(ScalarNode key) {
        return !from(key.getEndMark()).stripLeading().startsWith(":");
    }

    /** The likeliest cause of a syntax error. The parser often notices one only on the next line. */
    static String cause(String text, String problem, Optional<Mark> mark) {
        int number = mark.map(Mark::getLine).orElse(0);
        String line = line(text, number);
        String above = number == 0 ? "" : line(text, number - 1);
        if (problem.contains("(TAB)")) {
            return "indent with spaces, not tabs";
        } else if (PastedFences.startsWithOne(line)) {
            return PastedFences.ADVICE;
        } else if (problem.contains("end of stream") || problem.contains("<stream end>")) {
            return "it ends before a bracket or a quote is closed";
        } else if (problem.contains("escape")) {
            return BACKSLASH;
        } else if (NO_BREAK_LAYOUT.matcher(line).lookingAt()) {
            return NO_BREAK;
        } else if (NO_BREAK_LAYOUT.matcher(above).lookingAt()) {
            return NO_BREAK.replace("this line", "the line above");
        } else if (TIGHT_COLON.matcher(line).lookingAt()
                || TIGHT_COLON.matcher(above).lookingAt()) {
            return "a key's colon needs a space after it, here or on the line above";
        }
        return problem + "; check the indentation, and put quotes around a text that holds ': ' or starts with a sign";
    }

    private String from(Optional<Mark> mark) {
        int start = Math.min(text.length, mark.map(Mark::getIndex).orElse(text.length));
        return new String(text, start, Math.min(LOOKAHEAD, text.length - start));
    }

    private static String line(String text, int number) {
        return text.lines().skip(number).findFirst().orElse("");
    }
}
