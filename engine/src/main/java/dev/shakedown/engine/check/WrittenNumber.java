package dev.shakedown.engine.check;

import java.math.BigDecimal;
import java.math.MathContext;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/**
 * A number at its place in a text without markup.
 *
 * @param value null if it cannot be told, as in {@code 1,5} or {@code √2}
 */
record WrittenNumber(
        String text, int start, int end, @Nullable BigDecimal value) {
    private static final MathContext PRECISION = new MathContext(150);
    private static final Map<String, Integer> SCALES =
            Map.of("hundred", 2, "thousand", 3, "million", 6, "billion", 9, "trillion", 12);
    private static final String SCALE = "(?:hundred|thousand|million|billion|trillion)";

    /** A date, a time, an address or a version. */
    private static final String NO_NUMBER =
            "\\d{4}-\\d\\d-\\d\\d|\\d{1,4}/\\d\\d?/\\d{2,4}|\\d\\d?(?::\\d\\d){1,2}(?!\\d)|\\d++(?:\\.\\d++){2,9}";

    private static final Pattern DIGITS = Pattern.compile("(?=[-√.\\d\\p{Sc}])(?:(?<![\\w.])(?<other>" + NO_NUMBER + ")"
            + "|(?<sign>(?<![\\w)%-])-)?(?<root>√\\(?)?\\p{Sc}?(?<![\\w^]|[\\w.]\\.(?<!\\.\\.\\.)|[A-Za-z^]-)"
            + "(?:(?<whole>\\d{1,9}) (?=\\d{1,3}/\\d))?(?<digits>\\.?\\d(?:[\\d.,]{0,200}\\d)?+(?:[eE][-+]?\\d++)?)"
            + "(?:(?:/| / )(?<below>\\d{1,30}(?:,\\d{3}){0,9}(?:\\.\\d{1,30})?)"
            + "| ?[×x*] ?10\\^\\(?(?<tens>[-+]?\\d{1,3})\\)?|\\^(?<power>-?\\d{1,3}))?"
            + "(?<symbol> ?[π√])?(?: (?<scale>" + SCALE + ")\\b)?(?: ?%| percent\\b)?)");
    private static final Pattern DECIMAL = Pattern.compile(
            "-?(?=\\.?\\d)(?:[1-9]\\d{0,2}(?:,\\d{3}){1,20}|\\d{0,60})(?:\\.\\d{1,60})?(?:[eE][-+]?\\d{1,3})?");

    private static final List<String> UNITS = List.of(("zero one two three four five six seven eight nine ten eleven"
                    + " twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen")
            .split(" "));
    private static final List<String> TENS =
            List.of("twenty thirty forty fifty sixty seventy eighty ninety".split(" "));
    private static final String WORD = "(?:" + String.join("|", UNITS) + "|" + String.join("|", TENS) + ")\\b";
    private static final Pattern WORDS = Pattern.compile(
            "(?i)(?<!(?:no|the|this|that|which|each|any) )\\b(?:negative )?" + WORD + "(?! of\\b)(?: " + SCALE
                    + "\\b(?: and(?= " + WORD + "))?|(?<=ty|red|and|ion)[ -]" + WORD + "){0,12}(?: and a half)?");

    /** Digits with a point and commas between thousands, and nothing else. */
    static Optional<BigDecimal> decimal(String text) {
        return DECIMAL.matcher(text).matches() ? Optional.of(new BigDecimal(text.replace(",", ""))) : Optional.empty();
    }

    /** Those in digits, or else those in English words. */
    static List<WrittenNumber> in(String text) {
        List<WrittenNumber> digits = DIGITS.matcher(text)
                .results()
                .filter(found -> found.group("other") == null)
                .map(found -> new WrittenNumber(found.group(), found.start(), found.end(), valueOf(found)))
                .toList();
        return digits.isEmpty()
                ? WORDS.matcher(text)
                        .results()
                        .map(found ->
                                new WrittenNumber(found.group(), found.start(), found.end(), spelt(found.group())))
                        .toList()
                : digits;
    }

    boolean isPercentage() {
        return text.endsWith("%") || text.endsWith("percent");
    }

    private static @Nullable BigDecimal valueOf(MatchResult found) {
        BigDecimal value = decimal(found.group("digits")).orElse(null);
        if (value == null || found.group("root") != null || found.group("symbol") != null) {
            return null;
        }
        if (found.group("below") != null) {
            BigDecimal below = new BigDecimal(found.group("below").replace(",", ""));
            if (below.signum() == 0) {
                return null;
            }
            BigDecimal whole = found.group("whole") == null ? BigDecimal.ZERO : new BigDecimal(found.group("whole"));
            value = value.add(whole.multiply(below)).divide(below, PRECISION);
        } else if (found.group("tens") != null) {
            value = value.scaleByPowerOfTen(Integer.parseInt(found.group("tens")));
        } else if (found.group("power") != null && value.signum() != 0) {
            value = value.pow(Integer.parseInt(found.group("power")), PRECISION);
        }
        if (found.group("scale") != null) {
            value = value.scaleByPowerOfTen(SCALES.getOrDefault(found.group("scale"), 0));
        }
        return found.group("sign") == null ? value : value.negate();
    }

    private static BigDecimal spelt(String words) {
        BigDecimal total = BigDecimal.ZERO;
        BigDecimal group = BigDecimal.ZERO;
        for (String word : words.toLowerCase(Locale.ROOT).split("[ -]", -1)) {
            Integer scale = SCALES.get(word);
            if (scale == null) {
                int worth = TENS.contains(word) ? 20 + 10 * TENS.indexOf(word) : Math.max(0, UNITS.indexOf(word));
                group = group.add(BigDecimal.valueOf(worth));
            } else if (word.equals("hundred")) {
                group = group.scaleByPowerOfTen(scale);
            } else {
                total = total.add(group.scaleByPowerOfTen(scale));
                group = BigDecimal.ZERO;
            }
        }
        BigDecimal size = total.add(group).add(words.endsWith("half") ? new BigDecimal("0.5") : BigDecimal.ZERO);
        return words.toLowerCase(Locale.ROOT).startsWith("negative") ? size.negate() : size;
    }
}
