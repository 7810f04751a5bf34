package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.util.Json;
import tools.jackson.databind.node.ObjectNode;

/** How the API names a trial: {@code MODEL-TASK-REPEAT} by position, which needs no escaping in a URL. */
final class TrialId {
    static final String FORM = "\\d{1,9}-\\d{1,9}-\\d{1,9}";

    private TrialId() {}

    static String of(TrialKey key) {
        return key.model() + "-" + key.task() + "-" + key.repeat();
    }

    static TrialKey parse(String id) {
        if (!id.matches(FORM)) {
            throw HttpProblem.badRequest("a trial's id is three numbers, such as 0-12-1");
        }
        String[] parts = id.split("-", -1);
        return new TrialKey(Integer.parseInt(parts[0]), Integer.parseInt(parts[1]), Integer.parseInt(parts[2]));
    }

    /** One of the sweep's trials, whether or not it has run. */
    static TrialKey within(StoredSweep sweep, String id) {
        TrialKey key = parse(id);
        if (key.model() >= sweep.models().size()
                || key.task() >= sweep.tasks()
                || key.repeat() < 1
                || key.repeat() > sweep.settings().repeats()) {
            throw HttpProblem.notFound("sweep " + sweep.id() + " has no trial " + id);
        }
        return key;
    }

    /** The fields that every view of a trial begins with. */
    static ObjectNode describe(StoredSweep sweep, TrialKey key, SweepTable.TaskName task) {
        return Json.MAPPER
                .createObjectNode()
                .put("id", of(key))
                .put("suite", task.suite())
                .put("task", task.id())
                .put("model", sweep.models().get(key.model()).name())
                .put("repeat", key.repeat());
    }
}
