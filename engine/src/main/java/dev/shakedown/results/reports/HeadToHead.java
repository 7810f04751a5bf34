package dev.shakedown.results.reports;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.ComparisonPairs;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.PairedResults;
import dev.shakedown.results.statistics.RateDifference;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;

/**
 * Whether the leader's lead is real. The results chose the leader, so the correction covers all pairs, not only its own.
 *
 * @param contenders the best first; scripted models only when there are no others
 * @param pairs the leader as the baseline of each other contender
 */
record HeadToHead(List<ModelStanding> contenders, List<Comparison.Pair> pairs) {
    private static final int MOST_CONTENDERS = 12;

    static HeadToHead of(SweepStore store, SweepSummary summary) throws InterruptedException {
        List<ModelStanding> graded = summary.standings().stream()
                .filter(standing -> standing.passRate().rate() != null)
                .toList();
        boolean allScripted =
                graded.stream().allMatch(standing -> standing.model().scripted());
        List<ModelStanding> contenders = graded.stream()
                .filter(standing -> allScripted || !standing.model().scripted())
                .limit(MOST_CONTENDERS)
                .toList();
        if (contenders.size() < 2) {
            return new HeadToHead(contenders, List.of());
        }
        List<String> names =
                contenders.stream().map(standing -> standing.model().name()).toList();
        Comparison all = Comparison.of(store, ComparisonPairs.within(summary.sweep(), names), ErrorLimit.DEFAULT);
        return new HeadToHead(contenders, all.pairs().subList(0, contenders.size() - 1));
    }

    String headline() {
        if (contenders.isEmpty()) {
            return "No trial has been graded.";
        }
        ModelStanding leader = contenders.getFirst();
        String rate = ModelSections.name(leader) + " passes "
                + DisplayValues.rate(leader.passRate().rate()) + " (95% interval "
                + ModelSections.interval(leader.passRate()) + ").";
        List<String> sentences = new ArrayList<>(List.of(rate));
        namesWith(Comparison.Verdict.WORSE).ifPresent(names -> sentences.add("It is better than " + names + "."));
        namesWith(Comparison.Verdict.BETTER)
                .ifPresent(names -> sentences.add("On the tasks that they share, it is worse than " + names + "."));
        namesWith(Comparison.Verdict.UNDECIDED)
                .ifPresent(names -> sentences.add("These tasks cannot tell it from " + names + "."));
        namesWith(Comparison.Verdict.NO_VERDICT)
                .ifPresent(names -> sentences.add("There is no verdict against " + names + "."));
        return String.join(" ", sentences);
    }

    void draw(MarkupWriter html) {
        if (pairs.isEmpty()) {
            return;
        }
        HtmlParts parts = new HtmlParts(html);
        parts.open("Against " + ModelSections.name(contenders.getFirst()), ComparisonReport.method(pairs));
        parts.headings(new TextTable()
                .left("Model", "Verdict")
                .right("Difference")
                .left("-100 to +100")
                .right("95% interval", "p", "Tasks won", "Tasks lost"));
        for (Comparison.Pair pair : pairs) {
            PairedResults paired = pair.results();
            RateDifference difference = paired.difference();
            html.add("<tr>");
            parts.model(paired.candidate().compared().model(), "row");
            html.add(
                    "<td><span class=\"verdict %s\">%s</span></td>",
                    Texts.label(pair.verdict()), ComparisonReport.verdict(pair));
            if (difference == null) {
                html.add("<td></td><td></td>");
            } else {
                parts.figure(DisplayValues.points(difference.mean()));
                parts.whisker(
                        "difference",
                        (difference.interval().low() + 1) / 2,
                        (difference.mean() + 1) / 2,
                        (difference.interval().high() + 1) / 2);
            }
            parts.figure(ComparisonReport.interval(difference));
            parts.figure(ComparisonReport.pValue(pair.adjustedP()));
            parts.figure(DisplayValues.number(paired.gains().count()));
            parts.figure(DisplayValues.number(paired.losses().count()));
            html.line("</tr>");
        }
        parts.endTable();
        parts.close(ComparisonReport.reasons(pairs));
    }

    private Optional<String> namesWith(Comparison.Verdict verdict) {
        List<String> names = pairs.stream()
                .filter(pair -> pair.verdict() == verdict)
                .map(pair -> pair.results().candidate().compared().model())
                .map(model -> DisplayValues.model(model.name(), model.scripted()))
                .toList();
        if (names.size() < 2) {
            return names.stream().findFirst();
        }
        return Optional.of(String.join(", ", names.subList(0, names.size() - 1)) + " and " + names.getLast());
    }
}
