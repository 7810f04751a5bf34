package dev.shakedown.app;

import dev.shakedown.spi.UserError;
import java.time.Duration;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * How a process runs trials. It is known before any part is made.
 *
 * @param flags the names of the plug-ins' flags that were given
 * @param simulated as in {@link PluginContext}
 * @param measured whether trials are counted for Prometheus
 * @param workers null if trials run in this process
 */
public record TrialSettings(
        boolean sandboxed,
        Set<String> flags,
        boolean simulated,
        boolean measured,
        @Nullable Workers workers) {
    public static final TrialSettings USUAL = new TrialSettings(true, Set.of(), false, false, null);

    /** @param heartbeat how long a worker may be silent before its trials go to others */
    public record Workers(String temporalAddress, Duration heartbeat) {}

    /** @throws UserError if a setting is for trials that will not run here */
    public TrialSettings {
        if (workers != null && (!flags.isEmpty() || !sandboxed)) {
            throw new UserError("with --temporal no trial runs here; give "
                    + flags.stream().sorted().findFirst().orElse("--unsafe-no-sandbox") + " to 'shakedown worker'");
        }
    }
}
