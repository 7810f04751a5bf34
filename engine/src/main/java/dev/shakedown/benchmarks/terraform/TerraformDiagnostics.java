package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.MachineSession;
import dev.shakedown.util.Texts;
import java.util.Arrays;
import java.util.Comparator;
import java.util.List;
import java.util.StringJoiner;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Words the tool's errors in the same way on every run, since a resumed trial replays only while its requests match. */
final class TerraformDiagnostics {
    private static final int MOST = 12;
    private static final int LONGEST = 2000;
    private static final Pattern RANDOM_ID = Pattern.compile("\\p{XDigit}{8}(-\\p{XDigit}{4}){3}-\\p{XDigit}{12}");
    private static final Pattern SCRATCH = Pattern.compile("(?<![\\w/.-])/[\\w/.-]{0,200}/shakedown-\\p{XDigit}{16}");
    private static final Pattern TIMESTAMP = Pattern.compile("\\d{4}-\\d\\d-\\d\\dT\\d\\d:\\d\\d:\\d\\d(\\.\\d+)?Z");
    private static final Pattern ERROR_START = Pattern.compile("^(?=Error: |Warning: )", Pattern.MULTILINE);

    private record LocatedError(String file, long line, String text) {}

    private TerraformDiagnostics() {}

    /** The errors of a command that failed. Never empty. */
    static String errors(MachineSession.Output output) {
        List<String> errors = messages(output)
                .flatMap(TerraformDiagnostics::diagnostics)
                .filter(diagnostic -> TerraformJson.text(diagnostic, "severity").equals("error"))
                .map(TerraformDiagnostics::render)
                .sorted(Comparator.comparing(LocatedError::file)
                        .thenComparingLong(LocatedError::line)
                        .thenComparing(LocatedError::text))
                .map(LocatedError::text)
                .toList();
        String text = errors.isEmpty() ? ofText(output.stderr()) : join(errors);
        return text.isEmpty() ? "The command ended with exit code " + output.exitCode() + "." : text;
    }

    /** The errors in output that was written for people. */
    static String ofText(String output) {
        List<String> errors = ERROR_START
                .splitAsStream(output)
                .filter(part -> part.startsWith("Error: "))
                .map(TerraformDiagnostics::withoutVaryingParts)
                .sorted()
                .toList();
        // A crash goes on with a stack trace, which is never the same twice.
        return join(errors.isEmpty() ? List.of(withoutVaryingParts(output.split("\ngoroutine ", 2)[0])) : errors);
    }

    /** All that a command said, for people. */
    static String log(MachineSession.Output output) {
        List<JsonNode> messages = messages(output).toList();
        String said = messages.isEmpty()
                ? output.stdout()
                : messages.stream().flatMap(TerraformDiagnostics::lines).collect(Collectors.joining("\n", "", "\n"));
        return Texts.abridge(said + output.stderr(), 200_000);
    }

    private static Stream<String> lines(JsonNode message) {
        if (TerraformJson.isTrue(message.path("valid"))) {
            return Stream.of("The configuration is valid.");
        }
        return message.has("diagnostic") || message.has("diagnostics")
                ? diagnostics(message)
                        .filter(diagnostic ->
                                !TerraformJson.text(diagnostic, "summary").equals("Deprecated flag: -state"))
                        .map(diagnostic -> render(diagnostic).text())
                : Stream.of(TerraformJson.text(message, "@message"));
    }

    /** {@code validate} writes one object, and the other commands one a line. */
    private static Stream<JsonNode> messages(MachineSession.Output output) {
        return output.stdout().startsWith("{\n")
                ? TerraformJson.parse(output.stdout()).stream()
                : output.stdout()
                        .lines()
                        .filter(line -> line.startsWith("{"))
                        .flatMap(line -> TerraformJson.parse(line).stream());
    }

    private static Stream<JsonNode> diagnostics(JsonNode message) {
        return message.has("diagnostic")
                ? Stream.of(message.path("diagnostic"))
                : message.path("diagnostics").valueStream();
    }

    private static LocatedError render(JsonNode diagnostic) {
        String file = TerraformJson.text(diagnostic.path("range"), "filename");
        JsonNode start = diagnostic.path("range").path("start").path("line");
        long line = start.isInt() ? start.intValue() : 0;
        JsonNode snippet = diagnostic.path("snippet");
        StringJoiner text = new StringJoiner("\n");
        text.add((TerraformJson.text(diagnostic, "severity").equals("error") ? "Error: " : "Warning: ")
                + sortCycle(TerraformJson.text(diagnostic, "summary")));
        if (diagnostic.has("address")) {
            text.add("  with " + TerraformJson.text(diagnostic, "address"));
        }
        if (!file.isEmpty()) {
            String context = TerraformJson.text(snippet, "context");
            text.add("  on " + file + " line " + line + (context.isEmpty() ? "" : ", in " + context) + ":");
        }
        TerraformJson.text(snippet, "code").lines().forEach(code -> text.add("    " + code));
        snippet.path("values")
                .valueStream()
                .map(value -> "  where " + TerraformJson.text(value, "traversal") + " "
                        + TerraformJson.text(value, "statement"))
                .sorted()
                .forEach(text::add);
        return new LocatedError(
                file,
                line,
                withoutVaryingParts(
                        text.add(TerraformJson.text(diagnostic, "detail")).toString()));
    }

    /** The tool lists a cycle's members in the order of a hash table. */
    private static String sortCycle(String summary) {
        String label = "Cycle: ";
        return summary.startsWith(label)
                ? Arrays.stream(summary.substring(label.length()).split(", ", -1))
                        .sorted()
                        .collect(Collectors.joining(", ", label, ""))
                : summary;
    }

    private static String withoutVaryingParts(String text) {
        String withoutVaryingParts = RANDOM_ID.matcher(text.strip()).replaceAll("<id>");
        withoutVaryingParts = TIMESTAMP.matcher(withoutVaryingParts).replaceAll("<time>");
        return Texts.abridge(SCRATCH.matcher(withoutVaryingParts).replaceAll(""), LONGEST);
    }

    private static String join(List<String> errors) {
        List<String> distinct = errors.stream().distinct().toList();
        String rest =
                distinct.size() > MOST ? "\n\nAnd " + Texts.count(distinct.size() - MOST, "more error") + "." : "";
        return distinct.stream().limit(MOST).collect(Collectors.joining("\n\n")) + rest;
    }
}
