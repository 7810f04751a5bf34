package dev.shakedown.spi;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A trial's grade. With no failure, it passed. */
public record TrialOutcome(@Nullable Failure failure, Map<String, Double> scores, List<Finding> checks) {
    /** What one criterion found. */
    public record Finding(String name, boolean decides, CheckVerdict verdict) {
        /** Stands between a check's name and that of one of its parts. */
        public static final String PART = " / ";

        /** As it is stored and shown: this finding, and then one for each of its verdict's parts. */
        public List<Finding> flattened() {
            List<Finding> all = new ArrayList<>(List.of(new Finding(name, decides, verdict.withParts(Map.of()))));
            verdict.parts().forEach((part, result) -> all.add(new Finding(name + PART + part, decides, result)));
            return all;
        }
    }

    public static TrialOutcome of(Failure failure) {
        return new TrialOutcome(failure, Map.of(), List.of());
    }

    public TrialStatus status() {
        return failure == null ? TrialStatus.PASSED : failure.status();
    }
}
