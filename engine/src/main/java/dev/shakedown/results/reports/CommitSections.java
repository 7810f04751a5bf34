package dev.shakedown.results.reports;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.util.Json;
import dev.shakedown.util.MoneyAmounts;
import dev.shakedown.util.Texts;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** The tables of a sweep that scored commits. In any other sweep they have no rows. */
final class CommitSections {
    /** FirstMate's three columns come first. */
    private static final List<String> SCORES =
            List.of(SweepSummary.COMMIT_CREATION, "executable", "ice", "applies", "initialises");

    private CommitSections() {}

    static ReportSection scores(SweepSummary summary) {
        TextTable table = ModelSections.figures(
                "Model", Stream.of("Commit creation", "Executable", "ICE score", "Applies", "Initialises"));
        for (ModelStanding standing : summary.standings()) {
            standing.score(SweepSummary.COMMIT_CREATION)
                    .ifPresent(all -> table.add(Stream.concat(
                                    Stream.of(ModelSections.name(standing)),
                                    SCORES.stream()
                                            .map(name -> standing.score(name)
                                                    .map(mean -> cell(mean, all.trials()))
                                                    .orElse("-")))
                            .toArray(String[]::new)));
        }
        return new ReportSection(
                "Commits",
                "Each score is a mean over a task's trials, and then over tasks. Where some trials lack it, the cell says how many have it.",
                table);
    }

    /** The named scores that {@link #scores} does not show. */
    static List<String> otherScores(SweepSummary summary) {
        List<String> all = summary.scoreNames();
        return all.contains(SweepSummary.COMMIT_CREATION)
                ? all.stream().filter(name -> !SCORES.contains(name)).toList()
                : all;
    }

    static ReportSection usage(SweepSummary summary) {
        TextTable table = new TextTable("Model", "Answered by", ">Replies", ">Tokens in", ">Tokens out", ">Cost");
        for (ModelStanding standing : summary.standings()) {
            Map<String, List<CallLedger.Use>> byAnswerer = summary.uses().stream()
                    .filter(use -> use.model() == standing.position())
                    .collect(Collectors.groupingBy(
                            use -> answerer(
                                    standing.model(),
                                    use.role(),
                                    summary.sweep().settings().judge()),
                            TreeMap::new,
                            Collectors.toList()));
            byAnswerer.forEach((name, uses) -> table.add(
                    ModelSections.name(standing),
                    name,
                    total(uses, CallLedger.Use::replies),
                    total(uses, CallLedger.Use::inputTokens),
                    total(uses, CallLedger.Use::outputTokens),
                    DisplayValues.money(MoneyAmounts.total(uses, CallLedger.Use::cost))));
        }
        return new ReportSection(
                "Token use", "Totals for the whole sweep, by the provider's model that took each stage.", table);
    }

    private static String cell(ResultTotals.Mean mean, long trials) {
        return String.format(Locale.ROOT, "%.3f", mean.overTasks())
                + (mean.trials() < trials
                        ? " (" + DisplayValues.number(mean.trials()) + " of " + DisplayValues.number(trials) + ")"
                        : "");
    }

    private static String answerer(StoredModel model, ModelRole role, @Nullable StoredModel judge) {
        if (role == ModelRole.JUDGE && judge != null) {
            return judge.settings().getOrDefault("id", judge.name()) + " (judge)";
        }
        JsonNode settings = Json.MAPPER.valueToTree(model.settings());
        String lead = settings.path("id").asString(model.name());
        return settings.path("roles").path(Texts.label(role)).at("/settings/id").asString(lead);
    }

    private static String total(List<CallLedger.Use> uses, ToLongFunction<CallLedger.Use> amount) {
        return DisplayValues.number(uses.stream().mapToLong(amount).sum());
    }
}
