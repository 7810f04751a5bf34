package dev.shakedown.util;

import java.util.Optional;
import java.util.function.Predicate;
import java.util.regex.Pattern;

/** The patterns with which a task names files. */
public final class PathPatterns {
    private static final Pattern PART = Pattern.compile("\\*\\*/|\\*++|\\?|[^*?]++");
    private static final int MOST_STARS = 4;

    private PathPatterns() {}

    /** Each wildcard multiplies the ways to try a path, so there may be only a few. */
    public static Optional<String> problem(String glob) {
        return glob.split("\\*+", -1).length <= MOST_STARS + 1
                ? Optional.empty()
                : Optional.of("'" + glob + "' has more than " + MOST_STARS + " wildcards");
    }

    /**
     * As in .gitignore: a pattern without a slash holds at any depth, and a folder stands for all within it. A slash at
     * the pattern's start is dropped.
     */
    public static Predicate<String> matcher(String glob) {
        String path = glob.replace('\\', '/').replaceFirst("/$", "");
        String regex = PART.matcher(path.replaceFirst("^\\.?/", ""))
                .results()
                .map(part -> switch (part.group()) {
                    case "**/" -> "(?:.*/)?";
                    case "*" -> "[^/]*";
                    case "?" -> "[^/]";
                    default -> part.group().startsWith("*") ? ".*" : Pattern.quote(part.group());
                })
                .reduce(path.contains("/") ? "" : "(?:.*/)?", String::concat);
        return Pattern.compile(regex + "(?:/.*)?").asMatchPredicate();
    }
}
