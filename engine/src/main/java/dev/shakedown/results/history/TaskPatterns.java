package dev.shakedown.results.history;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTask;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.TaskTotals;
import dev.shakedown.engine.store.TrialCounts;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Predicate;

/**
 * The tasks that tell little about a model. Only the trials of a task as it last was count.
 *
 * @param models whose trials count: those that are not scripted, unless all are
 * @param flaky one model both passed and failed each, with no change of its parameters or real change of its results between
 */
public record TaskPatterns(
        List<String> models, List<Counted> flaky, List<Counted> passedByAll, List<Counted> passedByNone) {
    public record Counted(String task, long passed, long graded) {}

    /** A model, for as long as it did not change. */
    private record Period(String model, int number) {}

    private record Version(String problemHash, String checksHash) {
        static Version of(StoredTask task) {
            return new Version(task.problemHash(), task.checksHash());
        }
    }

    /** A question's number changes when rows move, so trials are gathered by a task's content. */
    private static final class Trials {
        final List<String> ids = new ArrayList<>(1);
        final Map<Period, TrialCounts> periods = new HashMap<>();

        boolean isFlaky() {
            return periods.values().stream().anyMatch(counts -> counts.passed() > 0 && counts.failed() > 0);
        }

        TrialCounts total() {
            return periods.values().stream().reduce(TrialCounts.NONE, (sum, more) -> sum.plus(more, 1));
        }
    }

    /** @param sweeps the oldest first */
    static TaskPatterns of(SweepStore store, String suite, List<StoredSweep> sweeps, List<SuiteHistory.ModelRecord> all)
            throws InterruptedException {
        List<SuiteHistory.ModelRecord> real =
                all.stream().filter(each -> !each.model().scripted()).toList();
        List<SuiteHistory.ModelRecord> models = real.isEmpty() ? all : real;
        Map<Integer, Map<Integer, Period>> periods = periods(models);
        Map<Version, Trials> versions = new LinkedHashMap<>();
        Set<String> ids = new HashSet<>();
        for (StoredSweep sweep : sweeps.reversed()) {
            Map<Integer, Trials> byPosition =
                    place(store.taskTotals().tasks(sweep, 0, sweep.tasks()), suite, versions, ids);
            for (Map.Entry<Integer, Period> model :
                    periods.getOrDefault(sweep.number(), Map.of()).entrySet()) {
                for (TaskTotals.Cell cell :
                        store.taskTotals().cells(sweep, List.of(model.getKey()), 0, sweep.tasks())) {
                    Trials trials = byPosition.get(cell.task());
                    if (trials != null) {
                        trials.periods.merge(model.getValue(), cell.counts(), (sum, more) -> sum.plus(more, 1));
                    }
                }
            }
        }
        return new TaskPatterns(
                models.stream().map(each -> each.model().name()).toList(),
                list(versions, Trials::isFlaky),
                list(versions, trials -> trials.total().failed() == 0),
                list(versions, trials -> trials.total().passed() == 0));
    }

    /** By the sweep's number, and then the model's position. */
    private static Map<Integer, Map<Integer, Period>> periods(List<SuiteHistory.ModelRecord> models) {
        Map<Integer, Map<Integer, Period>> periods = new HashMap<>();
        for (SuiteHistory.ModelRecord model : models) {
            int number = 0;
            String before = "";
            for (SuiteHistory.Entry entry : model.entries()) {
                Map<String, Object> settings = entry.side().model().settings();
                String asked = Json.writeSorted(Arrays.asList(
                        settings.get("id"),
                        settings.get("params"),
                        entry.side().sweep().settings().rules().hints()));
                number += entry.isRealChange() || !asked.equals(before) ? 1 : 0;
                before = asked;
                periods.computeIfAbsent(entry.side().sweep().number(), unused -> new HashMap<>())
                        .put(entry.side().position(), new Period(model.model().name(), number));
            }
        }
        return periods;
    }

    /** Where each of a sweep's tasks is counted. One that a later sweep has in another version is counted nowhere. */
    private static Map<Integer, Trials> place(
            List<StoredTask> tasks, String suite, Map<Version, Trials> versions, Set<String> ids) {
        Map<Integer, Trials> byPosition = new HashMap<>();
        Map<Version, Trials> added = new LinkedHashMap<>();
        for (StoredTask task : tasks) {
            if (task.suite().equals(suite)) {
                Trials trials = versions.get(Version.of(task));
                if (trials == null && ids.add(task.id())) {
                    trials = added.computeIfAbsent(Version.of(task), unused -> new Trials());
                    trials.ids.add(task.id());
                }
                if (trials != null) {
                    byPosition.put(task.position(), trials);
                }
            }
        }
        versions.putAll(added);
        return byPosition;
    }

    private static List<Counted> list(Map<Version, Trials> versions, Predicate<Trials> belongs) {
        return versions.values().stream()
                .filter(trials -> trials.total().graded() > 0 && belongs.test(trials))
                .flatMap(trials -> trials.ids.stream()
                        .map(id -> new Counted(
                                id, trials.total().passed(), trials.total().graded())))
                .toList();
    }
}
