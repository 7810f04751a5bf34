package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialKey;

/** How the API names a trial: {@code MODEL-TASK-REPEAT} by position, which needs no escaping in a URL. */
final class TrialId {
    static final String FORM = "\\d{1,9}-\\d{1,9}-\\d{1,9}";

    private TrialId() {}

    /** The fields that every view of a trial begins with. */
    record Heading(String id, String suite, String task, String model, int repeat) {}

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

    static Heading heading(StoredSweep sweep, TrialKey key, SweepTable.TaskName task) {
        return new Heading(
                of(key),
                task.suite(),
                task.id(),
                sweep.models().get(key.model()).name(),
                key.repeat());
    }
}
