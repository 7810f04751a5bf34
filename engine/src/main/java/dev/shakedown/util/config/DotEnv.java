package dev.shakedown.util.config;

import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads {@code .env}. Values are taken as written, with no expansion. A problem never quotes a line, which may hold a key. */
public final class DotEnv {
    private static final Pattern ASSIGNMENT =
            Pattern.compile("(?:export\\s+)?([A-Za-z_][\\w.-]*)\\s*=(.*)", Pattern.DOTALL);
    private static final Pattern COMMENT = Pattern.compile("\\s#.*", Pattern.DOTALL);

    /** What comes along unseen when a key is copied from a web page. */
    private static final Pattern UNSEEN = Pattern.compile("[\\u200B\\u2060\\uFEFF]");

    private DotEnv() {}

    /** The folder's {@code .env}, with the real environment laid over it. */
    public static Map<String, String> under(Map<String, String> environment, Path folder) {
        Path file = folder.resolve(".env");
        Map<String, String> variables = new HashMap<>();
        // A Python virtual environment is often a folder of this name.
        if (Files.isRegularFile(file)) {
            InputProblems problems = new InputProblems();
            TextFiles.read(file, problems).ifPresent(text -> variables.putAll(parse(file.toString(), text, problems)));
            problems.throwIfAny();
        }
        variables.putAll(environment);
        return Map.copyOf(variables);
    }

    static Map<String, String> parse(String file, String text, InputProblems problems) {
        Map<String, String> variables = new HashMap<>();
        List<String> lines = UNSEEN.matcher(text)
                .replaceAll("")
                .replace('\u00A0', ' ')
                .lines()
                .toList();
        int next = 0;
        while (next < lines.size()) {
            String line = lines.get(next++).stripLeading();
            int number = next;
            Matcher assignment = ASSIGNMENT.matcher(line);
            if (!assignment.matches()) {
                if (!line.isEmpty() && !line.startsWith("#")) {
                    problems.add(file, number, "expected NAME=value");
                }
                continue;
            }
            String name = assignment.group(1);
            StringBuilder value = new StringBuilder(assignment.group(2).stripLeading());
            if (!value.isEmpty() && "“”„‘’".indexOf(value.charAt(0)) >= 0) {
                problems.add(file, number, "the value of " + name + " is in curly quotes; use straight ones, or none");
                continue;
            }
            if (value.isEmpty() || (value.charAt(0) != '"' && value.charAt(0) != '\'')) {
                variables.put(
                        name,
                        COMMENT.matcher(assignment.group(2)).replaceFirst("").strip());
                continue;
            }
            int end = closingQuote(value, 1);
            while (end < 0 && next < lines.size()) {
                int from = value.append('\n').length();
                end = closingQuote(value.append(lines.get(next++)), from);
            }
            String rest = end < 0 ? "" : value.substring(end + 1).strip();
            if (end < 0) {
                problems.add(file, number, "the quote that opens the value of " + name + " is never closed");
            } else if (!rest.isEmpty() && !rest.startsWith("#")) {
                problems.add(file, number, "there is text after the closing quote of " + name);
            } else {
                variables.put(
                        name,
                        value.charAt(0) == '"'
                                ? value.substring(1, end).replaceAll("\\\\([\"\\\\])", "$1")
                                : value.substring(1, end));
            }
        }
        return variables;
    }

    private static int closingQuote(CharSequence value, int from) {
        char quote = value.charAt(0);
        int position = from;
        while (position < value.length() && value.charAt(position) != quote) {
            position += quote == '"' && value.charAt(position) == '\\' ? 2 : 1;
        }
        return position < value.length() ? position : -1;
    }
}
