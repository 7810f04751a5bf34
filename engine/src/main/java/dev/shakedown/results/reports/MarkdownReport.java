package dev.shakedown.results.reports;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.failures.SweepFailures;
import dev.shakedown.results.statistics.LevelResults;
import dev.shakedown.results.statistics.SweepSummary;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sweep's summary for a pull request, a job's summary page or a wiki. */
final class MarkdownReport {
    private MarkdownReport() {}

    static void write(
            SweepStore store, ReportParts parts, SweepSummary summary, @Nullable BreakdownKind by, PrintWriter out)
            throws InterruptedException {
        List<ReportSection> breakdowns = BreakdownSections.of(store, summary, by);
        SweepFailures failures = SweepFailures.of(store, summary.sweep());
        MarkdownWriter markdown = new MarkdownWriter(out);
        markdown.title(ReportOverview.title(summary.sweep()));
        markdown.paragraph("Status: " + ReportOverview.progress(summary));
        markdown.list(ReportOverview.conditions(parts, summary.sweep()));
        markdown.section(ModelSections.leaderboard(summary));
        markdown.list(ReportOverview.caveats(summary));
        LevelSections.of(LevelResults.of(summary)).forEach(markdown::section);
        parts.sections(store, summary).forEach(markdown::section);
        ModelSections.details(parts, summary).forEach(markdown::section);
        breakdowns.forEach(markdown::section);
        if (by == null) {
            markdown.section(BreakdownSections.tags(summary));
        }
        markdown.section(ModelSections.causes(summary));
        FailureSections.of(summary.sweep(), failures).forEach(markdown::section);
    }
}
