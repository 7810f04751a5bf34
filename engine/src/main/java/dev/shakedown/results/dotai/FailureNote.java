package dev.shakedown.results.dotai;

import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.Optional;
import org.apache.commons.lang3.math.NumberUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A record's {@code failure_analysis}. */
record FailureNote(String type, String reason, Duration timeToFailure) {
    static final String TIMEOUT = "timeout";
    static final String ERROR = "error";
    static final String INFRASTRUCTURE = "infrastructure";

    /** For what somebody wrote in no known shape. It is theirs, so it is never replaced. */
    static final String OTHER = "other";

    /** Reads an empty string, an object, or an object that is encoded in a string. */
    static Optional<FailureNote> read(JsonNode written) {
        JsonNode node = written.isString() ? decoded(written) : written;
        if (node.isMissingNode() || node.isNull() || (node.isContainer() && node.isEmpty())) {
            return Optional.empty();
        }
        if (!node.isObject()) {
            return Optional.of(new FailureNote(OTHER, node.asString(node.toString()), Duration.ZERO));
        }
        // The time is a number, or text such as "1800000" or "1800000ms".
        String time = node.path("time_to_failure")
                .asString("")
                .replaceFirst("ms$", "")
                .strip();
        return Optional.of(new FailureNote(
                node.path("failure_type").asString(OTHER),
                node.path("failure_reason").asString(""),
                Duration.ofMillis((long) NumberUtils.toDouble(time, 0))));
    }

    private static JsonNode decoded(JsonNode text) {
        try {
            return Json.MAPPER.readTree(text.asString());
        } catch (JacksonException e) {
            return text;
        }
    }

    ObjectNode toJson() {
        return Json.MAPPER
                .createObjectNode()
                .put("failure_type", type)
                .put("failure_reason", reason)
                .put("time_to_failure", timeToFailure.toMillis());
    }
}
