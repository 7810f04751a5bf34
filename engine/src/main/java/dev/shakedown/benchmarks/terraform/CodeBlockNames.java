package dev.shakedown.benchmarks.terraform;

import java.text.Normalizer;
import java.util.List;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Finds the name that a reply gives to a block of code, in the many ways that models write it. */
final class CodeBlockNames {
    private static final int LONGEST_LINE = 400;
    private static final String PATH = "[^\\s`*\"'():<>=,;{}]+";
    private static final String DECORATION = "[\\s#*`\"'>=-]*+";
    private static final String KEYWORD = "(?:file ?name|file|path)";
    private static final String REMARK = DECORATION + "(?:\\([^()]*\\))?" + DECORATION + ":?" + DECORATION;

    private static final Pattern EXACT = Pattern.compile("File: ([^`*():]+)");
    private static final Pattern DECLARED = pattern(DECORATION + "(?:\\d+[.)])?" + DECORATION + KEYWORD
            + "(?: \\d+)?\\**:" + DECORATION + "(" + PATH + ")" + REMARK);
    private static final Pattern BARE =
            pattern(DECORATION + "(?:\\d+[.)])?" + DECORATION + "(" + PATH + "\\.[a-z][a-z0-9]*)" + REMARK);
    private static final Pattern IN_INFO =
            pattern("(?:.*\\b(?:title|file ?name|file|path|name)[=:] ?|[\\w-]+[: ] *)?[\"']?(" + PATH
                    + "\\.[a-z][a-z0-9]*)[\"']?}?");
    private static final Pattern COMMENT = Pattern.compile("\\s*(?:#+|//|/\\*)(.*?)(?:\\*/)?\\s*");
    private static final Pattern MENTION = Pattern.compile(
            "(?<![\\w./-])[\\w./-]*\\w\\.(?:tf|tofu|tfvars|tftpl|tpl|tmpl|tfstate)(?:\\.json)?(?![\\w/]|\\.\\w)");

    /** Pictures, invisible characters, and the brackets and quotation marks that may surround a name. */
    private static final Pattern SURROUNDING_SYMBOLS = Pattern.compile(
            "[\\p{So}\\p{Cf}\\uFE0F\\[\\]“”‘’«»]|(?<=])\\([^()]*\\)|</?(?:b|strong|code|summary|details)>");

    private static final Pattern WRAPPED = Pattern.compile("<([^<>\\s]+)>|(?<!\\w)__(\\S.*?)__(?![\\w.])");

    /** What follows a name without being part of it: a remark after a dash, or punctuation. */
    private static final Pattern SUFFIX =
            Pattern.compile("(?<=\\.\\w{1,10}[`*]{0,3})(?: (?:\\p{Pd}+|#|//) .*| \\[.*|[—–].*|[.,;!]$)");

    /** A path that starts with a slash is from the project's top, unless it names a folder of the system. */
    private static final Pattern LEADING_SLASH = Pattern.compile(
            "^/(?:work/|(?!(?:bin|boot|dev|etc|home|lib|lib64|mnt|opt|proc|root|run|sbin|srv|sys|tmp|usr|var)/))");

    /** Four words or more in brackets. */
    private static final Pattern LONG_PARENTHESIS = Pattern.compile("\\((?:[^() ]++ ){3,}[^()]*\\)");

    private CodeBlockNames() {}

    /** The name on a line that is nothing but a name, such as "File: main.tf" or "### `main.tf`". */
    static Optional<String> ofLabel(String line) {
        return ofDeclaration(line).or(() -> group(BARE, line));
    }

    /** The name on a line that says "File:". */
    static Optional<String> ofDeclaration(String line) {
        String label = line.length() > LONGEST_LINE
                ? line
                : SUFFIX.matcher(line.strip()).replaceFirst("");
        return group(DECLARED, label).or(() -> group(EXACT, label).filter(name -> name.matches(".*\\.\\w+")));
    }

    /** The name on a line within a block that is no comment, and so would be an error as code. */
    static Optional<String> ofLineInCode(String line) {
        if (line.startsWith(" ")
                || line.startsWith("\t")
                || COMMENT.matcher(line).matches()) {
            return Optional.empty();
        }
        return ofDeclaration(line)
                .filter(unused -> line.matches("(?i)\\W*file.*"))
                .or(() -> ofLabel(line).filter(MENTION.asPredicate()));
    }

    static Optional<String> ofInfo(String info) {
        return group(IN_INFO, info);
    }

    /** A bare name counts only if it is Terraform's kind of file, since "# example.com" is an ordinary comment. */
    static Optional<String> ofComment(String line) {
        return group(COMMENT, line, false)
                .flatMap(text -> ofDeclaration(text).or(() -> ofLabel(text).filter(MENTION.asPredicate())));
    }

    /** The one file that a sentence or a heading speaks of. A state file is only ever spoken of to show what it holds. */
    static Optional<String> ofMention(String line) {
        if (line.length() > LONGEST_LINE) {
            return Optional.empty();
        }
        List<String> names = MENTION.matcher(LONG_PARENTHESIS.matcher(line).replaceAll(""))
                .results()
                .map(match -> tidy(match.group()))
                .filter(name -> !name.contains(".tfstate"))
                .distinct()
                .toList();
        return names.size() == 1 ? Optional.of(names.getFirst()) : Optional.empty();
    }

    private static Optional<String> group(Pattern pattern, String line) {
        return group(pattern, line, true);
    }

    private static Optional<String> group(Pattern pattern, String line, boolean isPath) {
        if (line.length() > LONGEST_LINE) {
            return Optional.empty();
        }
        Matcher matcher = pattern.matcher(isPath ? plain(line) : line.strip());
        return matcher.matches() ? Optional.of(isPath ? tidy(matcher.group(1)) : matcher.group(1)) : Optional.empty();
    }

    private static String plain(String line) {
        String text = SURROUNDING_SYMBOLS
                .matcher(Normalizer.normalize(line, Normalizer.Form.NFKC))
                .replaceAll("");
        return WRAPPED.matcher(text).replaceAll("$1$2").strip();
    }

    /** The path that was meant. One that leads out of the working folder still does. */
    private static String tidy(String written) {
        String path = written.replaceAll("\\\\(?=[_-]|\\.\\w+$)", "")
                .replace('\\', '/')
                .replaceAll("[‐‑]", "-");
        path = path.replaceAll("/+", "/").replaceAll("(?<![^/])\\./", "").replaceAll("(?<![^/])[\\w-]+/\\.\\./", "");
        return LEADING_SLASH.matcher(path).replaceFirst("");
    }

    private static Pattern pattern(String expression) {
        return Pattern.compile(expression, Pattern.CASE_INSENSITIVE);
    }
}
