package dev.shakedown.results.reports;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.results.statistics.ConfidenceInterval;
import dev.shakedown.results.statistics.ErrorLimit;
import dev.shakedown.results.statistics.ModelStanding;
import dev.shakedown.results.statistics.PassRate;
import dev.shakedown.results.statistics.SweepSummary;
import dev.shakedown.results.statistics.TaskGrid;
import dev.shakedown.results.statistics.TaskResults;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A sweep's summary for programs. Its fields are a contract: they are only ever added to. */
public final class JsonReport {
    private JsonReport() {}

    /** The summary, and after it {@code tasks}, which is streamed with a line for each. */
    static void write(SweepStore store, SweepSummary summary, PrintWriter out) throws InterruptedException {
        String head = JsonText.pretty(summary(summary));
        out.append(head.substring(0, head.lastIndexOf('}')).stripTrailing()).append(",\n  \"tasks\" : [");
        TaskGrid.forEach(
                store,
                summary.sweep(),
                row -> out.append(row.task().position() == 0 ? "\n    " : ",\n    ")
                        .append(JsonText.line(task(summary.sweep(), row))));
        out.append("\n  ]\n}\n");
    }

    public static ObjectNode summary(SweepSummary summary) {
        StoredSweep sweep = summary.sweep();
        ObjectNode report = Json.MAPPER.createObjectNode();
        report.putObject("sweep")
                .put("id", sweep.id())
                .put("name", sweep.name())
                .put("status", Texts.label(sweep.status()))
                .put("stop_reason", sweep.stopReason())
                .put("target", HypervisorTargets.of(sweep).orElse(null))
                .put("tasks", sweep.tasks())
                .put("trials", sweep.trials())
                .put("results", summary.results())
                .put("created_at", sweep.createdAt().toString())
                .put(
                        "ended_at",
                        sweep.endedAt() == null ? null : sweep.endedAt().toString())
                .putPOJO("settings", sweep.settings().toJson())
                .putPOJO("tools", sweep.tools());
        ArrayNode models = report.putArray("models");
        for (ModelStanding standing : summary.standings()) {
            ObjectNode model = models.addObject();
            describe(sweep, standing, model);
            addStatistics(standing, summary.draws(), model);
            model.putPOJO("settings", standing.model().settings());
        }
        addParts(summary, summary.suites(), report.putArray("suites"));
        addParts(summary, summary.tags(), report.putArray("tags"));
        return report;
    }

    private static ObjectNode task(StoredSweep sweep, TaskGrid.Row row) {
        ObjectNode task = Json.MAPPER
                .createObjectNode()
                .put("position", row.task().position())
                .put("suite", row.task().suite())
                .put("task", row.task().id())
                .putPOJO("tags", row.task().tags());
        ArrayNode models = task.putArray("models");
        for (int model = 0; model < row.models().size(); model++) {
            TrialCounts counts = row.models().get(model);
            addCounts(sweep.models().get(model).name(), counts, models).put("pass_rate", counts.share());
        }
        return task;
    }

    private static void addParts(SweepSummary summary, List<SweepSummary.Part> parts, ArrayNode json) {
        for (SweepSummary.Part part : parts) {
            ArrayNode models = json.addObject()
                    .put("name", part.name())
                    .put("tasks", part.tasks())
                    .putArray("models");
            for (int rank = 0; rank < part.models().size(); rank++) {
                TaskResults results = part.models().get(rank);
                PassRate rate = results.passRate();
                addCounts(summary.standings().get(rank).model().name(), results.total(), models)
                        .put("pass_rate", rate.rate())
                        .putPOJO("ci95", List.of(rate.low(), rate.high()));
            }
        }
    }

    private static ObjectNode addCounts(String model, TrialCounts counts, ArrayNode models) {
        return models.addObject()
                .put("model", model)
                .put("passed", counts.passed())
                .put("failed", counts.failed())
                .put("errors", counts.errors())
                .put("skipped", counts.skipped());
    }

    private static void addStatistics(ModelStanding standing, List<Integer> draws, ObjectNode model) {
        TaskResults tasks = standing.tasks();
        ConfidenceInterval range = tasks.range();
        model.put("tasks_graded", tasks.tasksGraded(1))
                .put("not_run", standing.notRun())
                .put("error_rate", ErrorLimit.rate(tasks.total()))
                .put("first_try_rate", tasks.firstTryRate())
                .putPOJO("pass_rate_range", List.of(range.low(), range.high()))
                .put("cost_per_pass_usd", JsonText.amount(standing.costPerPass()))
                .putPOJO("latency_ms", standing.latency());
        for (int k : draws) {
            model.withObjectProperty("pass_at_k").put(String.valueOf(k), tasks.passAt(k));
            model.withObjectProperty("pass_hat_k").put(String.valueOf(k), tasks.passHat(k));
            model.withObjectProperty("tasks_at_k").put(String.valueOf(k), tasks.tasksGraded(k));
        }
        ObjectNode scores = model.putObject("scores");
        standing.scores().forEach(score -> scores.put(score.name(), score.value()));
    }

    private static void describe(StoredSweep sweep, ModelStanding standing, ObjectNode model) {
        PassRate rate = standing.passRate();
        CallLedger.Account account = standing.account();
        model.put("model", standing.model().name())
                .put("scripted", standing.model().scripted())
                .put("passed", standing.count(TrialStatus.PASSED))
                .put("failed", standing.count(TrialStatus.FAILED))
                .put("errors", standing.count(TrialStatus.ERROR))
                .put("skipped", standing.count(TrialStatus.SKIPPED))
                .put("pass_rate", rate.rate())
                .putPOJO("ci95", List.of(rate.low(), rate.high()))
                .put("cost_usd", JsonText.amount(standing.cost()))
                .put("judged_itself", sweep.judgedBy(standing.model()))
                .put("passed_first_try", standing.firstTryPasses())
                .put("passed_after_repair", standing.repairedPasses())
                .put("turns", standing.turns())
                .put("model_ms", standing.modelMillis())
                .putPOJO("usage", JsonText.usage(standing.usage()))
                .putPOJO("stages", standing.countBy(ResultTotals.Group::stage))
                .putPOJO("causes", standing.countBy(group -> group.cause() == null ? null : Texts.label(group.cause())))
                .putPOJO("skip_reasons", standing.skipReasons())
                .putPOJO("served_by", standing.countBy(group -> group.servedBy().isEmpty() ? null : group.servedBy()));
        model.putObject("calls")
                .put("sent", account.calls())
                .put("refused", account.refused())
                .put("lost", account.lost());
    }
}
