package dev.shakedown.util.config;

import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.PastedFences;
import dev.shakedown.util.input.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * Reads {@code .env}. Values are taken as written, with no expansion. A problem never quotes a line, which may hold a key.
 *
 * <p>dotenv-java does not serve: it refuses {@code export}, keeps single quotes, and cuts a password at its {@code #}.
 */
public final class DotEnv {
    /** Matches any line, and with it the further lines of a quoted value. */
    private static final Pattern ENTRY = Pattern.compile("""
            (?: \\h*+ (?:export\\h+)? (?<name>[A-Za-z_][\\w.-]*) \\h*=
                (?: \\h*+ (?: "(?<double>(?:[^"\\\\]++|\\\\.)*+)" | '(?<single>[^']*+)' ) )?
            )?
            (?<rest>[^\\n]*) \\n?
            """, Pattern.COMMENTS | Pattern.DOTALL);

    private static final Pattern COMMENT = Pattern.compile("\\s#.*", Pattern.DOTALL);

    /** What comes along unseen when a key is copied from a web page. */
    private static final Pattern ZERO_WIDTH = Pattern.compile("[\\u200B\\u2060\\uFEFF]");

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

    /** @param file what a problem calls the text */
    public static Map<String, String> parse(String file, String text, InputProblems problems) {
        Map<String, String> variables = new HashMap<>();
        Matcher entry = ENTRY.matcher(ZERO_WIDTH.matcher(text).replaceAll("").replace('\u00A0', ' '));
        for (int line = 1; entry.find(); line += (int) entry.group().lines().count()) {
            String name = entry.group("name");
            String quoted = entry.group("double") == null
                    ? entry.group("single")
                    : entry.group("double").replaceAll("\\\\([\"\\\\])", "$1");
            String rest = entry.group("rest").strip();
            boolean ended = rest.isEmpty() || rest.startsWith("#");
            if (name == null) {
                if (!ended) {
                    problems.add(
                            file,
                            line,
                            PastedFences.startsWithOne(rest) ? PastedFences.PROBLEM : "expected NAME=value");
                }
            } else if (quoted != null && ended) {
                variables.put(name, quoted);
            } else if (quoted != null) {
                problems.add(file, line, "there is text after the closing quote of " + name);
            } else if (rest.startsWith("\"") || rest.startsWith("'")) {
                problems.add(file, line, "the quote that opens the value of " + name + " is never closed");
            } else if (!ended && "“”„‘’".indexOf(rest.charAt(0)) >= 0) {
                problems.add(file, line, "the value of " + name + " is in curly quotes; use straight ones, or none");
            } else {
                variables.put(
                        name,
                        COMMENT.matcher(entry.group("rest")).replaceFirst("").strip());
            }
        }
        return variables;
    }
}
