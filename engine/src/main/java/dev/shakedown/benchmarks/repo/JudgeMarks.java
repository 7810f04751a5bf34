package dev.shakedown.benchmarks.repo;

import java.util.List;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;

/** Reads a mark from 0 to 4 out of a judge's reply, however wordy. It would rather find none than guess. */
final class JudgeMarks {
    static final int BEST = 4;

    private static final List<String> WORDS = List.of("zero", "one", "two", "three", "four");
    private static final Pattern SPELT =
            Pattern.compile("\\b(zero|one|two|three|four)(?= out of )|(?<= out of )(four)\\b");
    private static final Pattern SCALE = Pattern.compile("\\(?\\b0 ?(?:-|–|to|and) ?4\\b\\)?|\\(out of 4\\)");

    /** The mark, and what it is out of if that is said. */
    private static final String MARK =
            "(?<![\\w./-])(-?\\d+(?:\\.\\d+)?)(?:(?: ?/ ?| out of )(\\d+))?(?![\\w%]|[.-]\\d| (?:or|to) \\d)";

    private static final String IS = "(?: score| rating| mark)? *(?::|=|-|\\bis\\b) *\n? *(?:an? )?";
    private static final String LIST_ITEM = "(?![.)] \\S)";

    private JudgeMarks() {}

    /** @param aspect the word for what is marked, which a reply may use as the mark's label */
    static Optional<Double> read(String reply, String aspect) {
        String text = reply.toLowerCase(Locale.ROOT).replaceAll("[*_`\"#\\[\\]]", "");
        text = SPELT.matcher(text).replaceAll(word -> String.valueOf(WORDS.indexOf(word.group())));
        text = SCALE.matcher(text).replaceAll("").replaceAll("[ \\t]+", " ").strip();
        // A labelled mark may follow others, such as a draft or a quotation. Looser forms must agree with each other.
        for (String label :
                List.of("(?m)^(?:final |overall )?score", "\\b" + aspect, "\\b(?:score|rating|grade|mark)")) {
            List<MatchResult> found = find(label + IS + MARK + "(?![.)] .{0,500}+\n++2[.)] )", text);
            if (!found.isEmpty()) {
                return value(found.getLast());
            }
        }
        for (String form : List.of(
                "(?m)^" + MARK + "\\.?$",
                "(?<![\\d.])(?=[\\d.]++(?: ?/ ?| out of )\\d)" + MARK,
                "\\b(?:score[sd]?|rat(?:e|ed|ing)|grade[sd]?|give[sn]?|award(?:ed)?|deserves|earns|" + aspect
                        + ")\\b[a-z ]{0,50}" + MARK
                        + "(?= *(?:[^\\w ]|$|for\\b|because\\b|since\\b|as\\b|on\\b|points?\\b))",
                "\\A" + MARK + (text.contains("\n2") ? LIST_ITEM : "") + " ?[-–—,.:(]")) {
            List<Optional<Double>> values =
                    find(form, text).stream().map(JudgeMarks::value).distinct().toList();
            if (!values.isEmpty()) {
                return values.size() == 1 ? values.getFirst() : Optional.empty();
            }
        }
        return Optional.empty();
    }

    private static List<MatchResult> find(String pattern, String text) {
        return Pattern.compile(pattern).matcher(text).results().toList();
    }

    private static Optional<Double> value(MatchResult mark) {
        boolean ourScale = mark.group(2) == null || mark.group(2).equals(String.valueOf(BEST));
        return Optional.of(Double.parseDouble(mark.group(1))).filter(value -> ourScale && value >= 0 && value <= BEST);
    }
}
