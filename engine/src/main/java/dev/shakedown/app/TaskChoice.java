package dev.shakedown.app;

import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.TaskSelection;
import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Collectors;

/** The tasks that a command is to run, with the suites that a sweep stores for them. */
public record TaskChoice(List<SuiteSnapshot> snapshots, List<Task> tasks) {
    /**
     * @param everySuite whether to add every shipped suite that can run here
     * @param patterns none selects all
     */
    public static TaskChoice of(
            SuiteFinder suites,
            List<String> references,
            boolean everySuite,
            List<String> patterns,
            Optional<TaskDraw> draw,
            Consumer<String> say)
            throws InterruptedException {
        List<SuiteSnapshot> snapshots = new ArrayList<>(suites.take(references));
        for (SuiteSnapshot snapshot : everySuite ? suites.takeShipped() : List.<SuiteSnapshot>of()) {
            if (snapshots.stream().noneMatch(named -> named.origin().equals(snapshot.origin()))
                    && canRun(snapshot, suites, say)) {
                snapshots.add(snapshot);
            }
        }
        List<SuiteSnapshot> chosen =
                draw.map(asked -> suites.draw(snapshots, asked)).orElse(snapshots);
        List<Task> tasks = TaskSelection.matching(suites.read(chosen), patterns);
        if (tasks.isEmpty()) {
            throw new UserError("there is no task to run; 'shakedown doctor' says what is missing");
        }
        return new TaskChoice(chosen, tasks);
    }

    /** The sweep stores only the suites that its tasks come from. */
    public static TaskChoice amongShipped(SuiteFinder suites, List<String> patterns) {
        List<SuiteSnapshot> shipped = suites.takeShipped();
        List<Task> tasks = TaskSelection.matching(suites.read(shipped), patterns);
        Set<String> used = tasks.stream().map(Task::suite).collect(Collectors.toSet());
        return new TaskChoice(
                shipped.stream()
                        .filter(snapshot -> used.contains(snapshot.name()))
                        .toList(),
                tasks);
    }

    private static boolean canRun(SuiteSnapshot snapshot, SuiteFinder suites, Consumer<String> say)
            throws InterruptedException {
        List<Task> tasks = suites.read(List.of(snapshot)).getFirst().tasks();
        String obstacle;
        try {
            SweepPlan.prepare(tasks);
            if (tasks.stream().anyMatch(task -> task.environment().skipReason().isEmpty())) {
                return true;
            }
            obstacle = tasks.getFirst().environment().skipReason().orElseThrow();
        } catch (UserError e) {
            obstacle = e.getMessage();
        }
        say.accept("Leaving out suite " + snapshot.name() + ": " + obstacle);
        return false;
    }
}
