package dev.shakedown.ui.cli;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.app.TrialSettings;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.input.Durations;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import picocli.CommandLine.ITypeConverter;
import picocli.CommandLine.Option;
import picocli.CommandLine.TypeConversionException;

/** The arguments with which a command has workers run its sweeps. */
final class ClusterOptions {
    private static final Duration USUAL_HEARTBEAT = Duration.ofSeconds(30);
    private static final Duration SHORTEST_HEARTBEAT = Duration.ofSeconds(2);
    private static final Duration LONGEST_HEARTBEAT = Duration.ofHours(1);

    @Option(
            names = "--temporal",
            paramLabel = "ADDRESS",
            description =
                    "Have 'shakedown worker' processes run the trials, through the Temporal at this host and port.")
    private @Nullable String address;

    @Option(
            names = "--heartbeat",
            paramLabel = "TIME",
            converter = Heartbeat.class,
            description = "How long a worker may be silent before its trials go to others (default: 30s).")
    private @Nullable Duration heartbeat;

    static final class Heartbeat implements ITypeConverter<Duration> {
        @Override
        public Duration convert(String text) {
            return Durations.parse(text)
                    .filter(time -> time.compareTo(SHORTEST_HEARTBEAT) >= 0 && time.compareTo(LONGEST_HEARTBEAT) <= 0)
                    .orElseThrow(() -> new TypeConversionException("'" + text + "' is not a time from 2s to 1h"));
        }
    }

    /** Null if trials run in this process. */
    TrialSettings.@Nullable Workers workers() {
        if (address == null && heartbeat != null) {
            throw new UserError("--heartbeat needs --temporal");
        }
        return address == null
                ? null
                : new TrialSettings.Workers(address, requireNonNullElse(heartbeat, USUAL_HEARTBEAT));
    }
}
