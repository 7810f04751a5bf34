package dev.shakedown.engine.model;

import dev.shakedown.engine.model.wire.ApiError;
import dev.shakedown.util.input.Durations;
import io.vertx.core.MultiMap;
import java.time.Duration;
import java.time.Instant;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.util.Optional;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** Finds how long a server asks us to wait, wherever it says so. */
final class RetryHints {
    private static final Pattern NUMBER = Pattern.compile("\\d{1,15}(\\.\\d{1,15})?");
    private static final Pattern IN_WORDS =
            Pattern.compile("(?:try again|retry) in ((?:\\d{1,9}(?:\\.\\d{1,9})?(?:ms|s|m|h)){1,4})\\b");
    private static final double LEAST_EPOCH_SECONDS = 1e9;
    private static final double LEAST_EPOCH_MILLIS = 1e12;

    private RetryHints() {}

    /** @param clock stands in for the response's own date, against which points in time are read */
    static Optional<Duration> read(MultiMap headers, ApiError error, Instant clock) {
        Instant now = date(headers.get("date")).orElse(clock);
        JsonNode fields = error.fields();
        return number(headers.get("retry-after-ms"))
                .map(RetryHints::millis)
                .or(() -> number(headers.get("retry-after")).map(seconds -> millis(seconds * 1_000)))
                .or(() -> date(headers.get("retry-after")).map(time -> Duration.between(now, time)))
                .or(() -> number(fields.path("availability").path("retry_after").asString(""))
                        .map(seconds -> millis(seconds * 1_000)))
                .or(() -> Durations.parse(fields.findPath("retryDelay").asString("")))
                .or(() -> IN_WORDS.matcher(error.message())
                        .results()
                        .findFirst()
                        .flatMap(found -> Durations.parse(found.group(1))))
                .or(() -> number(headers.get("x-ratelimit-reset"))
                        .or(() -> number(fields.findPath("X-RateLimit-Reset").asString("")))
                        .filter(reset -> error.status() == 429)
                        .map(reset -> untilReset(reset, now)))
                .filter(wait -> !wait.isNegative());
    }

    private static Duration untilReset(double reset, Instant now) {
        if (reset < LEAST_EPOCH_SECONDS) {
            return millis(reset * 1_000);
        }
        return millis((reset < LEAST_EPOCH_MILLIS ? reset * 1_000 : reset) - now.toEpochMilli());
    }

    private static Duration millis(double count) {
        return Duration.ofMillis((long) Math.ceil(count));
    }

    private static Optional<Double> number(@Nullable String text) {
        return Optional.ofNullable(text).filter(NUMBER.asMatchPredicate()).map(Double::valueOf);
    }

    private static Optional<Instant> date(@Nullable String text) {
        try {
            return Optional.ofNullable(text)
                    .filter(written -> written.contains(","))
                    .map(written -> DateTimeFormatter.RFC_1123_DATE_TIME.parse(written, Instant::from));
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
