package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepDirectory;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.failures.FailureGroup;
import dev.shakedown.results.failures.SweepFailures;
import dev.shakedown.results.reports.ComparisonJson;
import dev.shakedown.results.reports.FailureJson;
import dev.shakedown.results.reports.JsonReport;
import dev.shakedown.results.statistics.ComparedModel;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.ComparisonPairs;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskGrid;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;
import tools.jackson.databind.util.RawValue;

/** What a sweep's trials add up to. */
final class ResultViews {
    private static final int MOST_LISTED = 200;
    private static final int REST = 20;
    private static final Duration LEAST_REST = Duration.ofMillis(700);

    private final SweepStore store;
    private final ResultCache cache;

    ResultViews(SweepStore store, ResultCache cache) {
        this.store = store;
        this.cache = cache;
    }

    /** Without the sweep's state and settings, which can change while its results do not. */
    JsonNode summary(RequestedSweep subject) throws InterruptedException {
        return digest(subject, "summary", fresh -> {
            ObjectNode json = JsonReport.summary(SweepSummary.of(store, fresh.sweep()));
            json.path("models").forEach(model -> ((ObjectNode) model).remove("settings"));
            return json.without("sweep");
        });
    }

    JsonNode timeline(RequestedSweep subject) throws InterruptedException {
        return digest(subject, "timeline", fresh -> TimelineView.of(store, fresh));
    }

    JsonNode failures(RequestedSweep subject) throws InterruptedException {
        return digest(subject, "failures", fresh -> failures(fresh.sweep()));
    }

    JsonNode grid(RequestParameters parameters) throws InterruptedException {
        int first = parameters.numberCursor().orElse(0);
        int limit = parameters.limit();
        StoredSweep sweep = RequestedSweep.sweep(store, parameters.required("sweep"));
        if (parameters.search().isEmpty()) {
            return PagedList.of(
                    rows(sweep, first, limit), sweep.tasks(), first + limit < sweep.tasks() ? first + limit : null);
        }
        SweepDirectory.Page<Integer> found = store.directory().tasks(sweep, parameters.search(), first, limit);
        List<JsonNode> rows = new ArrayList<>();
        for (int position : found.items()) {
            rows.addAll(rows(sweep, position, 1));
        }
        return PagedList.of(rows, found.total(), found.more() ? found.items().getLast() + 1 : null);
    }

    JsonNode comparison(RequestParameters parameters) throws InterruptedException {
        String model = parameters.required("baseline_model");
        StoredSweep baseline = RequestedSweep.sweep(store, parameters.required("baseline_sweep"));
        StoredSweep candidate =
                RequestedSweep.sweep(store, parameters.text("candidate_sweep").orElse(baseline.id()));
        ComparisonPairs pairing = new ComparisonPairs(
                ComparedModel.of(baseline, model),
                ComparedModel.of(candidate, parameters.text("candidate_model").orElse(model)));
        return ComparisonJson.of(Comparison.of(store, List.of(pairing), ErrorLimit.DEFAULT));
    }

    private JsonNode digest(RequestedSweep subject, String name, ResultCache.Maker maker) throws InterruptedException {
        String json = cache.get(subject, new ResultCache.Kind(name, REST, LEAST_REST, maker));
        return Json.MAPPER.getNodeFactory().rawValueNode(new RawValue(json));
    }

    private List<JsonNode> rows(StoredSweep sweep, int first, int limit) throws InterruptedException {
        List<JsonNode> rows = new ArrayList<>();
        for (TaskGrid.Row row : TaskGrid.page(store, sweep, first, limit)) {
            ObjectNode json = Json.MAPPER
                    .createObjectNode()
                    .put("position", row.task().position())
                    .put("suite", row.task().suite())
                    .put("task", row.task().id());
            ArrayNode cells = json.putArray("cells");
            row.models()
                    .forEach(counts -> cells.addObject()
                            .put("passed", counts.passed())
                            .put("failed", counts.failed())
                            .put("errors", counts.errors())
                            .put("skipped", counts.skipped()));
            rows.add(json);
        }
        return rows;
    }

    private JsonNode failures(StoredSweep sweep) throws InterruptedException {
        SweepFailures all = SweepFailures.of(store, sweep);
        List<FailureGroup> groups = all.groups().stream().limit(MOST_LISTED).toList();
        SweepFailures listed = new SweepFailures(
                all.trials(),
                groups,
                all.trials() - groups.stream().mapToLong(FailureGroup::trials).sum(),
                all.compared(),
                all.failedByAll().stream().limit(MOST_LISTED).toList());
        ObjectNode json = FailureJson.of(sweep, listed)
                .put("failed_by_all_total", all.failedByAll().size());
        for (int i = 0; i < groups.size(); i++) {
            ((ObjectNode) json.path("groups").path(i).path("example"))
                    .put("id", TrialId.of(groups.get(i).example().key()));
        }
        return json;
    }
}
