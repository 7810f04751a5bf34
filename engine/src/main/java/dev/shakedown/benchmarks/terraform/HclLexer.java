package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Splits HCL into the tokens that give it its structure. A string or a heredoc is one token, whatever its templates
 * hold, and comments are dropped.
 */
final class HclLexer {
    private static final int DEEPEST = 100;
    private static final Pattern HEREDOC = Pattern.compile("<<-?([^\\s\"#/<{}()\\[\\]]++)\\r?\\n");

    enum Kind {
        WORD,
        STRING,
        NEWLINE,
        OPEN,
        CLOSE,
        OTHER,
        END
    }

    record Token(Kind kind, int start, int end) {}

    private final String text;
    private int position;
    private int depth;

    HclLexer(String text) {
        this.text = text;
        this.position = text.startsWith("\uFEFF") ? 1 : 0;
    }

    /** @throws TrialFault if the nesting goes beyond all reason */
    static void checkDepth(int depth) {
        if (depth > DEEPEST) {
            throw new TrialFault(FailureCause.RESOURCE_LIMIT, "the code is nested more than " + DEEPEST + " deep");
        }
    }

    Token next() {
        skipBlanks();
        int start = position;
        Kind kind = position >= text.length() ? Kind.END : scan();
        position = Math.min(position, text.length());
        return new Token(kind, start, position);
    }

    private Kind scan() {
        char first = text.charAt(position);
        if (first == '<') {
            Matcher heredoc = HEREDOC.matcher(text).region(position, text.length());
            if (heredoc.lookingAt()) {
                position = heredoc.end();
                skipHeredoc(heredoc.group(1));
                return Kind.OTHER;
            }
        }
        position++;
        if (isWord(first)) {
            while (position < text.length() && isWord(text.charAt(position))) {
                position++;
            }
            return Kind.WORD;
        }
        return switch (first) {
            case '"' -> skipString();
            case '\n' -> Kind.NEWLINE;
            case '{', '[', '(' -> Kind.OPEN;
            case '}', ']', ')' -> Kind.CLOSE;
            default -> Kind.OTHER;
        };
    }

    private void skipBlanks() {
        while (position < text.length()) {
            if (at(" ") || at("\t") || at("\r")) {
                position++;
            } else if (at("#") || at("//")) {
                position = lineEnd();
            } else if (at("/*")) {
                int end = text.indexOf("*/", position + 2);
                position = end < 0 ? text.length() : end + 2;
            } else {
                return;
            }
        }
    }

    private Kind skipString() {
        while (position < text.length() && !at("\n")) {
            if (at("\"")) {
                position++;
                break;
            } else if (at("\\")) {
                position += 2;
            } else {
                skipTemplatePart();
            }
        }
        return Kind.STRING;
    }

    private void skipHeredoc(String marker) {
        while (position < text.length()) {
            if (trim(text.substring(position, lineEnd())).equals(marker)) {
                position = lineEnd();
                return;
            }
            while (position < text.length() && !at("\n")) {
                skipTemplatePart();
            }
            position++;
        }
    }

    private void skipTemplatePart() {
        if (at("$${") || at("%%{")) {
            position += 3;
        } else if (at("${") || at("%{")) {
            position += 2;
            checkDepth(++depth);
            for (int open = 1; open > 0 && position < text.length(); ) {
                Token token = next();
                if (token.kind() == Kind.OPEN && text.charAt(token.start()) == '{') {
                    open++;
                } else if (token.kind() == Kind.CLOSE && text.charAt(token.start()) == '}') {
                    open--;
                }
            }
            depth--;
        } else {
            position++;
        }
    }

    private boolean at(String expected) {
        return text.startsWith(expected, position);
    }

    private int lineEnd() {
        int end = text.indexOf('\n', position);
        return end < 0 ? text.length() : end;
    }

    private static boolean isWord(char character) {
        return Character.isLetterOrDigit(character) || character == '_' || character == '-' || character > 127;
    }

    /** As Go trims, which is not as Java does. */
    private static String trim(String line) {
        int start = 0;
        int end = line.length();
        while (start < end && isSpace(line.charAt(start))) {
            start++;
        }
        while (end > start && isSpace(line.charAt(end - 1))) {
            end--;
        }
        return line.substring(start, end);
    }

    private static boolean isSpace(char character) {
        return Character.isSpaceChar(character) || (character >= '\t' && character <= '\r') || character == 0x85;
    }
}
