package dev.shakedown.results.reports;

import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.statistics.LevelResults;
import dev.shakedown.results.statistics.SweepSummary;
import java.io.PrintWriter;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A sweep's summary for a terminal. */
final class TableReport {
    private TableReport() {}

    static void write(
            SweepStore store, ReportParts parts, SweepSummary summary, @Nullable BreakdownKind by, PrintWriter out)
            throws InterruptedException {
        List<ReportSection> breakdowns = BreakdownSections.of(store, summary, by);
        out.println(
                DisplayValues.line(ReportOverview.title(summary.sweep()) + ": " + ReportOverview.progress(summary)));
        ReportOverview.conditions(parts, summary.sweep()).forEach(line -> out.println(DisplayValues.line(line)));
        print(ModelSections.leaderboard(summary).table(), out);
        LevelSections.of(LevelResults.of(summary)).forEach(section -> print(section, out));
        parts.sections(store, summary).forEach(section -> print(section, out));
        ModelSections.details(parts, summary).forEach(section -> print(section.table(), out));
        breakdowns.forEach(section -> print(section, out));
        print(ModelSections.causes(summary).table(), out);
        print(ReportOverview.caveats(summary), out);
    }

    static void print(ReportSection section, PrintWriter out) {
        if (!section.table().isEmpty()) {
            out.println();
            out.println(DisplayValues.line(section.title() + ". " + section.note()));
            section.table().print(out);
        }
    }

    static void print(List<String> lines, PrintWriter out) {
        if (!lines.isEmpty()) {
            out.println();
            lines.forEach(line -> out.println(DisplayValues.line(line)));
        }
    }

    private static void print(TextTable table, PrintWriter out) {
        if (!table.isEmpty()) {
            out.println();
            table.print(out);
        }
    }
}
