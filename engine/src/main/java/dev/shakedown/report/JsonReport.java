package dev.shakedown.report;

import dev.shakedown.analysis.ErrorLimit;
import dev.shakedown.analysis.Grid;
import dev.shakedown.analysis.Interval;
import dev.shakedown.analysis.PassRate;
import dev.shakedown.analysis.Standing;
import dev.shakedown.analysis.Summary;
import dev.shakedown.analysis.TaskResults;
import dev.shakedown.core.Status;
import dev.shakedown.store.Counts;
import dev.shakedown.store.Ledger;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.store.Tallies;
import dev.shakedown.support.Json;
import dev.shakedown.support.Texts;
import java.io.PrintWriter;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** A sweep's summary for programs. Its fields are a contract: they are only ever added to. */
public final class JsonReport {
    private JsonReport() {}

    /** The summary, and after it {@code tasks}, which is streamed with a line for each. */
    static void write(Store store, Summary summary, PrintWriter out) throws InterruptedException {
        String head = JsonText.pretty(summary(summary));
        out.append(head.substring(0, head.lastIndexOf('}')).stripTrailing()).append(",\n  \"tasks\" : [");
        Grid.forEach(
                store,
                summary.sweep(),
                row -> out.append(row.task().position() == 0 ? "\n    " : ",\n    ")
                        .append(JsonText.line(task(summary.sweep(), row))));
        out.append("\n  ]\n}\n");
    }

    public static ObjectNode summary(Summary summary) {
        Sweep sweep = summary.sweep();
        ObjectNode report = Json.MAPPER.createObjectNode();
        report.putObject("sweep")
                .put("id", sweep.id())
                .put("name", sweep.name())
                .put("status", Texts.label(sweep.status()))
                .put("stop_reason", sweep.stopReason())
                .put("target", Targets.of(sweep).orElse(null))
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
        for (Standing standing : summary.standings()) {
            ObjectNode model = models.addObject();
            describe(sweep, standing, model);
            addStatistics(standing, summary.draws(), model);
            model.putPOJO("settings", standing.model().settings());
        }
        addParts(summary, summary.suites(), report.putArray("suites"));
        addParts(summary, summary.tags(), report.putArray("tags"));
        return report;
    }

    private static ObjectNode task(Sweep sweep, Grid.Row row) {
        ObjectNode task = Json.MAPPER
                .createObjectNode()
                .put("position", row.task().position())
                .put("suite", row.task().suite())
                .put("task", row.task().id())
                .putPOJO("tags", row.task().tags());
        ArrayNode models = task.putArray("models");
        for (int model = 0; model < row.models().size(); model++) {
            Counts counts = row.models().get(model);
            addCounts(sweep.models().get(model).name(), counts, models).put("pass_rate", counts.share());
        }
        return task;
    }

    private static void addParts(Summary summary, List<Summary.Part> parts, ArrayNode json) {
        for (Summary.Part part : parts) {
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

    private static ObjectNode addCounts(String model, Counts counts, ArrayNode models) {
        return models.addObject()
                .put("model", model)
                .put("passed", counts.passed())
                .put("failed", counts.failed())
                .put("errors", counts.errors())
                .put("skipped", counts.skipped());
    }

    private static void addStatistics(Standing standing, List<Integer> draws, ObjectNode model) {
        TaskResults tasks = standing.tasks();
        Interval range = tasks.range();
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

    private static void describe(Sweep sweep, Standing standing, ObjectNode model) {
        PassRate rate = standing.passRate();
        Ledger.Account account = standing.account();
        model.put("model", standing.model().name())
                .put("scripted", standing.model().scripted())
                .put("passed", standing.count(Status.PASSED))
                .put("failed", standing.count(Status.FAILED))
                .put("errors", standing.count(Status.ERROR))
                .put("skipped", standing.count(Status.SKIPPED))
                .put("pass_rate", rate.rate())
                .putPOJO("ci95", List.of(rate.low(), rate.high()))
                .put("cost_usd", JsonText.amount(standing.cost()))
                .put("judged_itself", sweep.judgedBy(standing.model()))
                .put("passed_first_try", standing.firstTryPasses())
                .put("passed_after_repair", standing.repairedPasses())
                .put("turns", standing.turns())
                .put("model_ms", standing.modelMillis())
                .putPOJO("usage", JsonText.usage(standing.usage()))
                .putPOJO("stages", standing.countBy(Tallies.Group::stage))
                .putPOJO("causes", standing.countBy(group -> group.cause() == null ? null : Texts.label(group.cause())))
                .putPOJO("skip_reasons", standing.skipReasons())
                .putPOJO("served_by", standing.countBy(group -> group.servedBy().isEmpty() ? null : group.servedBy()));
        model.putObject("calls")
                .put("sent", account.calls())
                .put("refused", account.refused())
                .put("lost", account.lost());
    }
}
