package dev.shakedown.spi;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A trial's grade. With no failure, it passed. */
public record TrialOutcome(@Nullable Failure failure, Map<String, Double> scores, List<Finding> checks) {
    /** What one criterion found. */
    public record Finding(String name, boolean decides, CheckVerdict verdict) {}

    public static TrialOutcome of(Failure failure) {
        return new TrialOutcome(failure, Map.of(), List.of());
    }

    public TrialStatus status() {
        return failure == null ? TrialStatus.PASSED : failure.status();
    }
}
