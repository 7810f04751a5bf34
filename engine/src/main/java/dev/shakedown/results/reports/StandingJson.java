package dev.shakedown.results.reports;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.results.reports.JsonFields.Counts;
import dev.shakedown.results.reports.JsonFields.ModelName;
import dev.shakedown.results.reports.JsonFields.Rate;
import dev.shakedown.results.statistics.ConfidenceInterval;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.HalfPassLevel;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskResults;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TokenUsage;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.IntFunction;
import org.jspecify.annotations.Nullable;

/** One model's entry in the {@link JsonReport}. */
record StandingJson(
        @JsonUnwrapped ModelName name,
        @JsonUnwrapped Counts counts,
        @JsonUnwrapped Rate rate,
        @Nullable BigDecimal costUsd,
        @Nullable BigDecimal spentUsd,
        boolean judgedItself,
        long reviewed,
        long overruled,
        @JsonUnwrapped Work work,
        @JsonUnwrapped Statistics statistics,
        Map<String, Double> scores,
        Map<String, Double> scoresWhenPassed,
        @Nullable HalfPassJson halfPass,
        @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable Map<String, Object> settings) {
    record Work(
            long passedFirstTry,
            long passedAfterRepair,
            long turns,
            long modelMs,
            TokenUsage usage,
            Map<String, Long> stages,
            Map<FailureCause, Long> causes,
            Map<String, Long> skipReasons,
            Map<String, Long> servedBy,
            Calls calls) {}

    record Calls(long sent, long refused, long lost, long reused) {}

    record Statistics(
            long tasksGraded,
            long notRun,
            double errorRate,
            @Nullable Double firstTryRate,
            ConfidenceInterval passRateRange,
            @Nullable BigDecimal costPerPassUsd,
            ResultTotals.@Nullable Latency latencyMs,
            Map<Integer, ?> passAtK,
            Map<Integer, ?> passHatK,
            Map<Integer, ?> tasksAtK) {}

    static StandingJson of(
            SweepSummary summary, ModelStanding standing, @Nullable HalfPassLevel halfPass, boolean withSettings) {
        Map<String, Double> scores = new LinkedHashMap<>();
        standing.scores().forEach(score -> scores.put(score.name(), score.value()));
        return new StandingJson(
                ModelName.of(standing.model()),
                Counts.of(standing::count),
                Rate.of(standing.passRate()),
                JsonText.amount(standing.cost()),
                JsonText.amount(standing.spent()),
                summary.sweep().judgedBy(standing.model()),
                standing.reviews().trials(),
                standing.reviews().overruled(),
                work(standing),
                statistics(standing, summary.draws()),
                scores,
                standing.scoresWhenPassed(),
                HalfPassJson.of(halfPass),
                withSettings ? standing.model().settings() : null);
    }

    private static Work work(ModelStanding standing) {
        CallLedger.Account account = standing.account();
        return new Work(
                standing.firstTryPasses(),
                standing.repairedPasses(),
                standing.turns(),
                standing.modelMillis(),
                standing.usage(),
                standing.countBy(ResultTotals.Group::stage),
                standing.countBy(ResultTotals.Group::cause),
                standing.skipReasons(),
                standing.countBy(group -> group.servedBy().isEmpty() ? null : group.servedBy()),
                new Calls(
                        account.calls(),
                        account.refused(),
                        account.lost(),
                        account.reused().replies()));
    }

    private static Statistics statistics(ModelStanding standing, List<Integer> draws) {
        TaskResults tasks = standing.tasks();
        return new Statistics(
                tasks.tasksGraded(1),
                standing.notRun(),
                ErrorLimit.rate(tasks.total()),
                tasks.firstTryRate(),
                tasks.range(),
                JsonText.amount(standing.costPerPass()),
                standing.latency(),
                byDraws(draws, tasks::passAt),
                byDraws(draws, tasks::passHat),
                byDraws(draws, tasks::tasksGraded));
    }

    private static Map<Integer, ?> byDraws(List<Integer> draws, IntFunction<@Nullable Number> figure) {
        Map<Integer, @Nullable Number> figures = new LinkedHashMap<>();
        draws.forEach(k -> figures.put(k, figure.apply(k)));
        return figures;
    }
}
