package dev.shakedown.engine.check;

import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads which side a reply takes. Yes is the same as true, and no as false. */
final class YesOrNo {
    private static final Map<String, Boolean> MEANINGS = Map.of("yes", true, "true", true, "no", false, "false", false);
    private static final String ANY = "(?:yes|no|true|false)";

    /** Not the "no" of "no errors", nor either half of "yes or no". */
    private static final Pattern WORD = Pattern.compile("(?i)(?<![\\w-])(?=" + ANY + ")(?<!" + ANY + "(?: or | and |/))"
            + "(?:yes|true|false(?! (?:positive|negative|alarm))|no(?! (?!it\\b|because|the\\b|i\\b|that\\b|they\\b)\\w))"
            + "(?!\\w|-\\w|(?: or | and |/)" + ANY + "\\b)");

    private static final Pattern OPENING = Pattern.compile("(?i)\\W{0,8}(" + ANY + ")[\"')]?(?: ?[.,!:;\\n—]| -|\\z)");

    private static final Pattern OTHER_YES = Pattern.compile("(?i)\\b(?:yep|yeah|yup)\\b|\\Acorrect(?=[.!]?\\z)");
    private static final Pattern OTHER_NO = Pattern.compile("(?i)\\bnope\\b|\\Aincorrect(?=[.!]?\\z)");

    private YesOrNo() {}

    static Optional<Boolean> meaning(String word) {
        return Optional.ofNullable(MEANINGS.get(word.toLowerCase(Locale.ROOT)));
    }

    static Optional<Boolean> finalValue(FinalAnswer answer) {
        return answer.finalValue(marked -> sides(seen(marked)).stream().findFirst(), YesOrNo::inReply);
    }

    /** A last line that is only the word decides; then an opening word; then the last one. */
    private static Optional<Boolean> inReply(String reply) {
        String text = seen(reply);
        Matcher opening = OPENING.matcher(text);
        return meaning(text.substring(text.lastIndexOf('\n') + 1).replaceAll("\\W", ""))
                .or(() -> opening.lookingAt() ? meaning(opening.group(1)) : Optional.empty())
                .or(() -> sides(text).reversed().stream().findFirst());
    }

    private static String seen(String text) {
        return OTHER_NO.matcher(OTHER_YES.matcher(ReplyMarkup.remove(text)).replaceAll("yes"))
                .replaceAll("no");
    }

    private static List<Boolean> sides(String text) {
        return WORD.matcher(text).results().map(word -> side(text, word)).toList();
    }

    private static boolean side(String text, MatchResult word) {
        return meaning(word.group()).orElseThrow() != PlainDenial.covers(text, word.start(), word.end());
    }
}
