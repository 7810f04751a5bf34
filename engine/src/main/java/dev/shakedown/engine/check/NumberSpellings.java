package dev.shakedown.engine.check;

import java.util.List;
import java.util.function.Function;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Rewrites the other ways in which replies spell a number, where they have only one reading, as plain digits. */
final class NumberSpellings {
    private record Spelling(Pattern pattern, Function<MatchResult, String> plain) {
        Spelling(String regex, Function<MatchResult, String> plain) {
            this(Pattern.compile(regex), plain);
        }
    }

    /** Not within a longer number, a pair such as (3,5) or a list. */
    private static final String START = "(?=\\d)(?<![\\w.,(\\[])";

    private static final String END = "(?!\\d|[.,]\\d)";

    private static final List<Spelling> SPELLINGS = List.of(
            // 3,5 and 1.234,50
            new Spelling(
                    START + "(\\d{1,3}(?:[.\\h]\\d{3}){1,6}|\\d{1,20})(?:,|\\{,})(\\d\\d?)" + END,
                    found -> digits(found.group(1)) + "." + found.group(2)),
            // 1.500.000, 15,00,000 and 1'500. Four groups with points may be an address.
            new Spelling(
                    START + "(?:[1-9]\\d{0,2}(?:(?:\\.\\d{3}){2}|(?:,\\d\\d){1,6},\\d{3})" + END
                            + "|\\d{1,3}(?:'\\d{3}){1,6}(?!\\d))",
                    found -> digits(found.group())),
            // Without a currency, a capital may be a unit.
            new Spelling(
                    "(?=\\d)(?:(?<=\\p{Sc})([\\d.]{1,20})(K|M|B|bn)|(?<![\\w.-])([\\d.]{1,20})k)\\b",
                    found -> found.group(1) == null
                            ? found.group(3) + " thousand"
                            : found.group(1) + scale(found.group(2))),
            new Spelling("(?i)(?=[mn])(?:\\bnegative|(?<=^|is |: )minus) (?=\\d)", found -> "-"));

    private NumberSpellings() {}

    static String plain(String reply) {
        String text = reply;
        for (Spelling spelling : SPELLINGS) {
            text = spelling.pattern().matcher(text).replaceAll(spelling.plain());
        }
        return text;
    }

    private static String digits(String text) {
        return text.replaceAll("\\D", "");
    }

    private static String scale(String suffix) {
        return switch (suffix) {
            case "K" -> " thousand";
            case "M" -> " million";
            default -> " billion";
        };
    }
}
