package dev.shakedown.app;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Task;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/** Readies the tools that trials use, and names the versions of everything that can move a score. */
record SweepTools(Plugins plugins, TrialSettings settings) {
    /** Workers ready their own tools, and add those themselves. */
    Map<String, String> prepare(List<Task> tasks) throws InterruptedException {
        Map<String, String> tools = new TreeMap<>(
                settings.workers() == null
                        ? SweepPlan.prepare(tasks)
                        : plugins.usedBy(tasks).merged(Map.of(), Plugin::pinnedTools));
        tools.put("shakedown", Installation.version());
        if (!settings.sandboxed()) {
            tools.put("sandbox", "none");
        }
        return tools;
    }

    /** With what the contestants need too. */
    Map<String, String> prepare(SweepPlan plan) throws InterruptedException {
        Map<String, String> tools = prepare(plan.tasks());
        if (settings.workers() == null) {
            for (Contestant contestant : plan.contestants()) {
                tools.putAll(contestant.prepare());
            }
        }
        return tools;
    }

    /** @throws UserError if the sweep must not go on with today's tools */
    void requireSame(StoredSweep sweep) {
        plugins.requireSameTools(sweep);
    }

    /** The same for only some of its tasks. */
    void requireSame(StoredSweep sweep, List<Task> tasks) {
        plugins.usedBy(tasks).requireSameTools(sweep);
    }
}
