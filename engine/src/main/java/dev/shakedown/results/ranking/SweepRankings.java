package dev.shakedown.results.ranking;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.reports.TextTable;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** All that a judge said of a sweep, and what it cost. */
public final class SweepRankings {
    private final StoredSweep sweep;
    private final String judge;
    private final List<AttemptRanking> rankings;
    private final int calls;
    private final @Nullable BigDecimal cost;

    /** One model over the contests that it took part in. */
    private record Mean(StoredModel model, int contests, long wins, double total) {}

    SweepRankings(
            StoredSweep sweep, String judge, List<AttemptRanking> rankings, int calls, @Nullable BigDecimal cost) {
        this.sweep = sweep;
        this.judge = judge;
        this.rankings = rankings;
        this.calls = calls;
        this.cost = cost;
    }

    public boolean isComplete() {
        return rankings.stream().allMatch(ranking -> ranking.error() == null);
    }

    public void printTable(PrintWriter out) {
        for (AttemptRanking ranking : rankings) {
            ComparedTrials contest = ranking.contest();
            out.println(DisplayValues.line(
                    contest.task().suite() + "/" + contest.task().id() + ", repeat " + contest.repeat()
                            + (ranking.error() == null ? "" : ": not ranked: " + ranking.error())));
            printPlaces(ranking.places(), out);
            out.println();
        }
        TextTable means = new TextTable("Model", ">Contests", ">First places", ">Mean total");
        means().forEach(mean -> means.add(
                named(mean.model()),
                DisplayValues.number(mean.contests()),
                DisplayValues.number(mean.wins()),
                score(mean.total())));
        if (rankings.size() > 1 && !means.isEmpty()) {
            means.print(out);
            out.println();
        }
        out.println(DisplayValues.line("The opinion of " + judge + ", in " + Texts.count(calls, "call") + "; cost "
                + DisplayValues.money(cost) + ". It changes no grade."));
    }

    private void printPlaces(List<AttemptRanking.Place> places, PrintWriter out) {
        TextTable table = new TextTable(
                ">Rank", "Model", "Checks", ">Quality", ">Efficiency", ">Performance", ">Communication", ">Total");
        places.forEach(place -> table.add(
                Integer.toString(place.rank()),
                named(model(place)),
                place.passed() ? "passed" : "failed",
                score(place.scores().of(ScoredAspect.QUALITY)),
                score(place.scores().of(ScoredAspect.EFFICIENCY)),
                score(place.scores().of(ScoredAspect.PERFORMANCE)),
                score(place.scores().of(ScoredAspect.COMMUNICATION)),
                score(place.scores().total())));
        if (!table.isEmpty()) {
            table.print(out);
        }
        places.stream()
                .filter(place -> !place.scores().reasons().isBlank())
                .forEach(place -> out.println("  "
                        + DisplayValues.line(
                                named(model(place)) + ": " + place.scores().reasons())));
    }

    public void printJson(PrintWriter out) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("sweep", sweep.id())
                .put("judge", judge)
                .put("calls", calls)
                .put("cost_usd", cost == null ? null : cost.stripTrailingZeros());
        ObjectNode weights = json.putObject("weights");
        for (ScoredAspect aspect : ScoredAspect.values()) {
            weights.put(Texts.label(aspect), aspect.percent / 100.0);
        }
        ArrayNode models = json.putArray("models");
        means().forEach(mean -> add(models, mean.model())
                .put("contests", mean.contests())
                .put("first_places", mean.wins())
                .put("mean_total", mean.total()));
        ArrayNode contests = json.putArray("contests");
        for (AttemptRanking ranking : rankings) {
            ArrayNode places = contests.addObject()
                    .put("suite", ranking.contest().task().suite())
                    .put("task", ranking.contest().task().id())
                    .put("repeat", ranking.contest().repeat())
                    .put("error", ranking.error())
                    .putArray("places");
            ranking.places().forEach(place -> {
                ObjectNode entry = add(places, model(place))
                        .put("rank", place.rank())
                        .put("passed", place.passed())
                        .put("shown", place.shown());
                place.scores().aspects().forEach((aspect, score) -> entry.put(Texts.label(aspect), score));
                entry.put("total", place.scores().total())
                        .put("reasons", place.scores().reasons());
            });
        }
        out.println(JsonText.pretty(json));
    }

    private List<Mean> means() {
        return rankings.stream()
                .flatMap(ranking -> ranking.places().stream())
                .collect(Collectors.groupingBy(AttemptRanking.Place::model, TreeMap::new, Collectors.toList()))
                .values()
                .stream()
                .map(places -> new Mean(
                        model(places.getFirst()),
                        places.size(),
                        places.stream().filter(place -> place.rank() == 1).count(),
                        places.stream()
                                .mapToDouble(place -> place.scores().total())
                                .average()
                                .orElseThrow()))
                .sorted(Comparator.comparingDouble(Mean::total).reversed())
                .toList();
    }

    private StoredModel model(AttemptRanking.Place place) {
        return sweep.models().get(place.model());
    }

    private static ObjectNode add(ArrayNode list, StoredModel model) {
        return list.addObject().put("model", model.name()).put("scripted", model.scripted());
    }

    private static String named(StoredModel model) {
        return DisplayValues.model(model.name(), model.scripted());
    }

    private static String score(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
