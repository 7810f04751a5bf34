package dev.shakedown.runtime.oci;

import dev.shakedown.spi.FileTree;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.MatchResult;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/** Leaves out of a build's context what its {@code .dockerignore} names. Docker leaves that to the client. */
final class DockerIgnore {
    private static final String FILE = ".dockerignore";
    private static final Pattern PART = Pattern.compile("\\*\\*/?|\\[\\^?[\\w.-]+]|\\\\?.");

    private DockerIgnore() {}

    static FileTree apply(FileTree context, String dockerfile) {
        SortedMap<String, FileTree.Entry> kept = new TreeMap<>(context.entries());
        String rules = context.get(FILE).map(FileTree.Entry::text).orElse("").replace("\uFEFF", "");
        for (String rule : rules.lines().map(String::strip).toList()) {
            if (rule.isEmpty() || rule.startsWith("#")) {
                continue;
            }
            com.google.re2j.Pattern pattern = compile(rule.replaceAll("^!?\\s*(\\.?/)*|/+$", ""));
            context.entries().forEach((path, entry) -> {
                if (pattern.matches(path) && !path.equals(dockerfile)) {
                    kept.compute(path, (same, old) -> rule.startsWith("!") ? entry : null);
                }
            });
        }
        return new FileTree(kept);
    }

    /** Matches a path that the rule names, or that is below one. */
    private static com.google.re2j.Pattern compile(String rule) {
        String expression = PART.matcher(rule)
                .results()
                .map(MatchResult::group)
                .map(part -> switch (part) {
                    case "**/" -> "(.*/)?";
                    case "**" -> ".*";
                    case "*" -> "[^/]*";
                    case "?" -> "[^/]";
                    default ->
                        part.startsWith("[") && part.length() > 1
                                ? part
                                : com.google.re2j.Pattern.quote(part.replaceFirst("^\\\\(?=.)", ""));
                })
                .collect(Collectors.joining());
        try {
            return com.google.re2j.Pattern.compile(expression + "(/.*)?");
        } catch (com.google.re2j.PatternSyntaxException e) {
            // A range that runs backwards matches nothing.
            return com.google.re2j.Pattern.compile("");
        }
    }
}
