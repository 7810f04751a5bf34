package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.failures.EvidencePointer;
import dev.shakedown.results.failures.FailureAnalysis;
import dev.shakedown.results.failures.FailureGroup;
import dev.shakedown.results.failures.SweepFailures;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** Failure analysis for programs. Its fields are a contract: they are only ever added to. */
public final class FailureJson {
    private FailureJson() {}

    public static ObjectNode of(FailureAnalysis analysis) {
        EvidencePointer evidence = analysis.evidence();
        ObjectNode json = kind(analysis)
                .put("reason", analysis.failure().reason())
                .put("time_to_failure_ms", analysis.timeToFailure().toMillis());
        json.putObject("evidence")
                .put("kind", Texts.label(evidence.kind()))
                .put("name", evidence.name())
                .put("turn", evidence.turn())
                .put("text", evidence.text());
        return json;
    }

    public static ObjectNode of(StoredSweep sweep, SweepFailures failures) {
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("sweep", sweep.id())
                .put("trials", failures.trials())
                .put("ungrouped", failures.ungrouped());
        ArrayNode groups = json.putArray("groups");
        failures.groups().forEach(group -> groups.add(group(sweep, group)));
        failures.compared().forEach(json.putArray("compared")::add);
        ArrayNode unsolved = json.putArray("failed_by_all");
        failures.failedByAll()
                .forEach(task -> unsolved.addObject()
                        .put("suite", task.task().suite())
                        .put("task", task.task().id())
                        .put("trials", task.trials()));
        return json;
    }

    private static ObjectNode group(StoredSweep sweep, FailureGroup group) {
        FailureGroup.Example example = group.example();
        ObjectNode json = kind(example.analysis())
                .put("signature", group.signature())
                .put("trials", group.trials())
                .put("tasks", group.tasks());
        group.models().forEach(json.putObject("models")::put);
        json.putObject("example")
                .put("trial", TrialName.of(sweep, example.key(), example.task().id()))
                .put("suite", example.task().suite())
                .put("task", example.task().id())
                .put("model", sweep.models().get(example.key().model()).name())
                .put("repeat", example.key().repeat())
                .set("failure", of(example.analysis()));
        return json;
    }

    private static ObjectNode kind(FailureAnalysis analysis) {
        return Json.MAPPER
                .createObjectNode()
                .put("status", Texts.label(analysis.failure().status()))
                .put("blame", Texts.label(analysis.failure().blame()))
                .put("cause", Texts.label(analysis.failure().cause()))
                .put("category", Texts.label(analysis.category()))
                .put("phase", Texts.label(analysis.phase()))
                .put("summary", analysis.summary());
    }
}
