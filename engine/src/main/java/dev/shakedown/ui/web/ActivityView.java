package dev.shakedown.ui.web;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepActivity;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.time.Instant;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** What all the processes of a moving sweep are doing, added up. */
final class ActivityView {
    private static final SweepTable.TaskName GONE = new SweepTable.TaskName("", "");

    private ActivityView() {}

    /** @param rate trials a second */
    static ObjectNode of(SweepStore store, RequestedSweep subject, long ended, double rate)
            throws InterruptedException {
        StoredSweep sweep = subject.sweep();
        List<SweepActivity> processes = store.live().activities(sweep);
        boolean onItsWay = rate > 0 && subject.vitals().desire() == StoredSweep.Desire.RUNNING;
        ObjectNode json = Json.MAPPER
                .createObjectNode()
                .put("stopping", subject.stopping())
                .put("halted", !processes.isEmpty() && processes.stream().allMatch(SweepActivity::halted))
                .put("processes", processes.size())
                .put(
                        "running",
                        processes.stream().mapToInt(SweepActivity::running).sum())
                .put("trials_per_second", rate)
                .put(
                        "seconds_left",
                        onItsWay ? Long.valueOf(Math.round(Math.max(0, sweep.trials() - ended) / rate)) : null);
        ArrayNode waiting = json.putArray("waiting");
        merged(processes)
                .forEach(wait -> waiting.addObject()
                        .put("kind", Texts.label(wait.kind()))
                        .put("name", wait.name())
                        .put("detail", wait.detail())
                        .put("count", wait.count()));
        List<SweepActivity.Running> oldest = processes.stream()
                .flatMap(process -> process.oldest().stream())
                // An extended sweep may have more models by now than it had when it was read.
                .filter(trial -> trial.key().model() < sweep.models().size())
                .sorted(Comparator.comparingLong(SweepActivity.Running::since))
                .limit(SweepActivity.MOST_LISTED)
                .toList();
        Map<Integer, SweepTable.TaskName> names = store.directory()
                .taskNames(
                        sweep, oldest.stream().map(trial -> trial.key().task()).toList());
        ArrayNode trials = json.putArray("trials");
        oldest.forEach(trial -> trials.add(TrialId.describe(
                        sweep,
                        trial.key(),
                        requireNonNullElse(names.get(trial.key().task()), GONE))
                .put("started_at", Instant.ofEpochMilli(trial.since()).toString())
                .put("turns", trial.turns())));
        return json;
    }

    private static Iterable<SweepWait> merged(List<SweepActivity> processes) {
        Map<String, SweepWait> waits = new TreeMap<>();
        processes.forEach(process -> process.waits()
                .forEach(wait -> waits.merge(
                        wait.kind() + " " + wait.name(),
                        wait,
                        (one, other) ->
                                new SweepWait(one.kind(), one.name(), one.detail(), one.count() + other.count()))));
        return waits.values();
    }
}
