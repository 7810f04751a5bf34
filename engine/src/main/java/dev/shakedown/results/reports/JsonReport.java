package dev.shakedown.results.reports;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTask;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.results.reports.JsonFields.Counts;
import dev.shakedown.results.reports.JsonFields.Rate;
import dev.shakedown.results.statistics.HalfPassLevel;
import dev.shakedown.results.statistics.LevelResults;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskGrid;
import dev.shakedown.results.statistics.TaskResults;
import java.io.PrintWriter;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A sweep's summary for programs. Its fields are a contract: they are only ever added to. */
public final class JsonReport {
    private JsonReport() {}

    record Head(Sweep sweep, @JsonUnwrapped Results results) {}

    record Sweep(
            String id,
            @Nullable String name,
            StoredSweep.State status,
            @Nullable String stopReason,
            @Nullable String target,
            int tasks,
            long trials,
            long results,
            Instant createdAt,
            @Nullable Instant endedAt,
            Map<String, @Nullable Object> settings,
            Map<String, Object> tools) {}

    public record Results(
            List<StandingJson> models,
            List<Part> suites,
            List<Part> tags,
            List<Level> levels,
            List<Table> tables,
            @Nullable DecisionJson decision) {}

    record Level(int level, @JsonUnwrapped Part part) {}

    /** One that a benchmark adds, as the formats for people show it. */
    record Table(String title, String note, List<Column> columns, List<List<String>> rows) {}

    record Column(String name, boolean figure) {}

    record Part(String name, long tasks, List<PartCell> models) {}

    record PartCell(
            String model,
            @JsonUnwrapped Counts counts,
            @JsonUnwrapped Rate rate) {}

    record TaskRow(int position, String suite, String task, List<String> tags, List<TaskCell> models) {}

    record TaskCell(
            String model,
            @JsonUnwrapped Counts counts,
            @Nullable Double passRate) {}

    /** The summary, and after it {@code tasks}, which is streamed with a line for each. */
    static void write(SweepStore store, ReportParts parts, SweepSummary summary, PrintWriter out)
            throws InterruptedException {
        String head = JsonText.pretty(new Head(sweep(parts, summary), results(store, parts, summary, true)));
        out.append(head.substring(0, head.lastIndexOf('}')).stripTrailing()).append(",\n  \"tasks\" : [");
        TaskGrid.forEach(
                store,
                summary.sweep(),
                row -> out.append(row.task().position() == 0 ? "\n    " : ",\n    ")
                        .append(JsonText.line(task(summary.sweep(), row))));
        out.append("\n  ]\n}\n");
    }

    /** @param withSettings whether each model's settings are shown */
    public static Results results(SweepStore store, ReportParts parts, SweepSummary summary, boolean withSettings)
            throws InterruptedException {
        LevelResults levels = LevelResults.of(summary);
        List<StandingJson> models = new ArrayList<>();
        for (int rank = 0; rank < summary.standings().size(); rank++) {
            HalfPassLevel halfPass =
                    levels.models().isEmpty() ? null : levels.models().get(rank).halfPass();
            models.add(StandingJson.of(summary, summary.standings().get(rank), halfPass, withSettings));
        }
        return new Results(
                models,
                parts(summary, summary.suites()),
                parts(summary, summary.tags()),
                levels.levels().stream()
                        .map(level -> new Level(level.number(), part(summary, level.results())))
                        .toList(),
                parts.sections(store, summary).stream()
                        .filter(section -> !section.table().isEmpty())
                        .map(JsonReport::table)
                        .toList(),
                DecisionJson.of(summary));
    }

    private static Table table(ReportSection section) {
        TextTable table = section.table();
        List<Column> columns = new ArrayList<>();
        table.headings().forEach(name -> columns.add(new Column(name, table.alignsRight(columns.size()))));
        return new Table(section.title(), section.note(), columns, table.body());
    }

    private static Sweep sweep(ReportParts parts, SweepSummary summary) {
        StoredSweep sweep = summary.sweep();
        return new Sweep(
                sweep.id(),
                sweep.name(),
                sweep.status(),
                sweep.stopReason(),
                parts.targetName(sweep),
                sweep.tasks(),
                sweep.trials(),
                summary.results(),
                sweep.createdAt(),
                sweep.endedAt(),
                sweep.settings().toJson(),
                sweep.tools());
    }

    private static TaskRow task(StoredSweep sweep, TaskGrid.Row row) {
        List<TaskCell> cells = new ArrayList<>();
        for (TrialCounts counts : row.models()) {
            cells.add(new TaskCell(sweep.models().get(cells.size()).name(), Counts.of(counts), counts.share()));
        }
        StoredTask task = row.task();
        return new TaskRow(task.position(), task.suite(), task.id(), task.tags(), cells);
    }

    private static List<Part> parts(SweepSummary summary, List<SweepSummary.Part> parts) {
        return parts.stream().map(part -> part(summary, part)).toList();
    }

    private static Part part(SweepSummary summary, SweepSummary.Part part) {
        List<PartCell> cells = new ArrayList<>();
        for (TaskResults results : part.models()) {
            String model = summary.standings().get(cells.size()).model().name();
            cells.add(new PartCell(model, Counts.of(results.total()), Rate.of(results.passRate())));
        }
        return new Part(part.name(), part.tasks(), cells);
    }
}
