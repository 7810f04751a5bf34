package dev.shakedown.ui.web;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepActivity;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.spi.SweepWait;
import java.time.Instant;
import java.util.Collection;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** What all the processes of a sweep in progress are doing, added up. */
record ActivityView(
        boolean stopping,
        boolean halted,
        int processes,
        int running,
        double trialsPerSecond,
        @Nullable Long secondsLeft,
        Collection<SweepWait> waiting,
        List<Running> trials) {
    private static final SweepTable.TaskName GONE = new SweepTable.TaskName("", "");

    record Running(@JsonUnwrapped TrialId.Heading heading, Instant startedAt, int turns) {}

    /** @param rate trials a second */
    static ActivityView of(SweepStore store, RequestedSweep subject, long ended, double rate)
            throws InterruptedException {
        StoredSweep sweep = subject.sweep();
        List<SweepActivity> processes = store.live().activities(sweep);
        boolean onItsWay = rate > 0 && subject.liveness().desire() == StoredSweep.DesiredState.RUNNING;
        return new ActivityView(
                subject.stopping(),
                !processes.isEmpty() && processes.stream().allMatch(SweepActivity::halted),
                processes.size(),
                processes.stream().mapToInt(SweepActivity::running).sum(),
                rate,
                onItsWay ? Long.valueOf(Math.round(Math.max(0, sweep.trials() - ended) / rate)) : null,
                merged(processes),
                oldest(store, sweep, processes));
    }

    private static List<Running> oldest(SweepStore store, StoredSweep sweep, List<SweepActivity> processes)
            throws InterruptedException {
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
        return oldest.stream()
                .map(trial -> new Running(
                        TrialId.heading(
                                sweep,
                                trial.key(),
                                names.getOrDefault(trial.key().task(), GONE)),
                        Instant.ofEpochMilli(trial.since()),
                        trial.turns()))
                .toList();
    }

    private static Collection<SweepWait> merged(List<SweepActivity> processes) {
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
