package dev.shakedown.results.reports;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.StoredTrial;
import dev.shakedown.engine.store.TrialReview;
import dev.shakedown.engine.store.TrialTable;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.failures.FailureAnalysis;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.util.Texts;
import java.io.PrintWriter;
import java.util.List;
import java.util.Locale;
import java.util.stream.Collectors;

/** One trial for a terminal: its grade, its conversation and its attachments. */
public final class TrialReport {
    private TrialReport() {}

    public static void print(
            ReportParts parts,
            StoredSweep sweep,
            StoredTrial trial,
            List<TrialTable.EarlierGrade> earlier,
            Transcript transcript,
            PrintWriter out) {
        StoredModel model = sweep.models().get(trial.key().model());
        TrialUsage effort = trial.effort();
        field(
                out,
                "Task",
                trial.suite() + "/" + trial.task() + ", repeat " + trial.key().repeat());
        field(
                out,
                "Model",
                DisplayValues.model(model.name(), model.scripted())
                        + (effort.servedBy().isEmpty() ? "" : ", served by " + effort.servedBy()));
        parts.target(sweep, trial).ifPresent(target -> field(out, "Target", target.sentence()));
        field(out, "Status", DisplayValues.outcome(trial.outcome()));
        FailureAnalysis.of(trial).ifPresent(analysis -> {
            field(
                    out,
                    "Analysis",
                    Texts.label(analysis.category()) + ": " + analysis.summary() + "; "
                            + DisplayValues.duration(analysis.timeToFailure()) + " to failure");
            field(out, "Evidence", analysis.evidence().text());
        });
        TrialReview review = trial.review();
        if (review != null) {
            field(out, "Review", DisplayValues.time(review.reviewedAt()) + ": " + review.why());
            field(out, "Checks", DisplayValues.outcome(trial.asChecked().outcome()));
        }
        earlier.forEach(grade -> field(
                out,
                "Grade " + grade.grade(),
                grade.review() == null
                        ? DisplayValues.outcome(grade.outcome())
                        : Texts.label(grade.outcome().status()) + ", by review: " + grade.review()));
        if (trial.work() != null && trial.work().submission().stage() != null) {
            field(out, "Stage", trial.work().submission().stage());
        }
        field(
                out,
                "Effort",
                Texts.count(effort.turns(), "turn") + ", "
                        + DisplayValues.number(effort.usage().inputTokens()) + " tokens in, "
                        + DisplayValues.number(effort.usage().outputTokens()) + " out, "
                        + DisplayValues.duration(effort.modelTime()) + " in the model, cost "
                        + DisplayValues.money(effort.cost()));
        trial.outcome().scores().forEach((name, score) -> field(out, "Score", name + " = " + score));
        for (TrialOutcome.Finding finding : trial.outcome().checks()) {
            Boolean passed = finding.verdict().passed();
            field(
                    out,
                    "Check",
                    (passed == null ? "unscored" : passed ? "passed" : "FAILED") + ": " + finding.name()
                            + (finding.decides() ? "" : " (score only)"));
            out.print(DisplayValues.text(finding.verdict().detail()).indent(11));
        }
        for (Transcript.Entry entry : transcript.entries()) {
            String role = entry.role() == ModelRole.SOLVER ? "" : Texts.label(entry.role()) + " ";
            section(
                    out,
                    role + Texts.label(entry.message().speaker()),
                    entry.message().parts().stream().map(TrialReport::describe).collect(Collectors.joining("\n")));
        }
        transcript.attachments().forEach((name, text) -> section(out, name, text));
        transcript.images().forEach((name, image) -> section(out, name, describe(image)));
    }

    private static String describe(MessagePart part) {
        return switch (part) {
            case MessagePart.Text text -> text.text();
            case MessagePart.Image image -> "[" + image.mediaType() + "]";
            case MessagePart.ToolCall call -> "[calls " + call.name() + "] " + call.arguments();
            case MessagePart.ToolResult result -> (result.error() ? "[error] " : "") + result.text();
            case MessagePart.Reasoning reasoning -> "[reasoning] " + reasoning.text() + "\n[end of reasoning]";
        };
    }

    private static void field(PrintWriter out, String name, String value) {
        out.printf(Locale.ROOT, "%-8s %s%n", name, DisplayValues.line(value));
    }

    /** The text is indented, so that it cannot pose as a heading. */
    private static void section(PrintWriter out, String heading, String text) {
        out.println();
        out.println("--- " + DisplayValues.line(heading));
        out.print(DisplayValues.text(text).indent(2));
    }
}
