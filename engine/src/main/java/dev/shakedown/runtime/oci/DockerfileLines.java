package dev.shakedown.runtime.oci;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Locale;
import java.util.regex.MatchResult;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Splits a Dockerfile into instructions, with continued lines joined and comments left out. */
final class DockerfileLines {
    static final Pattern HERE_DOCUMENT = Pattern.compile("(?<!\\S)\\d?<<(-?)([\"']?)(\\w+)\\2");
    private static final Pattern FLAG = Pattern.compile("\\G(--\\S*)\\s*");
    private static final Pattern CONTINUED = Pattern.compile("\\\\[ \\t]*$");

    /** @param documents the text of each here-document, with the line that ends it */
    record Instruction(String keyword, List<String> flags, String rest, List<String> documents) {}

    private DockerfileLines() {}

    static List<Instruction> read(String text) {
        Deque<String> lines =
                new ArrayDeque<>(text.replace("\uFEFF", "").lines().toList());
        List<Instruction> instructions = new ArrayList<>();
        StringBuilder joined = new StringBuilder();
        while (!lines.isEmpty()) {
            String line = lines.pop();
            if (!line.isBlank() && !line.strip().startsWith("#")) {
                Matcher continued = CONTINUED.matcher(line);
                boolean continues = continued.find();
                joined.append(line, 0, continues ? continued.start() : line.length());
                if (!continues) {
                    instructions.add(instruction(joined.toString(), lines));
                    joined.setLength(0);
                }
            }
        }
        if (!joined.toString().isBlank()) {
            instructions.add(instruction(joined.toString(), lines));
        }
        return instructions;
    }

    private static Instruction instruction(String line, Deque<String> following) {
        String[] halves = line.strip().split("\\s+", 2);
        String keyword = halves[0].toUpperCase(Locale.ROOT);
        String arguments = halves.length == 2 ? halves[1] : "";
        List<MatchResult> flags = FLAG.matcher(arguments).results().toList();
        String rest = arguments.substring(flags.isEmpty() ? 0 : flags.getLast().end());
        List<String> documents = new ArrayList<>();
        if (List.of("RUN", "COPY", "ADD").contains(keyword) && !rest.startsWith("[")) {
            HERE_DOCUMENT.matcher(rest).results().forEach(start -> documents.add(document(start, following)));
        }
        return new Instruction(
                keyword, flags.stream().map(flag -> flag.group(1)).toList(), rest, documents);
    }

    private static String document(MatchResult start, Deque<String> following) {
        StringBuilder text = new StringBuilder();
        while (!following.isEmpty()) {
            String line = following.pop().replaceFirst(start.group(1).isEmpty() ? "^" : "^\t+", "");
            text.append(line).append('\n');
            if (line.equals(start.group(3))) {
                return text.toString();
            }
        }
        throw new SubmissionFailure("the here-document " + start.group(3) + " never ends");
    }
}
