package dev.shakedown.engine.check;

import java.text.Normalizer;
import java.util.List;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Turns LaTeX and Markdown into the text that a reader sees. Lines stay lines. */
final class ReplyMarkup {
    private record Rewrite(Pattern pattern, String replacement) {
        Rewrite(String regex, String replacement) {
            this(Pattern.compile(regex), replacement);
        }
    }

    private static final String STYLE = "\\\\(?:text(?:bf|it|rm|tt)?|math(?:rm|bf|it|tt)|mbox|boxed|fbox|boldsymbol)";

    private static final List<Rewrite> LATEX = List.of(
            new Rewrite("(?<=\\d)(?:\\{,}|,\\\\! ?|\\\\[,;: ] ?)(?=\\d{3}(?!\\d))", ","),
            new Rewrite("\\^\\{?\\\\circ}?", "°"),
            new Rewrite("\\^\\{([-+]?\\w{1,9})}", "^$1"),
            // Twice, for a style within a style.
            new Rewrite(STYLE + " ?\\{([^{}]{0,500})}", "$1"),
            new Rewrite(STYLE + " ?\\{([^{}]{0,500})}", "$1"),
            new Rewrite("(?<=\\d)(?=\\\\[dt]?frac)", " "),
            new Rewrite(
                    "\\\\[dt]?frac ?(?:\\{ ?([^{}]{1,80}?) ?}|(\\d)) ?(?:\\{ ?([^{}]{1,80}?) ?}|(\\d))", "$1$2/$3$4"),
            new Rewrite(STYLE + " ?\\{([^{}]{0,500})}", "$1"),
            new Rewrite("\\\\(?:times|cdot)(?![a-z])", "×"),
            new Rewrite("\\\\approx(?![a-z])", "≈"),
            new Rewrite("\\\\pi(?![a-z])", "π"),
            new Rewrite("\\\\sqrt ?\\{?", "√"),
            new Rewrite("\\\\(?:[()\\[\\]!]|(?:left|right|displaystyle)(?![a-z]))", ""),
            new Rewrite("\\\\(?:[,;: ]|q?quad)", " "),
            new Rewrite("\\\\([$%&#_])", "$1"));

    private static final Pattern EMPHASIS = Pattern.compile(
            "`+|\\*{2,}+|(?<![\\w*])\\*(?=\\S)|(?<=\\S)\\*(?![\\w*])|(?<![\\p{L}\\d_])_++|(?<!_)_++(?![\\p{L}\\d])"
                    + "|</?(?:b|i|em|strong|code)>");
    private static final Pattern SUPERSCRIPT = Pattern.compile("[⁻⁰¹²³⁴-⁹]+");
    private static final Pattern FRACTION = Pattern.compile("(?<=\\d)(?=[¼-¾⅐-⅞])");
    private static final Pattern THIN_SEPARATOR = Pattern.compile("(?<=\\d)[\u00A0\u2009\u202F'’](?=\\d{3}(?!\\d))");

    private ReplyMarkup() {}

    static String remove(String text) {
        return EMPHASIS.matcher(removeLatex(text)).replaceAll("");
    }

    static String removeLatex(String text) {
        String seen = text;
        if (!text.chars().allMatch(character -> character < 128)) {
            seen = THIN_SEPARATOR.matcher(seen).replaceAll(",");
            seen = FRACTION.matcher(seen).replaceAll(" ");
            seen = SUPERSCRIPT.matcher(seen).replaceAll(power -> "^" + Matcher.quoteReplacement(power.group()));
            seen = WholeWords.normalizePunctuation(Normalizer.normalize(seen, Normalizer.Form.NFKC))
                    .replace('⁄', '/');
        }
        if (seen.contains("\\") || seen.contains("{")) {
            for (Rewrite rewrite : LATEX) {
                seen = rewrite.pattern().matcher(seen).replaceAll(rewrite.replacement());
            }
        }
        return seen;
    }
}
