package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.failures.SweepFailures;
import dev.shakedown.results.statistics.LevelResults;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskGrid;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.io.PrintWriter;
import java.time.ZoneOffset;
import java.time.format.DateTimeFormatter;
import java.util.List;
import java.util.Locale;
import java.util.TreeMap;

/** One page that can be forwarded: it loads nothing and runs no script. */
public final class HtmlReport {
    private static final DateTimeFormatter DATE = DateTimeFormatter.ofPattern(
                    "d MMMM yyyy, HH:mm 'UTC'", Locale.ENGLISH)
            .withZone(ZoneOffset.UTC);

    private HtmlReport() {}

    /** @param transcripts whether the failed trials are shown in full */
    public static void write(
            SweepStore store, ReportParts parts, SweepSummary summary, boolean transcripts, PrintWriter out)
            throws InterruptedException {
        StoredSweep sweep = summary.sweep();
        HeadToHead headToHead = HeadToHead.of(store, summary);
        List<TaskGrid.Row> tasks = TaskGrid.hardest(store, sweep, BreakdownSections.MOST_ROWS);
        List<ReportSection> failures = FailureSections.of(sweep, SweepFailures.of(store, sweep));
        MarkupWriter html = new MarkupWriter(out);
        HtmlParts page = new HtmlParts(html);
        head(sweep, html, out);
        html.line("<body><main><header><p class=\"brand\">Shakedown report</p>");
        html.line("<h1>%s</h1>", sweep.name() == null ? "Sweep " + sweep.id() : sweep.name());
        html.line(
                "<p class=\"note\">%s &#183; %s</p>", DATE.format(sweep.createdAt()), ReportOverview.progress(summary));
        html.line("<p class=\"lead\">%s</p>", headToHead.headline());
        page.notices(ReportOverview.conditions(parts, sweep));
        html.line("</header>");
        HtmlLeaderboard.draw(summary, html);
        LevelResults levels = LevelResults.of(summary);
        LevelPlot.draw(levels, html);
        page.section(LevelSections.rates(levels));
        headToHead.draw(html);
        CostPlot.draw(summary, html);
        parts.sections(store, summary).forEach(page::section);
        ModelSections.details(parts, summary).forEach(page::section);
        BreakdownSections.usual(summary).forEach(page::section);
        page.section(BreakdownSections.tags(summary));
        CauseBars.draw(summary, html);
        failures.forEach(page::section);
        HeatMap.draw(summary, tasks, html);
        if (transcripts) {
            HtmlFailedTrials.draw(store, parts, summary, html);
        }
        page.section(setUp(sweep));
        html.line("</main></body></html>");
    }

    private static void head(StoredSweep sweep, MarkupWriter html, PrintWriter out) {
        html.line("""
                <!DOCTYPE html>
                <html lang="en"><head><meta charset="utf-8">
                <meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
                <meta name="viewport" content="width=device-width, initial-scale=1">
                <title>%s</title><style>""", ReportOverview.title(sweep));
        out.print(JarResources.text(HtmlReport.class, "report.css"));
        html.line("</style></head>");
    }

    /** A provider's address stays out of a page that gets passed on. */
    private static ReportSection setUp(StoredSweep sweep) {
        TextTable table = new TextTable().left("Setting", "Value");
        table.add("Sweep", sweep.id());
        table.add("Seed", String.valueOf(sweep.settings().rules().seed()));
        table.add(
                "Most turns",
                DisplayValues.number(sweep.settings().rules().maxIterations())
                        + (sweep.settings().rules().defaultTurns() ? ", or the suite's own default" : ""));
        new TreeMap<>(sweep.tools()).forEach((tool, version) -> table.add(tool, String.valueOf(version)));
        sweep.models().stream()
                .filter(model -> model.settings().containsKey("id"))
                .forEach(model -> table.add(
                        model.name(),
                        model.settings().get("id") + " "
                                + Json.writeSorted(model.settings().get("params"))));
        return new ReportSection("Set-up", "What it takes to run this again.", table);
    }
}
