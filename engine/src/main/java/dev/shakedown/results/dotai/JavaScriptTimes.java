package dev.shakedown.results.dotai;

import java.time.Instant;
import java.time.LocalDateTime;
import java.time.ZoneOffset;
import java.time.ZonedDateTime;
import java.time.format.DateTimeFormatter;
import java.time.format.DateTimeParseException;
import java.time.temporal.TemporalAccessor;
import java.util.Locale;
import java.util.Optional;
import java.util.regex.Pattern;

/** Timestamps as JavaScript writes them. */
final class JavaScriptTimes {
    private static final DateTimeFormatter MILLISECONDS = DateTimeFormatter.ofPattern(
                    "yyyy-MM-dd'T'HH:mm:ss.SSS'Z'", Locale.ROOT)
            .withZone(ZoneOffset.UTC);

    /** As strftime's %z writes it. */
    private static final Pattern OFFSET_WITHOUT_COLON = Pattern.compile("([+-]\\d\\d)(\\d\\d)$");

    /** Far beyond these, adding a length to a time overflows. */
    private static final TimeWindow YEARS =
            new TimeWindow(Instant.parse("0001-01-01T00:00:00Z"), Instant.parse("9999-12-31T23:59:59Z"));

    private JavaScriptTimes() {}

    static String format(Instant time) {
        return MILLISECONDS.format(time);
    }

    /** Reads ISO 8601. A time without a zone is in UTC. */
    static Optional<Instant> parse(String text) {
        try {
            TemporalAccessor time = DateTimeFormatter.ISO_DATE_TIME.parseBest(
                    OFFSET_WITHOUT_COLON.matcher(text.strip().replace(' ', 'T')).replaceFirst("$1:$2"),
                    ZonedDateTime::from,
                    LocalDateTime::from);
            return Optional.of(
                            time instanceof LocalDateTime local ? local.toInstant(ZoneOffset.UTC) : Instant.from(time))
                    .filter(YEARS::holds);
        } catch (DateTimeParseException e) {
            return Optional.empty();
        }
    }
}
