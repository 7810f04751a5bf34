package dev.shakedown.ui.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.reports.AnalysisJson;
import dev.shakedown.results.reports.JsonFields;
import dev.shakedown.results.reports.JsonFields.BlamedFailure;
import dev.shakedown.results.reports.JsonFields.CheckResult;
import dev.shakedown.results.reports.MessageJson;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TokenUsage;
import java.math.BigDecimal;
import java.net.URLEncoder;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** A trial as the API shows it. */
record TrialJson(
        @JsonUnwrapped TrialId.Heading heading,
        String sweep,
        boolean scripted,
        String status,
        @Nullable Result result,
        List<MessageJson> messages,
        List<Artifact> artifacts) {
    private static final int MOST_INLINE_CHARACTERS = 512_000;

    record Result(
            @Nullable String answer,
            @Nullable String stage,
            int turns,
            @Nullable BigDecimal costUsd,
            long modelMs,
            long elapsedMs,
            Instant endedAt,
            Map<String, Double> scores,
            TokenUsage usage,
            @Nullable BlamedFailure failure,
            @Nullable AnalysisJson analysis,
            List<CheckResult> checks,
            int grade,
            JsonFields.@Nullable ReviewFields review) {}

    record Artifact(
            String name,
            String mediaType,
            long size,
            String url,
            @Nullable String text) {}

    static Result result(StoredTrial trial) {
        Submission submission = trial.submission();
        TrialUsage effort = trial.effort();
        return new Result(
                submission == null ? null : submission.answer(),
                submission == null ? null : submission.stage(),
                effort.turns(),
                effort.cost(),
                effort.modelTime().toMillis(),
                trial.elapsed().toMillis(),
                trial.endedAt(),
                trial.outcome().scores(),
                effort.usage(),
                BlamedFailure.of(trial.outcome().failure()),
                AnalysisJson.of(trial),
                CheckResult.of(trial.outcome()),
                trial.grade(),
                JsonFields.ReviewFields.of(trial.review()));
    }

    /** @param trial the path of the trial in the API */
    static List<Artifact> artifacts(Transcript transcript, String trial) {
        UnaryOperator<String> url = name -> trial + "/artifact?name=" + URLEncoder.encode(name, UTF_8);
        List<Artifact> artifacts = new ArrayList<>();
        long inline = 0;
        for (Map.Entry<String, String> attachment : transcript.attachments().entrySet()) {
            String name = attachment.getKey();
            String text = attachment.getValue();
            inline += text.length();
            String shown = inline <= MOST_INLINE_CHARACTERS ? text : null;
            artifacts.add(new Artifact(name, "text/plain", text.length(), url.apply(name), shown));
        }
        transcript.images().forEach((name, image) -> {
            long size = image.base64().replace("=", "").length() * 3L / 4;
            artifacts.add(new Artifact(name, image.mediaType(), size, url.apply(name), null));
        });
        return artifacts;
    }
}
