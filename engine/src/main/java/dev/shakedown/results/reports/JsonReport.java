package dev.shakedown.results.reports;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTask;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.results.reports.JsonFields.Counts;
import dev.shakedown.results.reports.JsonFields.Rate;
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

    public record Results(List<StandingJson> models, List<Part> suites, List<Part> tags) {}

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
        String head = JsonText.pretty(new Head(sweep(parts, summary), results(summary, true)));
        out.append(head.substring(0, head.lastIndexOf('}')).stripTrailing()).append(",\n  \"tasks\" : [");
        TaskGrid.forEach(
                store,
                summary.sweep(),
                row -> out.append(row.task().position() == 0 ? "\n    " : ",\n    ")
                        .append(JsonText.line(task(summary.sweep(), row))));
        out.append("\n  ]\n}\n");
    }

    /** @param withSettings whether each model's settings are shown */
    public static Results results(SweepSummary summary, boolean withSettings) {
        List<StandingJson> models = summary.standings().stream()
                .map(standing -> StandingJson.of(summary, standing, withSettings))
                .toList();
        return new Results(models, parts(summary, summary.suites()), parts(summary, summary.tags()));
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
