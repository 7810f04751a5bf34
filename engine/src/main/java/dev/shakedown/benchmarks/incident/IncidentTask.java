package dev.shakedown.benchmarks.incident;

import dev.shakedown.engine.change.AllowedChanges;
import dev.shakedown.engine.solver.ToolLoopSolver;
import dev.shakedown.engine.suite.TaskFingerprinter;
import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.Task;
import dev.shakedown.util.JarResources;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.StringJoiner;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** Makes a task of an incident. */
final class IncidentTask {
    private static final String KIND = "incident";
    private static final String PROMPT = JarResources.text(IncidentTask.class, "prompt.md");

    /** Far above what the work takes, so that no verdict rests on a model's speed. */
    private static final ToolLoopSolver SOLVER = new ToolLoopSolver(
            Integer.MAX_VALUE, Duration.ofHours(6), 30_000_000, ToolLoopSolver.DEFAULT.outputLimit());

    private IncidentTask() {}

    static Task of(String suite, Incident incident) {
        Estate estate = incident.estate();
        Map<String, Task.Variable> variables = new TreeMap<>(estate.variables());
        variables.put(Estate.SIZE, random -> (long) incident.size());
        String prompt = prompt(incident);
        IncidentSolutions solutions = new IncidentSolutions(incident, variables.keySet());
        return new Task(
                suite,
                incident.id(),
                List.of(prompt),
                List.of(),
                List.of("level-" + incident.level(), estate.name()),
                variables,
                FileTree.EMPTY,
                estate.hidden().with(TrafficDriver.FILES),
                null,
                new IncidentEnvironment(incident, false),
                SOLVER,
                IncidentChecks.of(incident),
                solutions.reference(),
                solutions.wrong(),
                () -> fingerprint(incident, prompt),
                KIND,
                solutions.plan(),
                List.of());
    }

    private static String prompt(Incident incident) {
        StringJoiner page = new StringJoiner("\n");
        List<Fault> items = incident.items();
        for (int number = 1; number <= items.size(); number++) {
            page.add(number + ". " + items.get(number - 1).page().replace("\n", "\n   "));
        }
        return Placeholders.fill(PROMPT, Map.of("briefing", incident.estate().briefing(), "page", page));
    }

    /** What is examined on the live estate cannot be regraded, so it counts as part of the problem. */
    private static Task.Fingerprint fingerprint(Incident incident, String prompt) {
        List<Object> planted = new ArrayList<>();
        for (Fault fault : incident.inPlantingOrder()) {
            Map<String, @Nullable Object> written = fault.definition().values();
            written.keySet()
                    .removeAll(Set.of(
                            "level",
                            "excludes",
                            "cause",
                            "keywords",
                            "repair",
                            "right",
                            "tempting",
                            "restarts",
                            AllowedChanges.KEY));
            planted.add(written);
        }
        return new Task.Fingerprint(
                TaskFingerprinter.of(
                        List.of(prompt, incident.size(), incident.estate().definition(), planted)),
                TaskFingerprinter.of(List.of(
                        IncidentChecks.definition(incident),
                        incident.obligations().allowedChanges().toString())));
    }
}
