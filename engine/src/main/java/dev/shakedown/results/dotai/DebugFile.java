package dev.shakedown.results.dotai;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/**
 * What dot-ai's debug files say of one call.
 *
 * @param name of the response's file, or of the prompt's where the call left nothing else
 * @param steps of a tool loop; 0 for any other call
 */
record DebugFile(String name, Instant time, String model, String operation, Ending ending, int steps) {
    enum Ending {
        TEXT,
        NO_TEXT,
        NO_RESPONSE
    }

    static final String PROMPT = "_prompt.md";
    static final String RESPONSE = "_response.md";
    static final String RAW = "-raw";
    static final String RULE = "\n---\n";

    private static final Pattern SAVED_RULE = Pattern.compile("\\n---[ \\t]*\\n");
    private static final Pattern EMPTY = Pattern.compile("(?m)^\\**result\\.text\\**: \\[EMPTY]");
    private static final Pattern STEPS = Pattern.compile("(?m)^\\**Steps \\((\\d{1,9})\\)");

    /** @param malformed is told of each file that is passed over */
    static List<DebugFile> readAll(Path folder, Consumer<String> malformed) {
        List<DebugFile> calls = new ArrayList<>();
        for (Path file : FileSearch.find(FileSearch.real(folder), ".md", malformed)) {
            String name = file.getFileName().toString();
            boolean unanswered = name.endsWith(PROMPT)
                    && !Files.exists(file.resolveSibling(name.substring(0, name.lastIndexOf(PROMPT)) + RESPONSE));
            try {
                if (unanswered || name.endsWith(RESPONSE)) {
                    calls.add(read(file, unanswered));
                }
            } catch (UserError e) {
                malformed.accept(String.valueOf(e.getMessage()));
            }
        }
        return calls;
    }

    private static DebugFile read(Path file, boolean unanswered) {
        InputProblems problems = new InputProblems();
        String[] parts = SAVED_RULE.split(TextFiles.read(file, problems).orElse(""), 2);
        problems.throwIfAny();
        String body = parts.length == 1 ? "" : parts[1];
        Matcher steps = STEPS.matcher(body);
        return new DebugFile(
                file.getFileName().toString(),
                field(parts[0], "Timestamp")
                        .flatMap(JavaScriptTimes::parse)
                        .orElseThrow(() -> new UserError(file + ": has no readable 'Timestamp:' line")),
                field(parts[0], "Model").orElse(""),
                field(parts[0], "Operation").orElse(""),
                unanswered
                        ? Ending.NO_RESPONSE
                        : body.isBlank() || EMPTY.matcher(body).find() ? Ending.NO_TEXT : Ending.TEXT,
                steps.find() ? Integer.parseInt(steps.group(1)) : 0);
    }

    private static Optional<String> field(String head, String name) {
        return head.lines()
                .filter(line -> line.startsWith(name + ":"))
                .map(line -> line.substring(name.length() + 1).strip())
                .findFirst();
    }

    /** Whether it is of the record's model and operation, and was written during the record's call. */
    boolean belongsTo(RecordSummary summary) {
        Instant end = summary.time();
        return end != null
                && model.equals(summary.model())
                && stem(operation).equals(stem(summary.operation()))
                && new TimeWindow(end.minus(summary.duration()), end).nearlyHolds(time);
    }

    /** A tool loop's files and its record differ in the end of the operation's name. */
    private static String stem(String operation) {
        return operation.replaceFirst("-(?:raw|summary|error)$", "");
    }
}
