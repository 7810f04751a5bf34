package dev.shakedown.util.input;

import static java.util.Objects.requireNonNull;

import java.time.Duration;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Matcher;
import java.util.regex.Pattern;

/** Reads lengths of time such as {@code 500ms}, {@code 1.5s} and {@code 1h30m}. */
public final class Durations {
    private static final Pattern TERM = Pattern.compile("\\s*(\\d{1,9}(?:\\.\\d{1,9})?)\\s*(ms|s|m|h)\\s*");
    private static final Map<String, Long> MILLIS = Map.of("ms", 1L, "s", 1_000L, "m", 60_000L, "h", 3_600_000L);

    /** A hundred years. Timers count nanoseconds, which overflow at about three hundred. */
    private static final long LONGEST_MILLIS = Duration.ofDays(36_525).toMillis();

    private Durations() {}

    /** As {@link #parse} reads it, to the millisecond. */
    public static String format(Duration duration) {
        return Duration.ofMillis(duration.toMillis())
                .toString()
                .substring("PT".length())
                .toLowerCase(Locale.ROOT);
    }

    public static Optional<Duration> parse(String text) {
        Matcher term = TERM.matcher(text);
        double millis = 0;
        int position = 0;
        while (term.region(position, text.length()).lookingAt()) {
            millis += Double.parseDouble(term.group(1)) * requireNonNull(MILLIS.get(term.group(2)));
            position = term.end();
        }
        return position > 0 && position == text.length() && millis <= LONGEST_MILLIS
                ? Optional.of(Duration.ofMillis(Math.round(millis)))
                : Optional.empty();
    }
}
