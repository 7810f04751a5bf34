package dev.shakedown.results.reports;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.results.failures.FailureGroup;
import dev.shakedown.results.failures.SweepFailures;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A sweep's failure groups for programs. Its fields are a contract: they are only ever added to. */
public record FailureJson(
        String sweep,
        long trials,
        long ungrouped,
        List<Group> groups,
        List<String> compared,
        List<Unsolved> failedByAll) {
    record Group(
            @JsonUnwrapped AnalysisJson.Kind kind,
            String signature,
            long trials,
            int tasks,
            Map<String, Long> models,
            Example example) {}

    record Example(
            String trial,
            String suite,
            String task,
            String model,
            int repeat,
            AnalysisJson failure,

            @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String id) {}

    record Unsolved(String suite, String task, long trials) {}

    public static FailureJson of(StoredSweep sweep, SweepFailures failures) {
        return of(sweep, failures, key -> null);
    }

    /** @param ids gives each example its id in the API */
    public static FailureJson of(StoredSweep sweep, SweepFailures failures, Function<TrialKey, @Nullable String> ids) {
        List<Group> groups = failures.groups().stream()
                .map(group -> group(sweep, group, ids))
                .toList();
        List<Unsolved> unsolved = failures.failedByAll().stream()
                .map(found -> new Unsolved(found.task().suite(), found.task().id(), found.trials()))
                .toList();
        return new FailureJson(
                sweep.id(), failures.trials(), failures.ungrouped(), groups, failures.compared(), unsolved);
    }

    private static Group group(StoredSweep sweep, FailureGroup group, Function<TrialKey, @Nullable String> ids) {
        TrialKey key = group.example().key();
        SweepTable.TaskName task = group.example().task();
        AnalysisJson analysis = AnalysisJson.of(group.example().analysis());
        String model = sweep.models().get(key.model()).name();
        Example example = new Example(
                TrialName.of(sweep, key, task.id()),
                task.suite(),
                task.id(),
                model,
                key.repeat(),
                analysis,
                ids.apply(key));
        return new Group(analysis.kind(), group.signature(), group.trials(), group.tasks(), group.models(), example);
    }
}
