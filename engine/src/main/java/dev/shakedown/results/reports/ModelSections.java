package dev.shakedown.results.reports;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that have a row for each model. */
public final class ModelSections {
    /** Beyond this many values of k, a table shows only the first and the last. */
    private static final int MOST_DRAWS = 4;

    private ModelSections() {}

    /** What follows the benchmarks' own tables in the terminal, in Markdown and in HTML. */
    static List<ReportSection> details(ReportParts parts, SweepSummary summary) {
        return List.of(scores(summary, parts.otherScores(summary)), reliability(summary), effort(summary));
    }

    static ReportSection leaderboard(SweepSummary summary) {
        TextTable table = new TextTable()
                .left("Model")
                .right(
                        "Pass rate",
                        "95% interval",
                        "Passed",
                        "First try",
                        "Repaired",
                        "Failed",
                        "Errors",
                        "Skipped",
                        "Cost");
        for (ModelStanding standing : summary.standings()) {
            PassRate rate = standing.passRate();
            table.add(
                    name(standing),
                    DisplayValues.rate(rate.rate()),
                    interval(rate),
                    DisplayValues.number(standing.count(TrialStatus.PASSED)),
                    DisplayValues.number(standing.firstTryPasses()),
                    DisplayValues.number(standing.repairedPasses()),
                    DisplayValues.number(standing.count(TrialStatus.FAILED)),
                    DisplayValues.number(standing.count(TrialStatus.ERROR)),
                    DisplayValues.number(standing.count(TrialStatus.SKIPPED)),
                    DisplayValues.money(standing.cost()));
        }
        return new ReportSection(
                "Leaderboard",
                "Every task weighs the same. Errors and skips are not the model's fault, and are not in its pass rate.",
                table);
    }

    static ReportSection causes(SweepSummary summary) {
        TextTable table = new TextTable().left("Model", "Why it failed", "Furthest stage of those trials");
        for (ModelStanding standing : summary.standings()) {
            if (standing.count(TrialStatus.FAILED) > 0) {
                table.add(
                        name(standing),
                        amongFailed(standing, group -> Texts.label(requireNonNull(group.cause()))),
                        amongFailed(standing, ResultTotals.Group::stage));
            }
        }
        return new ReportSection(
                "Failure causes", "Failed trials, by cause and by the last step that succeeded.", table);
    }

    public static String name(ModelStanding standing) {
        return DisplayValues.model(standing.model().name(), standing.model().scripted());
    }

    static String interval(PassRate rate) {
        return rate.rate() == null
                ? "-"
                : DisplayValues.percent(rate.low()) + " - " + DisplayValues.percent(rate.high());
    }

    /** A table whose first column is to the left, and whose others hold numbers. */
    static TextTable figures(String first, Stream<String> others) {
        return new TextTable().left(first).right(others.toArray(String[]::new));
    }

    private static ReportSection scores(SweepSummary summary, List<String> names) {
        TextTable table = figures("Model", names.stream());
        for (ModelStanding standing : names.isEmpty() ? List.<ModelStanding>of() : summary.standings()) {
            Map<String, Double> means = standing.scores().stream()
                    .collect(Collectors.toMap(ResultTotals.Mean::name, ResultTotals.Mean::value));
            table.add(Stream.concat(Stream.of(name(standing)), names.stream().map(name -> decimal(means.get(name), 3)))
                    .toArray(String[]::new));
        }
        return new ReportSection("Scores", "The mean of each named score over the graded trials that have it.", table);
    }

    private static ReportSection reliability(SweepSummary summary) {
        List<Integer> above = summary.draws().subList(1, summary.draws().size());
        List<Integer> draws = above.size() > MOST_DRAWS ? List.of(2, 3, 5, above.getLast()) : above;
        TextTable table = figures(
                "Model",
                Stream.of("pass@", "pass^").flatMap(kind -> draws.stream().map(k -> kind + k)));
        for (ModelStanding standing : draws.isEmpty() ? List.<ModelStanding>of() : summary.standings()) {
            List<String> row = new ArrayList<>(List.of(name(standing)));
            draws.forEach(k -> row.add(DisplayValues.rate(standing.tasks().passAt(k))));
            draws.forEach(k -> row.add(DisplayValues.rate(standing.tasks().passHat(k))));
            table.add(row.toArray(String[]::new));
        }
        return new ReportSection(
                "Reliability",
                "The chance that one of k trials of a task passes (pass@k), and that all k do (pass^k).",
                table);
    }

    private static ReportSection effort(SweepSummary summary) {
        TextTable table = figures(
                "Model", Stream.of("Turns", "Tokens in", "Tokens out", "Latency p50", "p95", "p99", "Cost per pass"));
        for (ModelStanding standing : summary.standings()) {
            ResultTotals.Latency latency = standing.latency();
            if (latency != null) {
                table.add(
                        name(standing),
                        decimal(standing.perGradedTrial(ResultTotals.Group::turns), 1),
                        decimal(standing.perGradedTrial(group -> group.usage().inputTokens()), 0),
                        decimal(standing.perGradedTrial(group -> group.usage().outputTokens()), 0),
                        DisplayValues.millis(latency.p50()),
                        DisplayValues.millis(latency.p95()),
                        DisplayValues.millis(latency.p99()),
                        standing.count(TrialStatus.PASSED) == 0 ? "-" : DisplayValues.money(standing.costPerPass()));
            }
        }
        return new ReportSection(
                "Effort", "Means for a graded trial. Latency is its time in model calls, without queueing.", table);
    }

    private static String decimal(@Nullable Double value, int places) {
        return value == null ? "-" : String.format(Locale.ROOT, "%,." + places + "f", value);
    }

    private static String amongFailed(ModelStanding standing, Function<ResultTotals.Group, @Nullable String> property) {
        Map<String, Long> counts =
                standing.countBy(group -> group.status() == TrialStatus.FAILED ? property.apply(group) : null);
        return counts.isEmpty()
                ? "-"
                : counts.entrySet().stream()
                        .map(count -> count.getKey() + " " + DisplayValues.number(count.getValue()))
                        .collect(Collectors.joining(", "));
    }
}
