package dev.shakedown.results.reports;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.history.SuiteHistory;
import dev.shakedown.results.history.TaskPatterns;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.PairedResults;
import dev.shakedown.results.statistics.TaskChanges;
import java.math.BigDecimal;
import java.time.Instant;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** A suite's history for programs. Its fields are a contract: they are only ever added to. */
public record HistoryJson(
        String suite,
        @Nullable String file,
        List<String> otherFiles,
        int sweeps,
        int earlierSweeps,
        List<Series> models,
        TaskPatterns tasks) {
    record Series(@JsonUnwrapped JsonFields.ModelName name, List<Point> sweeps) {}

    record Point(
            String sweep,
            @Nullable String name,
            Instant createdAt,
            StoredSweep.State status,
            long tasksGraded,
            @JsonUnwrapped JsonFields.Rate rate,
            @Nullable BigDecimal costUsd,
            @Nullable Step change) {}

    record Step(
            String since,
            Comparison.Verdict verdict,
            @Nullable Double difference,
            @Nullable Double pAdjusted,
            @Nullable String reason,
            List<String> tasksEdited,
            int tasksAdded,
            int tasksRemoved,
            List<String> warnings) {}

    public static HistoryJson of(SuiteHistory history) {
        return new HistoryJson(
                history.suite(),
                history.file(),
                history.otherFiles(),
                history.sweeps(),
                history.earlierSweeps(),
                history.models().stream()
                        .map(model -> new Series(
                                JsonFields.ModelName.of(model.model()),
                                model.entries().stream().map(HistoryJson::point).toList()))
                        .toList(),
                history.tasks());
    }

    private static Point point(SuiteHistory.Entry entry) {
        StoredSweep sweep = entry.side().sweep();
        return new Point(
                sweep.id(),
                sweep.name(),
                sweep.createdAt(),
                sweep.status(),
                entry.tasksGraded(),
                JsonFields.Rate.of(entry.passRate()),
                JsonText.amount(entry.cost()),
                entry.change() == null ? null : step(entry.change(), entry.otherSettings()));
    }

    private static Step step(Comparison.Pair change, List<String> warnings) {
        PairedResults paired = change.results();
        TaskChanges tasks = paired.taskChanges();
        return new Step(
                paired.baseline().compared().sweep().id(),
                change.verdict(),
                paired.difference() == null ? null : paired.difference().mean(),
                change.adjustedP(),
                change.reason(),
                tasks.edited(),
                tasks.added(),
                tasks.removed(),
                warnings);
    }
}
