package dev.shakedown.engine.check;

import com.google.re2j.Pattern;
import com.google.re2j.PatternSyntaxException;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.Map;
import java.util.Optional;

/** Regular expressions in RE2's syntax, which match in linear time. */
public final class Regexes {
    static final int LARGEST = 5_000;

    private static final Pattern TOKEN = Pattern.compile("(?s)\\\\Q.*?(?:\\\\E|$)|\\\\x\\{\\w*\\}|\\(\\?[a-zA-Z-]*\\)|"
            + "\\\\.|\\[\\^?\\]?(?:\\[:\\w+:\\]|\\\\.|[^\\]])*\\]|\\{(?:\\d+,)?(\\d{1,4}),?\\}|.");

    private Regexes() {}

    /** Why the expression cannot be used, if it cannot. */
    public static Optional<String> problem(String regex) {
        if (regex.length() > LARGEST || size(regex) > LARGEST) {
            return Optional.of("the regular expression is too large: with its repeats written out, the limit is "
                    + Texts.count(LARGEST, "character"));
        }
        if (foldsForEver(regex, false)) {
            return Optional.of(CaseFolding.PROBLEM);
        }
        try {
            Pattern.compile(regex);
            return Optional.empty();
        } catch (PatternSyntaxException e) {
            return Optional.of("'" + Texts.abridge(regex, 60) + "' is not a regular expression in RE2's syntax: "
                    + e.getDescription());
        }
    }

    private static boolean foldsForEver(String regex, boolean ignoreCase) {
        if (ignoreCase || CaseFolding.isAskedFor(regex)) {
            for (var token = TOKEN.matcher(regex); token.find(); ) {
                if (CaseFolding.neverEnds(token.group())) {
                    return true;
                }
            }
        }
        return false;
    }

    /** RE2/J writes counted repeats out with no limit, so nested ones would fill the heap. */
    private static long size(String regex) {
        Deque<Long> outer = new ArrayDeque<>();
        long total = 0;
        long last = 0;
        for (var token = TOKEN.matcher(regex); total <= LARGEST && token.find(); ) {
            if (token.group(1) != null) {
                long repeated = last * Math.max(1, Long.parseLong(token.group(1)));
                total += repeated - last;
                last = repeated;
            } else if (token.group().equals("(")) {
                outer.push(total);
            } else if (token.group().equals(")") && !outer.isEmpty()) {
                last = total - outer.pop();
            } else if (!token.group().startsWith("(?") && !token.group().equals("\\Q\\E")) {
                // A repeat reaches back over flags and empty quotations.
                last = 1;
                total += token.group().startsWith("\\Q") ? token.group().length() : 1;
            }
        }
        return total;
    }

    /** @throws TrialFault when the expression is not valid */
    static boolean find(String regex, String text, boolean ignoreCase) {
        if (foldsForEver(regex, ignoreCase)) {
            throw new TrialFault(FailureCause.BROKEN_CHECK, CaseFolding.PROBLEM);
        }
        try {
            return Pattern.compile(regex, ignoreCase ? Pattern.CASE_INSENSITIVE : 0)
                    .matcher(text)
                    .find();
        } catch (PatternSyntaxException e) {
            throw new TrialFault(
                    FailureCause.BROKEN_CHECK, "'" + regex + "' is not a regular expression: " + e.getDescription());
        }
    }

    /** Fills placeholders so that their values match as they are written. */
    static String fill(String regex, Map<String, Object> variables) {
        Map<String, String> quoted = new HashMap<>();
        variables.forEach((name, value) -> quoted.put(name, Pattern.quote(value.toString())));
        return Placeholders.fill(regex, quoted);
    }
}
