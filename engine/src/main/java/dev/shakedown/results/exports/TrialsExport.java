package dev.shakedown.results.exports;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.failures.FailureAnalysis;
import dev.shakedown.results.reports.FailureJson;
import dev.shakedown.results.reports.HypervisorTargets;
import dev.shakedown.results.reports.JsonText;
import dev.shakedown.results.reports.TrialName;
import dev.shakedown.spi.Submission;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import tools.jackson.databind.node.ObjectNode;

/** JSON Lines, one object for each trial. Its fields are a contract: they are only ever added to. */
public final class TrialsExport {
    private TrialsExport() {}

    public static void write(SweepStore store, StoredSweep sweep, PrintWriter out) throws InterruptedException {
        store.trials()
                .forEach(
                        sweep,
                        trial -> out.append(JsonText.line(describe(sweep, trial)))
                                .append('\n'));
    }

    private static ObjectNode describe(StoredSweep sweep, StoredTrial trial) {
        StoredModel model = sweep.models().get(trial.key().model());
        TrialOutcome outcome = trial.outcome();
        TrialUsage effort = trial.effort();
        Submission submission = trial.submission();
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("sweep", sweep.id())
                .put("trial", TrialName.of(sweep, trial))
                .put("suite", trial.suite())
                .put("task", trial.task())
                .putPOJO("tags", trial.tags())
                .put("model", model.name())
                .put("scripted", model.scripted())
                .put("target", HypervisorTargets.of(sweep, trial).orElse(null))
                .put("repeat", trial.key().repeat())
                .put("status", Texts.label(outcome.status()))
                .put("answer", submission == null ? null : submission.answer())
                .put("turns", effort.turns())
                .put("first_try", trial.passedFirstTry())
                .put("stage", submission == null ? null : submission.stage())
                .putPOJO("usage", JsonText.usage(effort.usage()))
                .put("cost_usd", JsonText.amount(effort.cost()))
                .put("model_ms", effort.modelTime().toMillis())
                .put("elapsed_ms", trial.elapsed().toMillis())
                .put("served_by", effort.servedBy().isEmpty() ? null : effort.servedBy())
                .put("grade", trial.grade())
                .putPOJO("scores", outcome.scores());
        return json.set("checks", JsonText.checks(outcome))
                .set("failure", JsonText.failure(outcome.failure()))
                .set("analysis", FailureAnalysis.of(trial).map(FailureJson::of).orElse(null));
    }
}
