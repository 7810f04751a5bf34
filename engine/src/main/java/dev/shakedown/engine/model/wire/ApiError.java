package dev.shakedown.engine.model.wire;

import dev.shakedown.util.Texts;
import java.util.HashSet;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/**
 * A provider's error, out of any of the shapes that they use. Its text is not yet masked.
 *
 * @param status the HTTP status; for an error under a status of success its own code, or else 0
 * @param codes every type, code and reason that it names, in lower case
 * @param param the request field that it blames, if any
 * @param fields the error object itself
 */
public record ApiError(int status, Set<String> codes, String message, String param, JsonNode fields) {
    private static final int LONGEST_SHOWN = 400;
    private static final Pattern MARKUP = Pattern.compile("<[^<>]{0,200}>");
    private static final Pattern BLANKS = Pattern.compile("[\\s\\p{Cc}]+");
    private static final List<String> CODE_FIELDS =
            List.of("type", "code", "status", "error_type", "error_code", "reason", "quotaId");

    public static ApiError of(int status, String body) {
        JsonNode parsed = LenientJson.parse(body);
        return read(status, parsed.isArray() ? parsed.path(0) : parsed, body);
    }

    static ApiError inside(JsonNode holder) {
        String code = holder.path("error").path("code").asString("");
        int status = code != null && code.matches("[45]\\d\\d") ? Integer.parseInt(code) : 0;
        return read(status, holder, "the server gave no reason");
    }

    private static ApiError read(int status, JsonNode holder, String fallback) {
        JsonNode error = holder.path("error").isObject() ? holder.get("error") : holder;
        Set<String> codes = new HashSet<>();
        for (String field : CODE_FIELDS) {
            error.findValues(field)
                    .forEach(code -> codes.add(LenientJson.text(code).toLowerCase(Locale.ROOT)));
        }
        // OpenRouter's own message is often only "Provider returned error".
        String upstream = LenientJson.arguments(error.path("metadata").path("raw"));
        String message = Stream.of("message", "error", "detail")
                .map(field -> LenientJson.arguments(error.path(field)))
                .filter(text -> !text.isBlank())
                .findFirst()
                .orElse(fallback);
        return new ApiError(
                status,
                codes,
                upstream.isEmpty() ? message : message + ": " + upstream,
                LenientJson.text(error, "param"),
                error);
    }

    /** One short line of a server's text. Mask it first, since this may cut a secret in two. */
    public static String excerpt(String text) {
        String plain =
                text.stripLeading().startsWith("<") ? MARKUP.matcher(text).replaceAll(" ") : text;
        return Texts.abridge(BLANKS.matcher(plain).replaceAll(" ").strip(), LONGEST_SHOWN);
    }
}
