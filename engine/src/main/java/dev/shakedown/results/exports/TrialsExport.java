package dev.shakedown.results.exports;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.reports.AnalysisJson;
import dev.shakedown.results.reports.JsonFields;
import dev.shakedown.results.reports.JsonFields.BlamedFailure;
import dev.shakedown.results.reports.JsonFields.CheckResult;
import dev.shakedown.results.reports.JsonFields.ModelName;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.reports.MessageJson;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** JSON Lines, one object for each trial. Its fields are a contract: they are only ever added to. */
public final class TrialsExport {
    private TrialsExport() {}

    private record Line(
            @JsonUnwrapped Subject subject,
            TrialStatus status,
            @JsonUnwrapped Work work,
            int grade,
            Map<String, Double> scores,
            List<CheckResult> checks,
            @Nullable BlamedFailure failure,
            @Nullable AnalysisJson analysis,
            JsonFields.@Nullable ReviewFields review,
            @JsonUnwrapped @Nullable Conversation conversation) {}

    private record Conversation(List<MessageJson> messages, Map<String, String> attachments) {
        static Conversation of(Transcript transcript) {
            return new Conversation(MessageJson.of(transcript), transcript.attachments());
        }
    }

    private record Subject(
            String sweep,
            String trial,
            String suite,
            String task,
            List<String> tags,
            @JsonUnwrapped ModelName name,
            @Nullable String target,
            int repeat) {}

    private record Work(
            @Nullable String answer,
            int turns,
            boolean firstTry,
            @Nullable String stage,
            TokenUsage usage,
            @Nullable BigDecimal costUsd,
            long modelMs,
            long elapsedMs,
            @Nullable String servedBy) {}

    /** @param transcripts whether each line has the conversation and the attachments */
    public static void write(
            SweepStore store, ReportParts parts, StoredSweep sweep, boolean transcripts, PrintWriter out)
            throws InterruptedException {
        store.trials()
                .forEach(
                        sweep,
                        trial -> out.append(JsonText.line(describe(
                                        parts,
                                        sweep,
                                        trial,
                                        transcripts
                                                ? Conversation.of(store.trials().transcript(sweep, trial.key()))
                                                : null)))
                                .append('\n'));
    }

    private static Line describe(
            ReportParts parts, StoredSweep sweep, StoredTrial trial, @Nullable Conversation conversation) {
        TrialOutcome outcome = trial.outcome();
        return new Line(
                subject(parts, sweep, trial),
                outcome.status(),
                work(trial),
                trial.grade(),
                outcome.scores(),
                CheckResult.of(outcome),
                BlamedFailure.of(outcome.failure()),
                AnalysisJson.of(trial),
                JsonFields.ReviewFields.of(trial.review()),
                conversation);
    }

    private static Subject subject(ReportParts parts, StoredSweep sweep, StoredTrial trial) {
        return new Subject(
                sweep.id(),
                TrialName.of(sweep, trial),
                trial.suite(),
                trial.task(),
                trial.tags(),
                ModelName.of(sweep.models().get(trial.key().model())),
                parts.targetName(sweep, trial),
                trial.key().repeat());
    }

    private static Work work(StoredTrial trial) {
        TrialUsage effort = trial.effort();
        Submission submission = trial.submission();
        return new Work(
                submission == null ? null : submission.answer(),
                effort.turns(),
                trial.passedFirstTry(),
                submission == null ? null : submission.stage(),
                effort.usage(),
                JsonText.amount(effort.cost()),
                effort.modelTime().toMillis(),
                trial.elapsed().toMillis(),
                effort.servedBy().isEmpty() ? null : effort.servedBy());
    }
}
