package dev.shakedown.results.reports;

import dev.shakedown.util.Json;
import java.math.BigDecimal;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.PropertyNamingStrategies;
import tools.jackson.databind.cfg.EnumFeature;
import tools.jackson.databind.json.JsonMapper;

/**
 * Writes the JSON that other programs read. A record's components are its fields, in their order and in snake case,
 * nulls included. An enum constant is written in lower case.
 */
public final class JsonText {
    private static final JsonMapper MAPPER = Json.MAPPER
            .rebuild()
            .propertyNamingStrategy(PropertyNamingStrategies.SNAKE_CASE)
            .enable(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
            .build();

    private JsonText() {}

    /** For a program alone: control characters may be left as they are. */
    public static String compact(Object value) {
        return MAPPER.writeValueAsString(value);
    }

    public static String pretty(Object value) {
        return wellFormed(MAPPER.writerWithDefaultPrettyPrinter().writeValueAsString(value));
    }

    public static String line(Object value) {
        return wellFormed(compact(value));
    }

    public static @Nullable BigDecimal amount(@Nullable BigDecimal usd) {
        return usd == null ? null : usd.stripTrailingZeros();
    }

    /** UTF-8 has no lone surrogates, a terminal obeys C1 controls, and some readers end a line at Unicode's separators. */
    private static String wellFormed(String json) {
        return ControlCharacters.replace(
                json, unsafe -> Character.isSurrogate((char) unsafe) ? "\uFFFD" : ControlCharacters.escape(unsafe));
    }
}
