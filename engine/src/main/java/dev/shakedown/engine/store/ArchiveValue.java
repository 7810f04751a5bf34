package dev.shakedown.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.util.Json;
import io.vertx.core.buffer.Buffer;
import java.time.DateTimeException;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Base64;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.core.JsonGenerator;
import tools.jackson.databind.JsonNode;

/** The kinds of value in an archive: how each leaves the database as JSON, and what is let back in. */
enum ArchiveValue {
    BOOLEAN("%s", "%s::boolean", "true or false"),
    INTEGER("%s", "%s::integer", "a whole number"),
    /** Of tokens or milliseconds. It is bounded so that no sum overflows. */
    AMOUNT("%s", "%s::bigint", "a whole number that is not negative"),
    /** Counted from 1 within the archive, since the database's own numbers mean nothing elsewhere. */
    ATTEMPT("array_position($2::integer[], %s)", "%s::integer", "one of the manifest's attempts"),
    TEXT("%s", "%s::text", "text"),
    TIME("%s", "%s::timestamptz", "a time"),
    MONEY("%s::text", "%s::text::numeric", "an amount, as text"),
    JSON("%s::text", "%s::text::jsonb", "JSON with no huge number"),
    /** One of {@link JsonDocuments}, as a string, so that it comes back byte for byte. */
    DOCUMENT("%s", "%s::bytea", "text"),
    BYTES("%s", "%s::bytea", "base64");

    private static final long MOST_AMOUNT = 1L << 40;
    private static final double MOST_NUMBER = 1e100;
    private static final Pattern DOLLARS = Pattern.compile("\\d{1,30}(\\.\\d{1,400})?");

    private final String selected;
    private final String inserted;
    private final String wanted;

    ArchiveValue(String selected, String inserted, String wanted) {
        this.selected = selected;
        this.inserted = inserted;
        this.wanted = wanted;
    }

    String select(String column) {
        return selected.formatted(column);
    }

    String parameter(int number) {
        return inserted.formatted("$" + number);
    }

    /** What such a value is, for an error message. */
    String wanted() {
        return wanted;
    }

    /** @param value as {@link #select} gives it */
    void write(JsonGenerator json, Object value, ArchiveMask mask) {
        switch (this) {
            case BOOLEAN -> json.writeBoolean((Boolean) value);
            case INTEGER, AMOUNT, ATTEMPT -> json.writeNumber(((Number) value).longValue());
            case TEXT -> json.writeString(mask.text((String) value));
            case TIME -> json.writeString(((OffsetDateTime) value).toInstant().toString());
            case MONEY -> json.writeString((String) value);
            case JSON -> json.writeRawValue(mask.json((String) value));
            case DOCUMENT -> json.writeString(mask.json(((Buffer) value).toString(UTF_8)));
            case BYTES -> json.writeBinary(mask.bytes(((Buffer) value).getBytes()));
        }
    }

    /** The value for its {@link #parameter}, or null if it is not of this kind. */
    @Nullable
    Object read(JsonNode node, int attempts) {
        try {
            return switch (this) {
                case BOOLEAN -> node.isBoolean() ? node.booleanValue() : null;
                case INTEGER -> within(node, -1, Integer.MAX_VALUE - 1) ? node.intValue() : null;
                case AMOUNT -> within(node, 0, MOST_AMOUNT) ? node.longValue() : null;
                case ATTEMPT -> within(node, 1, attempts) ? node.intValue() - attempts - 1 : null;
                case JSON -> isModest(node) ? Json.write(node) : null;
                case TEXT, TIME, MONEY, DOCUMENT, BYTES -> node.isString() ? parse(node.stringValue()) : null;
            };
        } catch (DateTimeException | IllegalArgumentException e) {
            return null;
        }
    }

    private @Nullable Object parse(String text) {
        return switch (this) {
            case TIME -> text.matches("\\d{4}-.*") ? Instant.parse(text).atOffset(ZoneOffset.UTC) : null;
            case MONEY -> DOLLARS.matcher(text).matches() ? text : null;
            case DOCUMENT -> Buffer.buffer(text);
            case BYTES -> Buffer.buffer(Base64.getDecoder().decode(text));
            default -> text;
        };
    }

    private static boolean within(JsonNode node, long least, long most) {
        return node.isIntegralNumber()
                && node.canConvertToLong()
                && node.longValue() >= least
                && node.longValue() <= most;
    }

    private static boolean isModest(JsonNode node) {
        return node.isNumber()
                ? Math.abs(node.numberValue().doubleValue()) <= MOST_NUMBER
                : node.valueStream().allMatch(ArchiveValue::isModest);
    }
}
