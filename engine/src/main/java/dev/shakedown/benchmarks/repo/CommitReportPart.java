package dev.shakedown.benchmarks.repo;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.ModelSections;
import dev.shakedown.results.reports.ReportPart;
import dev.shakedown.results.reports.ReportSection;
import dev.shakedown.results.reports.TextTable;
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

/** The tables of a sweep that scored commits. */
final class CommitReportPart implements ReportPart {
    /** FirstMate's three columns come first. */
    private static final List<String> SCORES =
            List.of(CommitScores.CREATION, "executable", "ice", CommitScores.APPLIES, "initialises");

    @Override
    public List<String> conditions(StoredSweep sweep) {
        return sweep.tools().containsKey(RepositoryEnvironment.CHECKS_OF_INTENT)
                ? List.of(
                        "Cases in FirstMate's format have no checks of intent: one passes when a non-empty commit applies.")
                : List.of();
    }

    @Override
    public List<ReportSection> sections(SweepStore store, SweepSummary summary) throws InterruptedException {
        return scoredCommits(summary)
                ? List.of(scores(summary), usage(summary, store.ledger().uses(summary.sweep())))
                : List.of();
    }

    @Override
    public List<String> shownScores(SweepSummary summary) {
        return scoredCommits(summary) ? SCORES : List.of();
    }

    private static boolean scoredCommits(SweepSummary summary) {
        return summary.scoreNames().contains(CommitScores.CREATION);
    }

    private static ReportSection scores(SweepSummary summary) {
        TextTable table = new TextTable()
                .left("Model")
                .right("Commit creation", "Executable", "ICE score", "Applies", "Initialises");
        for (ModelStanding standing : summary.standings()) {
            standing.score(CommitScores.CREATION)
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

    /** Several of a provider's models may share a trial. */
    private static ReportSection usage(SweepSummary summary, List<CallLedger.Use> allUses) {
        TextTable table =
                new TextTable().left("Model", "Answered by").right("Replies", "Tokens in", "Tokens out", "Cost");
        for (ModelStanding standing : summary.standings()) {
            Map<String, List<CallLedger.Use>> byAnswerer = allUses.stream()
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
