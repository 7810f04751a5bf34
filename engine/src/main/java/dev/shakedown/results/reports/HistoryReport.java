package dev.shakedown.results.reports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.history.SuiteHistory;
import dev.shakedown.results.history.TaskPatterns;
import dev.shakedown.results.statistics.Comparison;
import dev.shakedown.results.statistics.TaskChanges;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.util.List;
import java.util.StringJoiner;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** A suite's history for people. */
public final class HistoryReport {
    private static final int MOST_LISTED = 20;
    private static final int MOST_NAMED = 3;

    private HistoryReport() {}

    public static void table(SuiteHistory history, PrintWriter out) {
        out.println(DisplayValues.line(title(history)));
        TableReport.print(sweeps(history), out);
        TableReport.print(remarks(history), out);
        tasks(history.tasks()).forEach(section -> TableReport.print(section, out));
        TableReport.print(absences(history.tasks()), out);
    }

    public static void markdown(SuiteHistory history, PrintWriter out) {
        MarkdownWriter markdown = new MarkdownWriter(out);
        markdown.title(title(history));
        markdown.section(sweeps(history));
        markdown.list(remarks(history));
        tasks(history.tasks()).forEach(markdown::section);
        markdown.list(absences(history.tasks()));
    }

    private static String title(SuiteHistory history) {
        return "History of " + requireNonNullElse(history.file(), history.suite()) + ": "
                + Texts.count(history.sweeps(), "sweep")
                + (history.earlierSweeps() == 0
                        ? ""
                        : ", of " + DisplayValues.number(history.sweeps() + (long) history.earlierSweeps())
                                + " (--last shows more)");
    }

    private static ReportSection sweeps(SuiteHistory history) {
        TextTable table = new TextTable()
                .left("Model", "Sweep", "Name", "Started")
                .right("Tasks", "Pass rate", "95% interval", "Cost")
                .left("Change", "Changed tasks");
        for (SuiteHistory.ModelRecord model : history.models()) {
            for (SuiteHistory.Entry entry : model.entries()) {
                StoredSweep sweep = entry.side().sweep();
                Comparison.Pair change = entry.change();
                table.add(
                        DisplayValues.model(model.model().name(), model.model().scripted()),
                        sweep.id(),
                        requireNonNullElse(sweep.name(), "-"),
                        DisplayValues.time(sweep.createdAt()),
                        DisplayValues.number(entry.tasksGraded()),
                        DisplayValues.rate(entry.passRate().rate()),
                        ModelSections.interval(entry.passRate()),
                        DisplayValues.money(entry.cost()),
                        change == null ? "" : mark(change),
                        change == null ? "" : changedTasks(change.results().taskChanges()));
            }
        }
        return new ReportSection(
                "Pass rates",
                "A change is marked, in points, where a test paired by task says that it is not chance.",
                table);
    }

    private static String mark(Comparison.Pair change) {
        return switch (change.verdict()) {
            case BETTER, WORSE ->
                ComparisonReport.verdict(change) + " "
                        + DisplayValues.points(
                                requireNonNull(change.results().difference()).mean());
            case UNDECIDED -> "-";
            case NO_VERDICT -> ComparisonReport.verdict(change);
        };
    }

    private static String changedTasks(TaskChanges changes) {
        StringJoiner text = new StringJoiner(", ").setEmptyValue("-");
        List<String> edited = changes.edited();
        if (!edited.isEmpty()) {
            text.add(DisplayValues.number(edited.size()) + " edited ("
                    + edited.stream().limit(MOST_NAMED).collect(Collectors.joining(", "))
                    + (edited.size() > MOST_NAMED ? ", ...)" : ")"));
        }
        if (changes.added() > 0) {
            text.add(DisplayValues.number(changes.added()) + " added");
        }
        if (changes.removed() > 0) {
            text.add(DisplayValues.number(changes.removed()) + " removed");
        }
        return text.toString();
    }

    /** Why there is no verdict, what else may explain a real change, and what is left out. */
    private static List<String> remarks(SuiteHistory history) {
        Stream<String> ofSteps = history.models().stream()
                .flatMap(model -> model.entries().stream())
                .flatMap(entry -> Stream.concat(
                                Stream.ofNullable(
                                        entry.change() == null
                                                ? null
                                                : entry.change().reason()),
                                entry.isRealChange() ? entry.otherSettings().stream() : Stream.empty())
                        .map(remark -> entry.side().fullName() + ": " + remark));
        Stream<String> leftOut = history.otherFiles().stream()
                .map(file ->
                        "Left out: the sweeps of " + file + ", which has the same name and none of these questions");
        return Stream.concat(ofSteps, leftOut).toList();
    }

    private static List<ReportSection> tasks(TaskPatterns patterns) {
        String models = " among " + String.join(", ", patterns.models());
        return List.of(
                section("Flaky tasks", " that one model both passed and failed", patterns.flaky()),
                section("Everyone passes", " with no failure" + models, patterns.passedByAll()),
                section("Nobody passes", " with no pass" + models, patterns.passedByNone()));
    }

    private static List<String> absences(TaskPatterns patterns) {
        return Stream.of(
                        patterns.flaky().isEmpty() ? "No task is flaky." : "",
                        patterns.passedByAll().isEmpty() ? "There is no task that everyone passes." : "",
                        patterns.passedByNone().isEmpty() ? "There is no task that nobody passes." : "")
                .filter(line -> !line.isEmpty())
                .toList();
    }

    private static ReportSection section(String title, String what, List<TaskPatterns.Counted> tasks) {
        TextTable table = new TextTable().left("Task").right("Passed", "Graded");
        tasks.stream()
                .limit(MOST_LISTED)
                .forEach(task -> table.add(
                        task.task(), DisplayValues.number(task.passed()), DisplayValues.number(task.graded())));
        return new ReportSection(
                title,
                Texts.count(tasks.size(), "task")
                        + what
                        + (tasks.size() > MOST_LISTED
                                ? "; " + MOST_LISTED + " are shown, and --format json has them all."
                                : "."),
                table);
    }
}
