package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredTask;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskGrid;
import dev.shakedown.util.Texts;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The tables that have a column for each model. */
final class BreakdownSections {
    /** More rows than anybody reads. JSON and CSV have them all. */
    static final int MOST_ROWS = 300;

    private BreakdownSections() {}

    /** @param by null for the suites, if there are several */
    static List<ReportSection> of(SweepStore store, SweepSummary summary, @Nullable BreakdownKind by)
            throws InterruptedException {
        return switch (by) {
            case null -> usual(summary);
            case MODEL, LEVEL -> List.of();
            case SUITE -> List.of(suites(summary));
            case TAG -> List.of(tags(summary));
            case TASK -> List.of(tasks(summary, TaskGrid.hardest(store, summary.sweep(), MOST_ROWS)));
        };
    }

    static List<ReportSection> usual(SweepSummary summary) {
        return summary.suites().size() > 1 ? List.of(suites(summary)) : List.of();
    }

    static ReportSection tags(SweepSummary summary) {
        return parts("Tag", summary, summary.tags());
    }

    /** Says how to read the tasks' cells, and which tasks are shown. */
    static String tasksNote(SweepSummary summary) {
        int tasks = summary.sweep().tasks();
        return "Passes among graded trials."
                + (tasks > MOST_ROWS
                        ? " These are the " + MOST_ROWS + " of " + Texts.count(tasks, "task")
                                + " that were passed least; the JSON and CSV reports have them all."
                        : "");
    }

    /** A row's counts in the order of the standings. */
    static List<TrialCounts> ranked(SweepSummary summary, TaskGrid.Row row) {
        return summary.standings().stream()
                .map(standing -> row.models().get(standing.position()))
                .toList();
    }

    static String cell(TrialCounts counts) {
        List<String> parts = new ArrayList<>();
        if (counts.graded() > 0) {
            parts.add(counts.passed() + "/" + counts.graded());
        }
        if (counts.errors() > 0) {
            parts.add(Texts.count(counts.errors(), "error"));
        }
        if (counts.skipped() > 0) {
            parts.add(counts.skipped() + " skipped");
        }
        return parts.isEmpty() ? "-" : String.join(", ", parts);
    }

    private static ReportSection suites(SweepSummary summary) {
        return parts("Suite", summary, summary.suites());
    }

    private static ReportSection tasks(SweepSummary summary, List<TaskGrid.Row> rows) {
        boolean qualified = summary.suites().size() > 1;
        TextTable table = ModelSections.figures("Task", models(summary));
        for (TaskGrid.Row row : rows) {
            StoredTask task = row.task();
            table.add(Stream.concat(
                            Stream.of(qualified ? task.suite() + "/" + task.id() : task.id()),
                            ranked(summary, row).stream().map(BreakdownSections::cell))
                    .toArray(String[]::new));
        }
        return new ReportSection("By task", tasksNote(summary), table);
    }

    private static ReportSection parts(String kind, SweepSummary summary, List<SweepSummary.Part> parts) {
        TextTable table = ModelSections.figures(kind, Stream.concat(Stream.of("Tasks"), models(summary)));
        parts.stream()
                .limit(MOST_ROWS)
                .forEach(part -> table.add(Stream.concat(
                                Stream.of(part.name(), DisplayValues.number(part.tasks())),
                                part.models().stream().map(results -> withInterval(results.passRate())))
                        .toArray(String[]::new)));
        return new ReportSection(
                "By " + kind.toLowerCase(Locale.ROOT),
                "Pass rates, with their 95% intervals."
                        + (parts.size() > MOST_ROWS
                                ? " These are the first " + MOST_ROWS + " of " + DisplayValues.number(parts.size())
                                        + "."
                                : ""),
                table);
    }

    static String withInterval(PassRate rate) {
        return rate.rate() == null
                ? "-"
                : String.format(
                        Locale.ROOT,
                        "%s (%.0f-%.0f)",
                        DisplayValues.rate(rate.rate()),
                        rate.low() * 100,
                        rate.high() * 100);
    }

    private static Stream<String> models(SweepSummary summary) {
        return summary.standings().stream().map(ModelSections::name);
    }
}
