package dev.shakedown.results.dotai;

import dev.shakedown.results.reports.DisplayValues;
import dev.shakedown.results.reports.TextTable;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;

/** A review for a terminal. */
record ReviewReport(RecordFolder dataset, PrintWriter out) {
    private static final int MOST_FAILURES_OF_A_MODEL = 20;
    private static final int LONGEST_REASON = 300;

    void records(int malformed) {
        List<RecordSummary> summaries = dataset.summaries();
        out.println("Read " + Texts.count(summaries.size(), "record") + "; "
                + count(summaries, ReviewReport::failed) + " failed"
                + (malformed == 0 ? "." : ". Passed over " + Texts.count(malformed, "malformed file") + "."));
        Map<String, List<RecordSummary>> byModel = summaries.stream()
                .collect(Collectors.groupingBy(RecordSummary::model, TreeMap::new, Collectors.toList()));
        TextTable table = new TextTable()
                .left("Model")
                .right("Records", "Failures", "Timeout", "Error", "Infrastructure", "Unanalysed", "Synthetic");
        byModel.forEach((model, own) -> table.add(
                model,
                DisplayValues.number(own.size()),
                count(own, ReviewReport::failed),
                count(own, typed(FailureNote.TIMEOUT)),
                count(own, typed(FailureNote.ERROR)),
                count(own, typed(FailureNote.INFRASTRUCTURE)),
                count(own, summary -> summary.note() == null && summary.callFailed()),
                count(own, RecordSummary::synthetic)));
        if (!table.isEmpty()) {
            out.println();
            table.print(out);
        }
        byModel.forEach((model, own) ->
                failures(model, own.stream().filter(ReviewReport::failed).toList()));
    }

    private void failures(String model, List<RecordSummary> failed) {
        if (failed.isEmpty()) {
            return;
        }
        heading("Failures of " + model);
        for (RecordSummary summary : failed.subList(0, Math.min(failed.size(), MOST_FAILURES_OF_A_MODEL))) {
            FailureNote note = summary.note();
            item(
                    dataset.name(summary.file()),
                    Texts.abridge(note == null ? "no analysis: " + summary.output() : describe(note), LONGEST_REASON));
        }
        if (failed.size() > MOST_FAILURES_OF_A_MODEL) {
            out.println("  and " + DisplayValues.number(failed.size() - MOST_FAILURES_OF_A_MODEL) + " more");
        }
    }

    void outcomes(List<FailedTestOutcome> outcomes) {
        heading(Texts.count(outcomes.size(), "failed test"));
        for (FailedTestOutcome outcome : outcomes) {
            item(outcome.test().name(), outcome.kind().label + ": " + outcome.explanation());
            TimeWindow window = outcome.test().window();
            if (outcome.kind() == FailedTestOutcome.Kind.NO_RECORD || outcome.kind() == FailedTestOutcome.Kind.ERROR) {
                out.println("    Looked at records of "
                        + (window == null
                                ? "any time"
                                : JavaScriptTimes.format(window.start()) + " to "
                                        + JavaScriptTimes.format(window.end())));
            }
        }
    }

    void changes(List<RecordChange> changes) {
        heading(changes.isEmpty() ? "No changes." : Texts.count(changes.size(), "change"));
        for (RecordChange change : changes) {
            String name = dataset.name(change.file());
            switch (change) {
                case RecordChange.Fill fill -> item("fill in " + name, describe(fill.note()));
                case RecordChange.Create create -> item("create " + name, describe(create.note()));
                case RecordChange.Remove remove ->
                    item(
                            "remove " + name,
                            "it is synthetic, and "
                                    + dataset.name(remove.original().file()) + " stands for the same failure");
            }
        }
    }

    private void heading(String text) {
        out.println();
        out.println(DisplayValues.line(text));
    }

    private void item(String name, String detail) {
        out.println("  " + DisplayValues.line(name));
        out.println("    " + DisplayValues.line(detail));
    }

    private static String describe(FailureNote note) {
        return "[" + note.type()
                + (note.timeToFailure().isPositive() ? ", after " + DisplayValues.duration(note.timeToFailure()) : "")
                + "] "
                + note.reason();
    }

    private static boolean failed(RecordSummary summary) {
        return summary.note() != null || summary.callFailed();
    }

    private static Predicate<RecordSummary> typed(String type) {
        return summary -> summary.note() != null && summary.note().type().equals(type);
    }

    private static String count(List<RecordSummary> summaries, Predicate<RecordSummary> which) {
        return DisplayValues.number(summaries.stream().filter(which).count());
    }
}
