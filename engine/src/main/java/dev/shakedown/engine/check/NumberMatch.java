package dev.shakedown.engine.check;

import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Picks the number that a text comes to, and compares it by value. */
final class NumberMatch {
    private static final Pattern SPACED_THOUSANDS =
            Pattern.compile("(?<![\\w.,/])[1-9]\\d{0,2}(?: \\d{3}){1,6}(?![\\d/-])");
    private static final Pattern ASIDE = Pattern.compile("(?<= )\\([^()\\n]{1,200}\\)|\\[\\^?\\d{1,2}](?=\\.?$)");
    private static final Pattern OPENING = Pattern.compile(
            "(?i)[\\W&&[^\\n]]{0,8}(?:(?:about|approximately|roughly|exactly|around|USD|EUR|GBP)\\W{0,3})?");
    private static final Pattern WORKING = Pattern.compile("[^,;\\n]{0,200}[=≈]");
    private static final Pattern ALTERNATIVE = Pattern.compile(",? or (?:maybe |perhaps |possibly )?");

    /** What follows a result in its sentence and only says when or of what: "$18 in 3 days", "14 out of 18". */
    private static final Pattern CIRCUMSTANCE =
            Pattern.compile("(?i)[^.=:\\n]{0,80}\\b(?:(?:out of|per|every|(?:after|from) [a-z]+ing) [\\d.,]+"
                    + "|(?<!result |results |resulting )(?:in|after|over|within|across|during|from)(?: the| all)? [\\d.,]+ [a-z]"
                    + "|for(?: the| all)? [\\d.,]+ (?:minute|hour|day|week|month|year))");

    /** A number that opens the reply as a paragraph, as the first sentence of its only line, or before its reason. */
    private static final Pattern BARE_FIRST_LINE = Pattern.compile("[^\\p{L}\\n=]{1,40}(?=\\n\\n\\W*\\p{L}"
            + "|(?<!^1)\\. \\p{Lu}[^\\n]*+\\z|(?: \\p{L}{1,20})?,? because\\b)");

    /** A last paragraph that only checks the result, or a last line that rates it. */
    private static final Pattern AFTERWORD = Pattern.compile("(?i)\\n[*_ ]{0,4}(?:confidence[*_]{0,2}:[^\\n]{0,40}"
            + "|(?<=\\n\\n[*_ ]{0,4})(?:check|verification|to verify)[*_]{0,2}:[^\\n]{0,300})\\z");

    private static final Pattern BOLD = Pattern.compile("\\*\\*[^*:\\n]{1,40}\\*\\*");
    private static final Pattern ONLY_SIGNS = Pattern.compile("[\\s\\p{Sc}]*");

    private NumberMatch() {}

    /** The number that the whole text is, if it is one in digits. */
    static Optional<WrittenNumber> whole(String text) {
        String seen = ReplyMarkup.removeLatex(joinThousands(text));
        return WrittenNumber.in(seen).stream()
                .findFirst()
                .filter(number -> number.value() != null
                        && number.text().chars().anyMatch(Character::isDigit)
                        && ONLY_SIGNS
                                .matcher(seen.substring(0, number.start()) + seen.substring(number.end()))
                                .matches());
    }

    /** The last number, for a file or a command's output. */
    static Optional<WrittenNumber> last(String text) {
        return last(WrittenNumber.in(ReplyMarkup.remove(text)));
    }

    static Optional<WrittenNumber> finalValue(FinalAnswer answer) {
        return answer.finalValue(NumberMatch::atMark, NumberMatch::inReply);
    }

    /** A percentage is also its share: 50% is 50, and 0.5. */
    static boolean isNear(WrittenNumber found, BigDecimal expected, BigDecimal tolerance) {
        BigDecimal value = found.value();
        return value != null
                && (value.subtract(expected).abs().compareTo(tolerance) <= 0
                        || (found.isPercentage()
                                && value.movePointLeft(2)
                                                .subtract(expected)
                                                .abs()
                                                .compareTo(tolerance)
                                        <= 0));
    }

    /** Between two percentages, or two plain numbers, only the same value will do. */
    static boolean isSame(WrittenNumber found, WrittenNumber expected) {
        BigDecimal one = found.value();
        BigDecimal other = expected.value();
        if (one == null || other == null) {
            return false;
        }
        return one.compareTo(other) == 0
                || (found.isPercentage() != expected.isPercentage()
                        && one.movePointLeft(found.isPercentage() ? 2 : -2).compareTo(other) == 0);
    }

    static Optional<TextMismatch> mismatch(Optional<WrittenNumber> found, BigDecimal expected, BigDecimal tolerance) {
        if (found.isEmpty()) {
            return Optional.of(
                    new TextMismatch("holds no number, where " + expected.toPlainString() + " was expected", true));
        }
        String margin = tolerance.signum() == 0 ? "" : " ± " + tolerance.toPlainString();
        return isNear(found.get(), expected, tolerance)
                ? Optional.empty()
                : Optional.of(
                        TextMismatch.wrong("has " + Texts.abridge(found.get().text(), 60) + " as its final number, not "
                                + expected.toPlainString() + margin));
    }

