package dev.shakedown.app;

import dev.shakedown.engine.check.CheckKind;
import dev.shakedown.engine.check.CheckReader;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.suite.EnvironmentKind;
import dev.shakedown.engine.suite.TaskKinds;
import dev.shakedown.plugin.Plugin;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Solver;
import dev.shakedown.spi.Task;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** What the plug-ins give, taken together. */
public record Plugins(List<Plugin> list) {
    /** In the order of the list. */
    public <T> List<T> all(Function<Plugin, Collection<T>> part) {
        return list.stream().flatMap(plugin -> part.apply(plugin).stream()).toList();
    }

    /** The engine's own, and those of the plug-ins. */
    public TaskKinds taskKinds() {
        CheckReader checks = CheckReader.standard();
        for (CheckKind kind : all(Plugin::checks)) {
            checks = checks.with(kind);
        }
        return new TaskKinds(
                merged(
                        Map.of("none", new EnvironmentKind(EnvironmentKind.plain(Environment.NONE), Map.of())),
                        Plugin::environments),
                merged(Map.of("answer", EnvironmentKind.<Solver>plain(new AnswerSolver())), Plugin::solvers),
                checks,
                node -> all(plugin -> plugin.toolServers(node)));
    }

    public ReportParts reportParts() {
        return new ReportParts(all(Plugin::reportParts));
    }

    /** Those whose environments the tasks use. */
    Plugins usedBy(List<Task> tasks) {
        Set<String> kinds = tasks.stream().map(Task::environmentKind).collect(Collectors.toSet());
        return new Plugins(list.stream()
                .filter(plugin -> !Collections.disjoint(plugin.environments().keySet(), kinds))
                .toList());
    }

    void requireSameTools(StoredSweep sweep) {
        list.forEach(plugin -> plugin.requireSameTools(sweep.tools()));
    }

    /** @throws IllegalStateException if a name is given twice */
    <T> Map<String, T> merged(Map<String, T> own, Function<Plugin, Map<String, T>> part) {
        return Stream.concat(Stream.of(own), list.stream().map(part))
                .flatMap(named -> named.entrySet().stream())
                .collect(Collectors.toUnmodifiableMap(Map.Entry::getKey, Map.Entry::getValue));
    }
}
