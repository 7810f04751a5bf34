package dev.shakedown.engine.check;

import dev.shakedown.engine.reply.MarkdownReply;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.ObjectReader;

/** Compares JSON by value: neither the order of keys nor the spelling of a number counts. */
final class JsonMatch {
    private static final ObjectReader READER = Json.MAPPER
            .reader()
            .with(DeserializationFeature.USE_BIG_DECIMAL_FOR_FLOATS, DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
            .with(StreamReadFeature.STRICT_DUPLICATE_DETECTION);

    /** Backticks on the value's own line, which Markdown takes for inline code and not for a block. */
    private static final Pattern ONE_LINE = Pattern.compile("\\A`++(?:json)?([^`]++)`++\\z");

    private JsonMatch() {}

    /** The JSON is the whole text, or the one value that its fenced blocks hold. */
    static Optional<TextMismatch> mismatch(String text, @Nullable Object expected) {
        JsonNode wanted = READER.readTree(Json.write(expected));
        return parse(ONE_LINE.matcher(text.strip()).replaceFirst("$1"))
                .or(() -> fenced(text))
                .map(found -> found.equals(JsonMatch::compare, wanted)
                        ? Optional.<TextMismatch>empty()
                        : Optional.of(TextMismatch.wrong("is another JSON value: "
                                + ValueDifference.between("", wanted, found).orElseThrow())))
                .orElse(Optional.of(
                        new TextMismatch("is not JSON, where " + ShownValues.value(expected) + " was expected", true)));
    }

    private static Optional<JsonNode> parse(String text) {
        try {
            return Optional.of(READER.readTree(text)).filter(node -> !node.isMissingNode());
        } catch (JacksonException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    private static Optional<JsonNode> fenced(String text) {
        List<JsonNode> values = MarkdownReply.of(text).blocks().stream()
                .flatMap(block -> parse(block.body()).stream())
                .toList();
        return values.stream()
                .findFirst()
                .filter(first -> values.stream().allMatch(value -> value.equals(JsonMatch::compare, first)));
    }

    private static int compare(JsonNode one, JsonNode other) {
        if (one.isNumber() && other.isNumber()) {
            return one.decimalValue().compareTo(other.decimalValue());
        }
        return one.equals(other) ? 0 : 1;
    }
}
