package dev.shakedown.engine.store;

import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;

/**
 * An attempt at a sweep whose trials are run by workers.
 *
 * @param lead the number of the attempt that handed it over
 * @param led whether that attempt's process still lives
 * @param interrupted whether it is closing because somebody asked for that
 * @param closeReason what went wrong, if that is why it is closing
 */
public record SweepHandover(
        int lead,
        String sweepId,
        State state,
        boolean led,
        boolean interrupted,
        @Nullable String closeReason) {
    public enum State {
        /** Workers cannot see it yet. */
        DRAFT,
        OPEN,
        /** Its workers are winding down. */
        CLOSING
    }

    /**
     * What workers need beyond the stored sweep.
     *
     * @param version of the engine, which every worker must share
     * @param heartbeatMillis how long a worker may be silent before its trials go to others
     * @param models with the prices and limits that they had when the sweep was handed over. They hold no secret.
     */
    public record Terms(
            String version,
            long heartbeatMillis,
            List<StoredModel> models,
            @Nullable StoredModel judge) {
        public Duration heartbeat() {
            return Duration.ofMillis(heartbeatMillis);
        }
    }

    /**
     * Why no more trials of a model start.
     *
     * @param outOfMoney whether the budget is the cause
     * @param reason as the sweep's report gives it, or empty
     * @param detail for a warning, or empty
     */
    public record Halt(int model, boolean outOfMoney, String reason, String detail) {}

    /** A worker that takes part, with the kinds of environment that it hosts and why it hosts no others. */
    public record Participant(int attempt, String host, long pid, List<String> kinds, List<String> obstacles) {
        public String name() {
            return "the worker on " + host + " (process " + pid + ")";
        }
    }
}
