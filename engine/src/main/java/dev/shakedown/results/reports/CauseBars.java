package dev.shakedown.results.reports;

import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.Blame;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.util.Texts;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;

/** The HTML report's causes: one row for each, with a bar for each model. */
final class CauseBars {
    private CauseBars() {}

    static void draw(SweepSummary summary, MarkupWriter html) {
        List<Map<FailureCause, Long>> models = summary.standings().stream()
                .map(standing -> standing.<FailureCause>countBy(ResultTotals.Group::cause))
                .toList();
        Map<FailureCause, Long> totals = new EnumMap<>(FailureCause.class);
        models.forEach(counts -> counts.forEach((cause, trials) -> totals.merge(cause, trials, Long::sum)));
        if (totals.isEmpty()) {
            return;
        }
        long most = models.stream().flatMap(counts -> counts.values().stream()).reduce(1L, Math::max);
        HtmlParts parts = new HtmlParts(html);
        parts.open("Failure causes", "Trials that did not pass. Only those blamed on the model count against it.");
        html.add("<table class=\"causes\"><thead><tr><th scope=\"col\">Cause</th><th scope=\"col\">Blame</th>");
        summary.standings().stream().map(ModelStanding::model).forEach(model -> parts.model(model, "col"));
        html.line("</tr></thead><tbody>");
        Comparator<FailureCause> order =
                Comparator.comparing(FailureCause::blame).thenComparingLong(cause -> -totals.getOrDefault(cause, 0L));
        for (FailureCause cause : totals.keySet().stream().sorted(order).toList()) {
            html.add(
                    "<tr class=\"%s\"><th scope=\"row\">%s</th><td>%s</td>",
                    cause.blame() == Blame.MODEL ? "own" : "other", Texts.label(cause), Texts.label(cause.blame()));
            for (Map<FailureCause, Long> counts : models) {
                long trials = counts.getOrDefault(cause, 0L);
                if (trials == 0) {
                    html.add("<td></td>");
                } else {
                    html.add(
                            "<td><i style=\"width:%.1f%%\"></i>%s</td>",
                            60.0 * trials / most, DisplayValues.number(trials));
                }
            }
            html.line("</tr>");
        }
        parts.endTable();
        parts.close();
    }
}