    /** A marked answer that opens with a number means that one, unless a sum or a second guess follows. */
    private static Optional<WrittenNumber> atMark(String marked) {
        String text = seen(marked);
        List<WrittenNumber> numbers = asserted(text);
        if (numbers.isEmpty()) {
            return Optional.empty();
        }
        WrittenNumber first = numbers.getFirst();
        if (!OPENING.matcher(text).region(0, first.start()).matches()
                || (text.startsWith("1. ") && text.contains("\n2. "))) {
            return Character.isLetter(first.text().charAt(0)) ? Optional.empty() : concluding(text);
        }
        Matcher working = WORKING.matcher(text).region(first.end(), text.length());
        if (working.lookingAt()) {
            return numbers.stream()
                    .filter(number -> number.start() >= working.end())
                    .findFirst()
                    .or(() -> Optional.of(first));
        }
        if (numbers.size() > 1) {
            WrittenNumber second = numbers.get(1);
            if (ALTERNATIVE.matcher(text).region(first.end(), second.start()).matches() && !isSame(first, second)) {
                return Optional.of(both(text, first, second));
            }
        }
        return Optional.of(first);
    }

    private static Optional<WrittenNumber> inReply(String reply) {
        String body = AFTERWORD.matcher(reply).replaceFirst("");
        String shown = body.chars().anyMatch(Character::isDigit) ? body : reply;
        String text = seen(shown);
        Matcher opening = BARE_FIRST_LINE.matcher(text);
        List<WrittenNumber> alone = opening.lookingAt() ? WrittenNumber.in(opening.group()) : List.of();
        return alone.size() == 1 ? last(alone) : stressed(shown).or(() -> concluding(text));
    }

    /** The only bold number in a last line that does no sum. */
    private static Optional<WrittenNumber> stressed(String reply) {
        String line = reply.substring(reply.lastIndexOf('\n') + 1);
        List<WrittenNumber> bold = BOLD.matcher(line)
                .results()
                .filter(span -> span.start() > 0 && !PlainDenial.covers(line, span.start(), span.end()))
                .flatMap(span -> WrittenNumber.in(seen(span.group())).stream())
                .toList();
        return bold.size() == 1 && !line.contains("=") ? last(bold) : Optional.empty();
    }

    private static String seen(String text) {
        return withoutAsides(ReplyMarkup.remove(joinThousands(NumberSpellings.plain(text))));
    }

    private static Optional<WrittenNumber> concluding(String text) {
        List<WrittenNumber> numbers = asserted(text);
        int place = numbers.size() - 1;
        while (place > 0 && qualifies(text, numbers.get(place - 1), numbers.get(place))) {
            place--;
        }
        if (place > 0 && offersBoth(text, numbers.get(place - 1), numbers.get(place))) {
            return Optional.of(both(text, numbers.get(place - 1), numbers.get(place)));
        }
        return place < 0 ? Optional.empty() : Optional.of(numbers.get(place));
    }

    /** "12 or 14" and "somewhere between 12 and 14", but not "1/2 or 0.5", nor a fraction and its rounded value. */
    private static boolean offersBoth(String text, WrittenNumber first, WrittenNumber second) {
        return !isSame(first, second)
                && first.text().contains("/") == second.text().contains("/")
                && (ALTERNATIVE
                                .matcher(text)
                                .region(first.end(), second.start())
                                .matches()
                        || (text.startsWith("where between ", first.start() - "where between ".length())
                                && text.substring(first.end(), second.start()).equals(" and ")));
    }

    private static WrittenNumber both(String text, WrittenNumber first, WrittenNumber second) {
        return new WrittenNumber(text.substring(first.start(), second.end()), first.start(), second.end(), null);
    }

    private static boolean qualifies(String text, WrittenNumber result, WrittenNumber next) {
        return CIRCUMSTANCE
                .matcher(text)
                .region(result.end(), Math.min(text.length(), next.end() + 7))
                .lookingAt();
    }

    private static List<WrittenNumber> asserted(String text) {
        return WrittenNumber.in(text).stream()
                .filter(number -> !PlainDenial.covers(text, number.start(), number.end()))
                .toList();
    }

    /** What stands in brackets explains a result, unless it holds the only number. */
    private static String withoutAsides(String text) {
        return String.join(
                "\n",
                text.lines()
                        .map(line -> {
                            String main = ASIDE.matcher(line).replaceAll("");
                            return main.chars().anyMatch(Character::isDigit) ? main : line;
                        })
                        .toList());
    }

    private static String joinThousands(String text) {
        return SPACED_THOUSANDS.matcher(text).replaceAll(found -> found.group().replace(' ', ','));
    }

    private static Optional<WrittenNumber> last(List<WrittenNumber> numbers) {
        return numbers.reversed().stream().findFirst();
    }
}
