package dev.shakedown.results.failures;

import dev.shakedown.engine.store.FailureQueries;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.spi.FailureCause;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * A sweep's failures, errors and skips.
 *
 * @param trials how many did not pass
 * @param groups the largest first
 * @param ungrouped the trials whose diagnostics came after {@link #MOST_GROUPS} others, and are in no group
 * @param compared the models that "every model" means: those with a graded trial, without scripts unless all are
 * @param failedByAll the tasks that each of those models failed, and none passed
 */
public record SweepFailures(
        long trials, List<FailureGroup> groups, long ungrouped, List<String> compared, List<Unsolved> failedByAll) {
    /** Bounds the memory that a sweep of unlike failures takes. */
    static final int MOST_GROUPS = 10_000;

    public record Unsolved(SweepTable.TaskName task, long trials) {}

    /** Reads summary rows alone, a page at a time. It blocks, so it is not for an event loop. */
    public static SweepFailures of(SweepStore store, StoredSweep sweep) throws InterruptedException {
        List<SweepTable.TaskName> tasks = store.sweeps().taskNames(sweep);
        Grouping grouping = new Grouping(sweep, tasks);
        store.failures().forEach(sweep, grouping::add);
        List<Integer> compared = compared(sweep, store.failures().gradedModels(sweep));
        List<FailureGroup> groups = grouping.builders.values().stream()
                .map(GroupBuilder::group)
                .sorted(Comparator.comparingLong(FailureGroup::trials).reversed())
                .toList();
        return new SweepFailures(
                grouping.trials,
                groups,
                grouping.trials
                        - groups.stream().mapToLong(FailureGroup::trials).sum(),
                compared.stream().map(model -> sweep.models().get(model).name()).toList(),
                store.failures().unsolved(sweep, compared).stream()
                        .map(unsolved -> new Unsolved(tasks.get(unsolved.task()), unsolved.trials()))
                        .toList());
    }

    /** The oracle passes every task, so with it no task would ever stand out. */
    private static List<Integer> compared(StoredSweep sweep, List<Integer> graded) {
        List<Integer> known =
                graded.stream().filter(model -> model < sweep.models().size()).toList();
        List<Integer> real = known.stream()
                .filter(model -> !sweep.models().get(model).scripted())
                .toList();
        return real.isEmpty() ? known : real;
    }

    private record GroupKey(FailureCause cause, FailureCategory category, FailurePhase phase, String signature) {}

    private static final class Grouping {
        final Map<GroupKey, GroupBuilder> builders = new LinkedHashMap<>();
        long trials;

        private final StoredSweep sweep;
        private final List<SweepTable.TaskName> tasks;

        Grouping(StoredSweep sweep, List<SweepTable.TaskName> tasks) {
            this.sweep = sweep;
            this.tasks = tasks;
        }

        void add(FailureQueries.Summary trial) {
            // A model may have been added since the sweep was read.
            if (trial.key().model() >= sweep.models().size()) {
                return;
            }
            trials++;
            FailureAnalysis analysis = FailureAnalysis.of(trial.failure(), trial.turns(), trial.elapsed());
            GroupKey groupKey = new GroupKey(
                    trial.failure().cause(),
                    analysis.category(),
                    analysis.phase(),
                    FailureSignature.of(trial.failure()));
            GroupBuilder group = builders.get(groupKey);
            if (group == null) {
                if (builders.size() == MOST_GROUPS) {
                    return;
                }
                group = new GroupBuilder(
                        groupKey.signature(),
                        new FailureGroup.Example(
                                trial.key(), tasks.get(trial.key().task()), analysis),
                        new HashSet<>(),
                        new LinkedHashMap<>());
                builders.put(groupKey, group);
            }
            group.tasks().add(trial.key().task());
            group.models().merge(sweep.models().get(trial.key().model()).name(), 1L, Long::sum);
        }
    }

    private record GroupBuilder(
            String signature, FailureGroup.Example example, Set<Integer> tasks, Map<String, Long> models) {
        FailureGroup group() {
            long trials = models.values().stream().mapToLong(Long::longValue).sum();
            return new FailureGroup(signature, trials, tasks.size(), models, example);
        }
    }
}
