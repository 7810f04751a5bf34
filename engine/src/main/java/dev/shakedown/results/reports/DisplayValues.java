package dev.shakedown.results.reports;

import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.math.MathContext;
import java.math.RoundingMode;
import java.time.Duration;
import java.time.Instant;
import java.time.ZoneId;
import java.time.format.DateTimeFormatter;
import java.util.Locale;
import org.jspecify.annotations.Nullable;

/** Values as a terminal shows them. */
public final class DisplayValues {
    private DisplayValues() {}

    /** Spells control characters out, so that a model's text cannot drive the terminal. */
    public static String text(String untrusted) {
        return ControlCharacters.replace(untrusted.replace("\r\n", "\n"), ControlCharacters::escape);
    }

    /** The same, on one line. */
    public static String line(String untrusted) {
        return text(untrusted).replaceAll("\\s+", " ").strip();
    }

    public static String number(long number) {
        return String.format(Locale.ROOT, "%,d", number);
    }

    /** Only none shows as 0%, and only all as 100%. */
    public static String percent(double share) {
        double shown = share > 0 && share < 1 ? Math.clamp(share, 0.001, 0.999) : share;
        return String.format(Locale.ROOT, "%.1f%%", shown * 100);
    }

    /** With up to six decimals, where one would mislead. */
    public static String finePercent(double share) {
        return String.format(Locale.ROOT, "%.6f", share * 100).replaceFirst("0{1,5}$", "") + "%";
    }

    /** A dash where there is none. */
    public static String rate(@Nullable Double share) {
        return share == null ? "-" : percent(share);
    }

    /** The difference of two rates, in percentage points. */
    public static String points(double difference) {
        return difference == 0 ? "0.0" : String.format(Locale.ROOT, "%+.1f", difference * 100);
    }

    /** Small amounts keep three digits, so that none shows as zero. */
    public static String money(@Nullable BigDecimal usd) {
        if (usd == null) {
            return "unknown";
        }
        BigDecimal rounded = usd.compareTo(BigDecimal.ONE) < 0
                ? usd.round(new MathContext(3)).stripTrailingZeros()
                : usd.setScale(2, RoundingMode.HALF_UP);
        return "$" + rounded.setScale(Math.max(2, rounded.scale())).toPlainString();
    }

    public static String duration(Duration time) {
        if (time.toSeconds() < 60) {
            return time.toSeconds() < 10
                    ? String.format(Locale.ROOT, "%.1fs", time.toMillis() / 1000.0)
                    : time.toSeconds() + "s";
        }
        return time.toHours() == 0
                ? String.format(Locale.ROOT, "%dm%02ds", time.toMinutes(), time.toSecondsPart())
                : String.format(Locale.ROOT, "%dh%02dm", time.toHours(), time.toMinutesPart());
    }

    public static String millis(long millis) {
        return millis < 1_000 ? millis + "ms" : duration(Duration.ofMillis(millis));
    }

    public static String time(Instant instant) {
        return DateTimeFormatter.ofPattern("yyyy-MM-dd HH:mm", Locale.ROOT)
                .format(instant.atZone(ZoneId.systemDefault()));
    }

    public static String outcome(TrialOutcome outcome) {
        Failure failure = outcome.failure();
        return Texts.label(outcome.status())
                + (failure == null
                        ? ""
                        : " (" + Texts.label(failure.blame()) + ", " + Texts.label(failure.cause()) + "): "
                                + failure.reason());
    }

    /** A scripted model is labelled wherever it is named. */
    public static String model(String name, boolean scripted) {
        return scripted ? name + " (scripted)" : name;
    }
}
