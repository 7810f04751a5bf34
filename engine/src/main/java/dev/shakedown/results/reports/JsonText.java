package dev.shakedown.results.reports;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What the JSON outputs share. */
public final class JsonText {
    private JsonText() {}

    public static String pretty(JsonNode value) {
        return wellFormed(Json.MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value));
    }

    public static String line(JsonNode value) {
        return wellFormed(Json.write(value));
    }

    public static @Nullable BigDecimal amount(@Nullable BigDecimal usd) {
        return usd == null ? null : usd.stripTrailingZeros();
    }

    public static ObjectNode usage(TokenUsage usage) {
        return Json.MAPPER
                .createObjectNode()
                .put("input_tokens", usage.inputTokens())
                .put("output_tokens", usage.outputTokens())
                .put("cache_read_tokens", usage.cacheReadTokens())
                .put("cache_write_tokens", usage.cacheWriteTokens())
                .put("reasoning_tokens", usage.reasoningTokens());
    }

    public static @Nullable ObjectNode failure(@Nullable Failure failure) {
        return failure == null
                ? null
                : Json.MAPPER
                        .createObjectNode()
                        .put("blame", Texts.label(failure.blame()))
                        .put("cause", Texts.label(failure.cause()))
                        .put("reason", failure.reason());
    }

    public static ArrayNode checks(TrialOutcome outcome) {
        ArrayNode checks = Json.MAPPER.createArrayNode();
        outcome.checks()
                .forEach(finding -> checks.addObject()
                        .put("name", finding.name())
                        .put("passed", finding.verdict().passed())
                        .put("decides", finding.decides())
                        .put("detail", finding.verdict().detail()));
        return checks;
    }

    /** UTF-8 has no lone surrogates, a terminal obeys C1 controls, and some readers end a line at Unicode's separators. */
    private static String wellFormed(String json) {
        return ControlCharacters.replace(
                json, unsafe -> Character.isSurrogate((char) unsafe) ? "\uFFFD" : ControlCharacters.escape(unsafe));
    }
}
