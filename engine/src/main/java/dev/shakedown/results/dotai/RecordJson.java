package dev.shakedown.results.dotai;

import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.JsonList;
import dev.shakedown.util.input.TextFiles;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Locale;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;
import tools.jackson.databind.ObjectWriter;
import tools.jackson.databind.cfg.JsonNodeFeature;
import tools.jackson.databind.node.ObjectNode;

/** Whole records, as JSON. Reading one and writing it again keeps every key, their order, and every number. */
final class RecordJson {
    private static final ObjectReader READER = Json.MAPPER
            .readerFor(JsonNode.class)
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS)
            .without(DeserializationFeature.FAIL_ON_TRAILING_TOKENS, DeserializationFeature.USE_LONG_FOR_INTS)
            .without(JsonNodeFeature.STRIP_TRAILING_BIGDECIMAL_ZEROES);
    private static final ObjectWriter WRITER =
            Json.MAPPER.writer().without(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN);
    private static final Pattern LONE_SURROGATE = Pattern.compile("\\p{Cs}");

    private RecordJson() {}

    /** What a record says about its call. */
    record Call(String model, Duration duration, TokenUsage usage, int iterations, long toolCalls) {}

    /** @throws UserError that names the file, if it holds anything but records */
    static List<JsonNode> read(Path file) {
        InputProblems problems = new InputProblems();
        String text = TextFiles.read(file, problems).orElse("");
        problems.throwIfAny();
        List<JsonNode> values;
        try {
            values = READER.<JsonNode>readValues(READER.createParser(text)).readAll();
        } catch (JacksonException e) {
            String line = e.getLocation() == null ? "" : ":" + e.getLocation().getLineNr();
            throw new UserError(file + line + ": is not JSON: " + JsonList.explain(e), e);
        }
        if (values.isEmpty()) {
            throw new UserError(file + ": is empty");
        }
        if (!values.stream().allMatch(value -> value != null && RecordSummary.isRecord(value))) {
            throw new UserError(file + ": is not a dot-ai record, which has metadata and performance.model_version");
        }
        for (JsonNode value : values) {
            String time = value.at("/metadata/timestamp").asString("");
            if (!time.isBlank() && JavaScriptTimes.parse(time).isEmpty()) {
                throw new UserError(file + ": the timestamp '" + Texts.abridge(time, 60)
                        + "' must be written as 2025-10-14T10:00:00Z");
            }
        }
        return values;
    }

    /** UTF-8 has no lone surrogates, so they are escaped. */
    static String line(JsonNode record) {
        return LONE_SURROGATE
                        .matcher(WRITER.writeValueAsString(record))
                        .replaceAll(found -> String.format(
                                Locale.ROOT, "\\\\u%04x", (int) found.group().charAt(0)))
                + "\n";
    }

    /** A record with dot-ai's keys in dot-ai's order. Its {@code metadata} has only a timestamp so far. */
    static ObjectNode begin(String issue, String output, Call call, Instant time) {
        ObjectNode json = Json.MAPPER.createObjectNode();
        json.putObject("input").put("issue", issue);
        json.put("output", output);
        TokenUsage usage = call.usage();
        json.putObject("performance")
                .put("duration_ms", call.duration().toMillis())
                .put("input_tokens", usage.inputTokens())
                .put("output_tokens", usage.outputTokens())
                .put("total_tokens", usage.inputTokens() + usage.outputTokens())
                .put("sdk", RecordScenario.SDK)
                .put("model_version", call.model())
                .put("iterations", call.iterations())
                .put("tool_calls_executed", call.toolCalls())
                .put("cache_read_tokens", usage.cacheReadTokens())
                .put("cache_creation_tokens", usage.cacheWriteTokens());
        json.putObject("metadata").put("timestamp", JavaScriptTimes.format(time));
        return json;
    }

    /** @return the record's {@code metadata} */
    static ObjectNode setNote(JsonNode record, @Nullable FailureNote note) {
        ObjectNode metadata = record.withObjectProperty("metadata");
        return note == null ? metadata.put("failure_analysis", "") : metadata.set("failure_analysis", note.toJson());
    }
}
