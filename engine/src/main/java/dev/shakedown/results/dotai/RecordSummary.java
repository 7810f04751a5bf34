package dev.shakedown.results.dotai;

import dev.shakedown.util.Texts;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * What the analysis needs of one record. The whole of it stays on disk.
 *
 * @param index its place in its file, from 0
 * @param operation its {@code test_scenario}, which names the call and not the test
 * @param time when the call ended; null if the record does not say
 * @param output abridged, as is the issue
 * @param callFailed whether its output is an error in place of a reply
 * @param test the test that a synthetic record stands for, or empty
 */
record RecordSummary(
        Path file,
        int index,
        RecordScenario scenario,
        String operation,
        String sdk,
        String model,
        @Nullable Instant time,
        Duration duration,
        String issue,
        String output,
        boolean callFailed,
        long toolCalls,
        @Nullable FailureNote note,
        boolean synthetic,
        String test) {
    static final Comparator<RecordSummary> BY_TIME =
            Comparator.comparing(RecordSummary::time, Comparator.nullsFirst(Comparator.naturalOrder()));

    private static final int LONGEST_TEXT = 400;
    private static final Pattern ERROR =
            Pattern.compile("(?i)(?:API )?error(?: during [\\w ]+)?:|request time(?:out|d out)\\b");

    static boolean isRecord(JsonNode json) {
        return json.at("/performance/model_version").isString()
                && json.path("metadata").isObject();
    }

    static RecordSummary of(Path file, int index, JsonNode json) {
        JsonNode performance = json.path("performance");
        JsonNode metadata = json.path("metadata");
        String sdk = performance.path("sdk").asString(RecordScenario.SDK);
        JsonNode output = json.path("output");
        String text = (output.isContainer() ? output.toString() : output.asString("")).strip();
        return new RecordSummary(
                file,
                index,
                RecordScenario.ofFile(file.getFileName().toString(), sdk)
                        .orElseGet(
                                () -> new RecordScenario(metadata.path("tool").asString(""), "")),
                metadata.path("test_scenario").asString(""),
                sdk,
                performance.path("model_version").asString(),
                JavaScriptTimes.parse(metadata.path("timestamp").asString("")).orElse(null),
                Duration.ofMillis(performance.path("duration_ms").asLong(0)),
                Texts.abridge(json.at("/input/issue").asString(""), LONGEST_TEXT),
                Texts.abridge(text, LONGEST_TEXT),
                isError(text, performance),
                performance.path("tool_calls_executed").asLong(0),
                FailureNote.read(metadata.path("failure_analysis")).orElse(null),
                isSynthetic(performance, metadata),
                metadata.path("test").asString(""));
    }

    /** Marked as such, or in the shape that dot-ai's own instructions give one. */
    private static boolean isSynthetic(JsonNode performance, JsonNode metadata) {
        List<String> tags =
                metadata.path("tags").valueStream().map(tag -> tag.asString("")).toList();
        return metadata.path("synthetic")
                .asBoolean(performance.path("total_tokens").asLong(0) == 0
                        && (tags.contains("synthetic") || tags.containsAll(List.of("infrastructure", "timeout"))));
    }

    /** A reply may start like an error too, but it costs tokens. So does a tool loop, before the call that fails. */
    private static boolean isError(String output, JsonNode performance) {
        return output.startsWith("Error during investigation:")
                || (ERROR.matcher(output).lookingAt()
                        && performance.path("output_tokens").asLong(0) == 0);
    }

    /** Whether it records dot-ai's own judge, and no test. */
    boolean judged() {
        return operation.contains("-comparative-");
    }
}
