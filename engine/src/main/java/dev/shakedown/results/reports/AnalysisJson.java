package dev.shakedown.results.reports;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.results.failures.EvidencePointer;
import dev.shakedown.results.failures.FailureAnalysis;
import dev.shakedown.results.failures.FailureCategory;
import dev.shakedown.results.failures.FailurePhase;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialStatus;
import org.jspecify.annotations.Nullable;

/** One trial's failure analysis for programs. Its fields are a contract: they are only ever added to. */
public record AnalysisJson(@JsonUnwrapped Kind kind, String reason, long timeToFailureMs, Pointer evidence) {
    record Kind(
            TrialStatus status,
            Blame blame,
            FailureCause cause,
            FailureCategory category,
            FailurePhase phase,
            String summary) {}

    record Pointer(@JsonUnwrapped EvidencePointer place, String text) {}

    /** Null if it passed. */
    public static @Nullable AnalysisJson of(StoredTrial trial) {
        return FailureAnalysis.of(trial).map(AnalysisJson::of).orElse(null);
    }

    static AnalysisJson of(FailureAnalysis analysis) {
        Failure failure = analysis.failure();
        Kind kind = new Kind(
                failure.status(),
                failure.blame(),
                failure.cause(),
                analysis.category(),
                analysis.phase(),
                analysis.summary());
        Pointer evidence = new Pointer(analysis.evidence(), analysis.evidence().text());
        return new AnalysisJson(kind, failure.reason(), analysis.timeToFailure().toMillis(), evidence);
    }
}
