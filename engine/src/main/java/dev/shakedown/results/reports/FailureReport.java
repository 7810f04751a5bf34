package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.results.failures.FailureAnalysis;
import dev.shakedown.results.failures.FailureGroup;
import dev.shakedown.results.failures.SweepFailures;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.util.List;
import java.util.stream.Collectors;

/** A sweep's failure groups for a terminal. */
public final class FailureReport {
    private static final int LONGEST_REASON = 400;

    private final StoredSweep sweep;
    private final int most;
    private final PrintWriter out;

    private FailureReport(StoredSweep sweep, int most, PrintWriter out) {
        this.sweep = sweep;
        this.most = most;
        this.out = out;
    }

    /** @param most how many entries each list may have */
    public static void print(ReportParts parts, StoredSweep sweep, SweepFailures failures, int most, PrintWriter out) {
        out.println("Sweep " + sweep.id() + " (" + Texts.label(sweep.status()) + "): "
                + DisplayValues.number(failures.trials()) + " of " + Texts.count(sweep.trials(), "trial")
                + " ended without a pass.");
        parts.target(sweep).ifPresent(target -> out.println(target.sentence()));
        FailureReport report = new FailureReport(sweep, most, out);
        report.groups(failures, TrialStatus.FAILED, "Failed, which counts against the model");
        report.groups(failures, TrialStatus.ERROR, "Errors, which do not count against the model");
        report.groups(failures, TrialStatus.SKIPPED, "Skipped");
        if (failures.ungrouped() > 0) {
            out.println();
            out.println("There were too many unlike diagnostics to group the last "
                    + Texts.count(failures.ungrouped(), "trial") + ".");
        }
        report.failedByAll(failures);
    }

    private void groups(SweepFailures failures, TrialStatus status, String heading) {
        List<FailureGroup> groups = failures.groups().stream()
                .filter(group -> group.example().analysis().failure().status() == status)
                .toList();
        if (!groups.isEmpty()) {
            out.println();
            out.println(heading + ": "
                    + Texts.count(
                            groups.stream().mapToLong(FailureGroup::trials).sum(), "trial") + " in "
                    + Texts.count(groups.size(), "group"));
            groups.stream().limit(most).forEach(this::group);
            rest(groups.size());
        }
    }

    private void group(FailureGroup group) {
        FailureGroup.Example example = group.example();
        FailureAnalysis analysis = example.analysis();
        Failure failure = analysis.failure();
        out.println();
        out.println("  " + Texts.count(group.trials(), "trial") + " of " + Texts.count(group.tasks(), "task") + ": "
                + DisplayValues.line(group.signature()));
        field(
                "Cause",
                Texts.label(failure.blame()) + ", " + Texts.label(failure.cause()) + "; "
                        + Texts.label(analysis.category()) + ": " + analysis.summary());
        field(
                "Models",
                group.models().entrySet().stream()
                        .map(model -> named(model.getKey()) + " " + DisplayValues.number(model.getValue()))
                        .collect(Collectors.joining(", ")));
        field(
                "Example",
                TrialName.of(sweep, example.key(), example.task().id()) + ", after "
                        + DisplayValues.duration(analysis.timeToFailure()) + "; see "
                        + analysis.evidence().text());
        field("", Texts.abridge(failure.reason(), LONGEST_REASON));
    }

    private void failedByAll(SweepFailures failures) {
        if (failures.failedByAll().isEmpty()) {
            return;
        }
        out.println();
        out.println(DisplayValues.line("Failed by every model ("
                + failures.compared().stream().map(this::named).collect(Collectors.joining(", ")) + "): "
                + Texts.count(failures.failedByAll().size(), "task")
                + ". Such a task may be hard, unclear or broken."));
        failures.failedByAll().stream()
                .limit(most)
                .forEach(unsolved -> out.println("  "
                        + DisplayValues.line(
                                unsolved.task().suite() + "/" + unsolved.task().id()) + " ("
                        + Texts.count(unsolved.trials(), "trial") + ")"));
        rest(failures.failedByAll().size());
    }

    private void rest(int all) {
        if (all > most) {
            out.println("  and " + DisplayValues.number(all - most) + " more; --all shows them");
        }
    }

    private String named(String model) {
        return DisplayValues.model(
                model,
                sweep.models().stream()
                        .filter(StoredModel::scripted)
                        .anyMatch(found -> found.name().equals(model)));
    }

    private void field(String name, String value) {
        out.println("    " + name + " ".repeat(9 - name.length()) + DisplayValues.line(value));
    }
}
