package dev.shakedown.results.reports;

import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.spi.TrialStatus;

/** The HTML report's ranking, with each interval drawn. */
final class HtmlLeaderboard {
    private HtmlLeaderboard() {}

    static void draw(SweepSummary summary, MarkupWriter html) {
        HtmlParts parts = new HtmlParts(html);
        ReportSection plain = ModelSections.leaderboard(summary);
        parts.open(plain.title(), plain.note());
        parts.headings(new TextTable()
                .left("Model")
                .right("Pass rate")
                .left("0 to 100%")
                .right("95% interval", "First try", "Passed", "Failed", "Errors", "Skipped", "Cost"));
        for (ModelStanding standing : summary.standings()) {
            PassRate rate = standing.passRate();
            html.add("<tr>");
            parts.model(standing.model(), "row");
            html.add("<td class=\"figure main\">%s</td>", DisplayValues.rate(rate.rate()));
            if (rate.rate() == null) {
                html.add("<td class=\"note\">no graded trial</td>");
            } else {
                parts.whisker("rate", rate.low(), rate.rate(), rate.high());
            }
            parts.figure(ModelSections.interval(rate));
            parts.figure(DisplayValues.rate(standing.tasks().firstTryRate()));
            for (TrialStatus status : TrialStatus.values()) {
                parts.figure(DisplayValues.number(standing.count(status)));
            }
            parts.figure(DisplayValues.money(standing.cost()));
            html.line("</tr>");
        }
        parts.endTable();
        parts.close(ReportOverview.caveats(summary));
    }
}
