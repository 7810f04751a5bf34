package dev.shakedown.util;

import java.util.LinkedHashMap;
import java.util.Map;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.StreamWriteFeature;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.SerializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** The shared mapper. A plain JSON value is a {@code Map}, {@code List}, {@code String}, number, boolean or null. */
public final class Json {
    public static final JsonMapper MAPPER = JsonMapper.builder()
            .enable(DeserializationFeature.USE_LONG_FOR_INTS)
            .enable(StreamWriteFeature.WRITE_BIGDECIMAL_AS_PLAIN)
            .build();

    /** What a server may refuse, or read as its chat template's own marks. */
    private static final Pattern UNSAFE = Pattern.compile("[\\p{Cc}\\p{Cs}&&[^\\n\\t]]|(?<=<)(?=[|｜])");

    private Json() {}

    /** Untrusted text for a judge's prompt: one JSON string, of about so many characters at most. */
    public static String quote(String text, int limit) {
        return write(Texts.abridge(withoutUnsafeText(text), limit));
    }

    /** Untrusted text without what could upset a judge's server. */
    public static String withoutUnsafeText(String text) {
        return UNSAFE.matcher(text).replaceAll(" ");
    }

    public static String write(@Nullable Object value) {
        return MAPPER.writeValueAsString(value);
    }

    /** With the keys of every map in order, so that equal values give equal text. */
    public static String writeSorted(@Nullable Object value) {
        return MAPPER.writer()
                .with(SerializationFeature.ORDER_MAP_ENTRIES_BY_KEYS)
                .writeValueAsString(value);
    }

    /** @throws JacksonException if the text is not a JSON object */
    @SuppressWarnings("unchecked")
    public static Map<String, Object> readObject(String text) {
        return MAPPER.readValue(text, LinkedHashMap.class);
    }
}
