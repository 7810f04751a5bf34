package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;

/** How users name a trial: {@code TASK:MODEL:REPEAT}. Task ids and model names may hold colons themselves. */
public final class TrialName {
    private TrialName() {}

    public static String of(StoredSweep sweep, StoredTrial trial) {
        return of(sweep, trial.key(), trial.task());
    }

    public static String of(StoredSweep sweep, TrialKey key, String task) {
        return task + ":" + sweep.models().get(key.model()).name() + ":" + key.repeat();
    }

    /**
     * The trials that a name can mean. The repeat may be left out, and the model with it; the task may start with
     * {@code SUITE/}. Slashes do for the colons too.
     */
    public static List<TrialKey> find(String name, StoredSweep sweep, List<SweepTable.TaskName> tasks) {
        List<TrialKey> found = new ArrayList<>();
        String wanted = name.replace('/', ':') + ":";
        for (int task = 0; task < tasks.size(); task++) {
            String id = tasks.get(task).id().replace('/', ':');
            String qualified = tasks.get(task).suite() + ":" + id;
            String start = wanted.startsWith(qualified + ":") ? qualified : id;
            for (int model = 0;
                    wanted.startsWith(start + ":") && model < sweep.models().size();
                    model++) {
                String withModel =
                        start + ":" + sweep.models().get(model).name().replace('/', ':') + ":";
                for (int repeat = 1; repeat <= sweep.settings().repeats(); repeat++) {
                    if (wanted.equals(start + ":")
                            || wanted.equals(withModel)
                            || wanted.equals(withModel + repeat + ":")) {
                        found.add(new TrialKey(model, task, repeat));
                    }
                }
            }
        }
        return found;
    }

    /** @throws UserError if the name means none */
    public static List<TrialKey> require(String name, StoredSweep sweep, List<SweepTable.TaskName> tasks) {
        List<TrialKey> keys = find(name, sweep, tasks);
        if (keys.isEmpty()) {
            throw new UserError("sweep " + sweep.id() + " has no trial '" + name
                    + "'; a trial is TASK:MODEL:REPEAT, and 'shakedown show " + sweep.id() + "' lists them");
        }
        return keys;
    }
}
