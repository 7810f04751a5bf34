package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.failures.FailureGroup;
import dev.shakedown.results.failures.SweepFailures;
import dev.shakedown.spi.Failure;
import dev.shakedown.util.Texts;
import java.util.List;

/** The head of a sweep's failure analysis, for the reports that get passed on. */
final class FailureSections {
    private static final int MOST_ROWS = 10;
    private static final int LONGEST_REASON = 240;

    private FailureSections() {}

    static List<ReportSection> of(StoredSweep sweep, SweepFailures failures) {
        return List.of(groups(sweep, failures), unsolved(failures));
    }

    private static ReportSection groups(StoredSweep sweep, SweepFailures failures) {
        TextTable table = new TextTable().right("Trials", "Tasks").left("Cause", "Example", "Its reason");
        for (FailureGroup group : failures.groups().stream().limit(MOST_ROWS).toList()) {
            FailureGroup.Example example = group.example();
            Failure failure = example.analysis().failure();
            table.add(
                    DisplayValues.number(group.trials()),
                    DisplayValues.number(group.tasks()),
                    Texts.label(failure.cause()) + " (" + Texts.label(failure.blame()) + ")",
                    TrialName.of(sweep, example.key(), example.task().id()),
                    Texts.abridge(failure.reason(), LONGEST_REASON));
        }
        return new ReportSection(
                "Commonest failures",
                "Trials that ended at the same check, or with the same diagnostic."
                        + rest(failures.groups().size(), "group"),
                table);
    }

    private static ReportSection unsolved(SweepFailures failures) {
        TextTable table = new TextTable().left("Suite", "Task").right("Failed trials");
        failures.failedByAll().stream()
                .limit(failures.compared().size() > 1 ? MOST_ROWS : 0)
                .forEach(task -> table.add(task.task().suite(), task.task().id(), DisplayValues.number(task.trials())));
        return new ReportSection(
                "Tasks that every model failed",
                "None of " + String.join(", ", failures.compared())
                        + " passed these, so check that they are fair."
                        + rest(failures.failedByAll().size(), "task"),
                table);
    }

    private static String rest(int all, String noun) {
        return all > MOST_ROWS
                ? " These are " + MOST_ROWS + " of " + Texts.count(all, noun) + "; 'shakedown analyze' has more."
                : "";
    }
}
