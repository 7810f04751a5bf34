package dev.shakedown.results.dotai;

import dev.shakedown.results.failures.FailureCategory;
import dev.shakedown.util.Texts;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** Words a {@code failure_analysis}. dot-ai has no field for the category, so the reason starts with it. */
final class FailureNoteWriter {
    private static final int LONGEST_MESSAGE = 300;

    private FailureNoteWriter() {}

    static FailureNote of(FailureCategory category, String facts, Duration time) {
        String type = switch (category) {
            case TIMEOUT -> FailureNote.TIMEOUT;
            case INFRASTRUCTURE -> FailureNote.INFRASTRUCTURE;
            default -> FailureNote.ERROR;
        };
        return new FailureNote(type, Texts.label(category) + ": " + facts, time);
    }

    /** For a real record of a test that failed. What the record and its debug file show comes before the test's word. */
    static FailureNote about(
            RecordSummary summary, @Nullable DebugFile debug, JunitCase test, JunitCase.TestFailure failure) {
        String end = ending(test, failure) + (debug == null ? "" : " See " + debug.name() + ".");
        if (summary.callFailed()) {
            return of(
                    FailureKinds.ofCall(summary.output()),
                    "the call to the model failed after " + millis(summary.duration()) + " (" + summary.output() + ")."
                            + end,
                    test.duration());
        }
        FailureCategory category = FailureKinds.of(failure);
        boolean noText = summary.output().isEmpty() || (debug != null && debug.ending() == DebugFile.Ending.NO_TEXT);
        String steps = debug == null || debug.steps() == 0 ? "" : " in " + Texts.count(debug.steps(), "step");
        return of(
                noText && category == FailureCategory.CAPABILITY ? FailureCategory.FORMATTING : category,
                "the model made " + Texts.count(summary.toolCalls(), "tool call") + steps
                        + (noText ? " and gave no final text." : " and gave a reply.") + end,
                test.duration());
    }

    /**
     * For a synthetic record.
     *
     * @param last the test's last record, which holds a reply
     * @param unanswered a prompt of the test's that has no response
     */
    static FailureNote timeout(
            @Nullable RecordSummary last,
            @Nullable DebugFile unanswered,
            JunitCase test,
            JunitCase.TestFailure failure) {
        String when = last == null
                ? "no reply of the model was recorded."
                : "the time ran out after the model's reply in " + last.file().getFileName() + ".";
        String call = unanswered == null ? "" : " The call in " + unanswered.name() + " got no response.";
        return of(FailureCategory.TIMEOUT, when + call + ending(test, failure), test.duration());
    }

    private static String ending(JunitCase test, JunitCase.TestFailure failure) {
        return " Test '" + test.name() + "' failed after " + millis(test.duration()) + " ("
                + Texts.abridge(failure.message(), LONGEST_MESSAGE) + ").";
    }

    private static String millis(Duration time) {
        return time.toMillis() + " ms";
    }
}
