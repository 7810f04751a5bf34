package dev.shakedown.results.ranking;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.JsonFields.ModelName;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.reports.TextTable;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.math.BigDecimal;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** All that a judge said of a sweep, and what it cost. */
public record SweepRankings(
        StoredSweep sweep,
        String judge,
        List<AttemptRanking> rankings,
        int calls,
        @Nullable BigDecimal cost) {
    /** One model over the contests that it took part in. */
    private record Mean(@JsonUnwrapped ModelName name, int contests, long firstPlaces, double meanTotal) {}

    private record Report(
            String sweep,
            String judge,
            int calls,
            @Nullable BigDecimal costUsd,
            Map<ScoredAspect, Double> weights,
            List<Mean> models,
            List<Contest> contests) {}

    private record Contest(
            String suite, String task, int repeat, @Nullable String error, List<Place> places) {}

    private record Place(
            @JsonUnwrapped ModelName name,
            int rank,
            boolean passed,
            int shown,
            @JsonUnwrapped Scores scores) {}

    private record Scores(
            double quality,
            double efficiency,
            double performance,
            double communication,
            double total,
            String reasons) {}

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
        TextTable means = new TextTable().left("Model").right("Contests", "First places", "Mean total");
        means().forEach(mean -> means.add(
                named(mean.name()),
                DisplayValues.number(mean.contests()),
                DisplayValues.number(mean.firstPlaces()),
                score(mean.meanTotal())));
        if (rankings.size() > 1 && !means.isEmpty()) {
            means.print(out);
            out.println();
        }
        out.println(DisplayValues.line("The opinion of " + judge + ", in " + Texts.count(calls, "call") + "; cost "
                + DisplayValues.money(cost) + ". It changes no grade."));
    }

    private void printPlaces(List<AttemptRanking.Place> places, PrintWriter out) {
        TextTable table = new TextTable()
                .right("Rank")
                .left("Model", "Checks")
                .right("Quality", "Efficiency", "Performance", "Communication", "Total");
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
        Map<ScoredAspect, Double> weights = new EnumMap<>(ScoredAspect.class);
        for (ScoredAspect aspect : ScoredAspect.values()) {
            weights.put(aspect, aspect.percent / 100.0);
        }
        List<Contest> contests = rankings.stream().map(this::contest).toList();
        out.println(JsonText.pretty(
                new Report(sweep.id(), judge, calls, JsonText.amount(cost), weights, means(), contests)));
    }

    private Contest contest(AttemptRanking ranking) {
        ComparedTrials trials = ranking.contest();
        List<Place> places = ranking.places().stream()
                .map(place ->
                        new Place(model(place), place.rank(), place.passed(), place.shown(), scores(place.scores())))
                .toList();
        return new Contest(trials.task().suite(), trials.task().id(), trials.repeat(), ranking.error(), places);
    }

    private static Scores scores(AttemptScores scores) {
        return new Scores(
                scores.of(ScoredAspect.QUALITY),
                scores.of(ScoredAspect.EFFICIENCY),
                scores.of(ScoredAspect.PERFORMANCE),
                scores.of(ScoredAspect.COMMUNICATION),
                scores.total(),
                scores.reasons());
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
                .sorted(Comparator.comparingDouble(Mean::meanTotal).reversed())
                .toList();
    }

    private ModelName model(AttemptRanking.Place place) {
        return ModelName.of(sweep.models().get(place.model()));
    }

    private static String named(ModelName model) {
        return DisplayValues.model(model.model(), model.scripted());
    }

    private static String score(double value) {
        return String.format(Locale.ROOT, "%.1f", value);
    }
}
