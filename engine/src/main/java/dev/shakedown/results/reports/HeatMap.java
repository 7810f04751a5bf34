package dev.shakedown.results.reports;

import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskGrid;
import java.util.List;

/** The HTML report's task by model grid. Each cell says in figures what its colour shows. */
final class HeatMap {
    /** Shares between none and all fall into so many shades. */
    private static final int MIXED_SHADES = 3;

    private HeatMap() {}

    static void draw(SweepSummary summary, List<TaskGrid.Row> rows, MarkupWriter html) {
        HtmlParts parts = new HtmlParts(html);
        parts.open("Tasks", BreakdownSections.tasksNote(summary));
        html.add("<table class=\"heat\"><thead><tr><th scope=\"col\">Task</th>");
        summary.standings().forEach(standing -> parts.model(standing.model(), "col"));
        html.line("</tr></thead><tbody>");
        String suite = null;
        for (TaskGrid.Row row : rows) {
            if (!row.task().suite().equals(suite)) {
                suite = row.task().suite();
                html.line(
                        "<tr class=\"suite\"><th colspan=\"%d\">%s</th></tr>",
                        summary.standings().size() + 1, suite);
            }
            html.add("<tr><th scope=\"row\">%s</th>", row.task().id());
            for (TrialCounts counts : BreakdownSections.ranked(summary, row)) {
                html.add("<td class=\"%s\">%s</td>", shade(counts), BreakdownSections.cell(counts));
            }
            html.line("</tr>");
        }
        parts.endTable();
        parts.close();
    }

    private static String shade(TrialCounts counts) {
        if (counts.graded() == 0) {
            return "ungraded";
        }
        return "shade" + (counts.passed() == 0 ? 0 : 1 + MIXED_SHADES * counts.passed() / counts.graded());
    }
}
