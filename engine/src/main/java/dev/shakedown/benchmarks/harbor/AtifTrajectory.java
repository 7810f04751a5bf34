package dev.shakedown.benchmarks.harbor;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.math.BigDecimal;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** One trial in Harbor's Agent Trajectory Interchange Format. The records' components are its fields. */
@JsonInclude(JsonInclude.Include.NON_NULL)
record AtifTrajectory(
        String schemaVersion, String sessionId, Agent agent, List<Step> steps, Totals finalMetrics, Object extra) {
    static final String VERSION = "ATIF-v1.8";

    record Agent(String name, String version, String modelName) {}

    /** @param message a text, or a list of {@link Part} */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Step(
            int stepId,
            String source,
            Object message,
            @Nullable String modelName,
            @Nullable String reasoningContent,
            @Nullable List<Call> toolCalls,
            @Nullable Observation observation,
            @Nullable Metrics metrics,
            @Nullable Map<String, Object> extra) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Part(
            String type, @Nullable String text, @Nullable ImageSource source) {}

    record ImageSource(String mediaType, String path) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Call(
            String toolCallId,
            String functionName,
            Map<?, ?> arguments,
            @Nullable Map<String, Object> extra) {}

    record Observation(List<Result> results) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Result(
            @Nullable String sourceCallId,
            String content,
            @Nullable Map<String, Object> extra) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Metrics(
            long promptTokens,
            long completionTokens,
            long cachedTokens,
            @Nullable BigDecimal costUsd) {}

    @JsonInclude(JsonInclude.Include.NON_NULL)
    record Totals(
            long totalPromptTokens,
            long totalCompletionTokens,
            long totalCachedTokens,
            @Nullable BigDecimal totalCostUsd,
            int totalSteps) {}
}
