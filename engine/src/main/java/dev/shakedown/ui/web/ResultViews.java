package dev.shakedown.ui.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepDirectory;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.failures.FailureGroup;
import dev.shakedown.results.failures.SweepFailures;
import dev.shakedown.results.history.SuiteHistory;
import dev.shakedown.results.reports.ComparisonJson;
import dev.shakedown.results.reports.FailureJson;
import dev.shakedown.results.reports.HistoryJson;
import dev.shakedown.results.reports.JsonFields.Counts;
import dev.shakedown.results.reports.JsonReport;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.results.statistics.ComparedModel;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.ComparisonPairs;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskGrid;
import dev.shakedown.spi.UserError;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.util.RawValue;

/** What a sweep's trials add up to. */
record ResultViews(SweepStore store, ReportParts parts, ResultCache cache) {
    private static final int MOST_LISTED = 200;
    private static final int REST = 20;
    private static final Duration LEAST_REST = Duration.ofMillis(700);

    record GridRow(int position, String suite, String task, List<Counts> cells) {}

    record Failures(@JsonUnwrapped FailureJson listed, int failedByAllTotal) {}

    /** Without the sweep's state and settings, which can change while its results do not. */
    RawValue summary(RequestedSweep subject) throws InterruptedException {
        return digest(
                subject,
                "summary",
                fresh -> JsonReport.results(store, parts, SweepSummary.of(store, fresh.sweep()), false));
    }

    RawValue timeline(RequestedSweep subject) throws InterruptedException {
        return digest(subject, "timeline", fresh -> TimelineView.of(store, fresh));
    }

    RawValue failures(RequestedSweep subject) throws InterruptedException {
        return digest(subject, "failures", fresh -> failures(fresh.sweep()));
    }

    PagedList grid(RequestParameters parameters) throws InterruptedException {
        int first = parameters.numberCursor().orElse(0);
        int limit = parameters.limit();
        StoredSweep sweep = RequestedSweep.sweep(store, parameters.required("sweep"));
        if (parameters.search().isEmpty()) {
            return PagedList.of(
                    rows(sweep, first, limit), sweep.tasks(), first + limit < sweep.tasks() ? first + limit : null);
        }
        SweepDirectory.Page<Integer> found = store.directory().tasks(sweep, parameters.search(), first, limit);
        List<GridRow> rows = new ArrayList<>();
        for (int position : found.items()) {
            rows.addAll(rows(sweep, position, 1));
        }
        return PagedList.of(rows, found.total(), found.more() ? found.items().getLast() + 1 : null);
    }

    ComparisonJson comparison(RequestParameters parameters) throws InterruptedException {
        String model = parameters.required("baseline_model");
        StoredSweep baseline = RequestedSweep.sweep(store, parameters.required("baseline_sweep"));
        StoredSweep candidate =
                RequestedSweep.sweep(store, parameters.text("candidate_sweep").orElse(baseline.id()));
        ComparisonPairs pairing = new ComparisonPairs(
                ComparedModel.of(baseline, model),
                ComparedModel.of(candidate, parameters.text("candidate_model").orElse(model)));
        return ComparisonJson.of(Comparison.of(store, List.of(pairing), ErrorLimit.DEFAULT));
    }

    HistoryJson history(RequestParameters parameters) throws InterruptedException {
        String suite = parameters.required("suite");
        List<String> models = parameters.text("model").stream().toList();
        int last = parameters.count("last", SuiteHistory.USUAL_SWEEPS);
        try {
            return HistoryJson.of(
                    SuiteHistory.of(store, suite, parameters.text("file").orElse(null), models, last));
        } catch (UserError e) {
            throw HttpProblem.notFound(String.valueOf(e.getMessage()));
        }
    }

    private RawValue digest(RequestedSweep subject, String name, ResultCache.Maker maker) throws InterruptedException {
        return new RawValue(cache.get(subject, new ResultCache.Kind(name, REST, LEAST_REST, maker)));
    }

    private List<GridRow> rows(StoredSweep sweep, int first, int limit) throws InterruptedException {
        return TaskGrid.page(store, sweep, first, limit).stream()
                .map(row -> new GridRow(
                        row.task().position(),
                        row.task().suite(),
                        row.task().id(),
                        row.models().stream().map(Counts::of).toList()))
                .toList();
    }

    private Failures failures(StoredSweep sweep) throws InterruptedException {
        SweepFailures all = SweepFailures.of(store, sweep);
        List<FailureGroup> groups = all.groups().stream().limit(MOST_LISTED).toList();
        SweepFailures listed = new SweepFailures(
                all.trials(),
                groups,
                all.trials() - groups.stream().mapToLong(FailureGroup::trials).sum(),
                all.compared(),
                all.failedByAll().stream().limit(MOST_LISTED).toList());
        return new Failures(
                FailureJson.of(sweep, listed, TrialId::of), all.failedByAll().size());
    }
}
