package dev.shakedown.results.dotai;

import dev.shakedown.results.failures.FailureCategory;
import dev.shakedown.util.SafeFileNames;
import java.nio.file.Files;
import java.nio.file.LinkOption;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Optional;
import java.util.function.Predicate;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Decides for each failed test whether to leave its records, fill one in, or make one. */
final class FailedTestTriage {
    private final RecordFolder dataset;
    private final List<RecordSummary> summaries;
    private final RecordMatching matching;
    private final List<DebugFile> debugFiles;
    private final @Nullable String model;
    private final List<RecordChange> changes = new ArrayList<>();

    /**
     * @param summaries those that the tests may have made
     * @param model the one that the tests ran with; null if nothing says
     */
    FailedTestTriage(
            RecordFolder dataset,
            List<RecordSummary> summaries,
            List<JunitCase> tests,
            List<DebugFile> debug,
            @Nullable String model) {
        this.dataset = dataset;
        this.summaries = summaries;
        this.matching = new RecordMatching(tests, summaries);
        this.debugFiles = debug;
        this.model = model;
    }

    /** What the decisions so far call for. */
    List<RecordChange> changes() {
        return changes;
    }

    FailedTestOutcome decide(JunitCase test, JunitCase.TestFailure failure) {
        if (real(test).isEmpty() && matching.contested(test).stream().anyMatch(summary -> !summary.synthetic())) {
            return new FailedTestOutcome(
                    test,
                    FailedTestOutcome.Kind.ERROR,
                    name(matching.contested(test).getFirst())
                            + " fits another test just as well, so nothing is changed");
        }
        return FailureKinds.of(failure) == FailureCategory.TIMEOUT ? timedOut(test, failure) : failed(test, failure);
    }

    private FailedTestOutcome failed(JunitCase test, JunitCase.TestFailure failure) {
        Optional<RecordSummary> summary = last(test, found -> found.note() != null)
                .or(() -> last(test, RecordSummary::callFailed))
                .or(() -> last(test, found -> found.output().isEmpty()))
                .or(() -> last(test, found -> true));
        if (summary.isPresent()) {
            return leaveOrFill(test, failure, summary.get());
        }
        FailureCategory category = FailureKinds.of(failure);
        DebugFile unanswered = unanswered(test);
        if (category == FailureCategory.API || category == FailureCategory.CONTEXT_LIMIT || unanswered != null) {
            return new FailedTestOutcome(
                    test,
                    FailedTestOutcome.Kind.ERROR,
                    "an API failure has no record, though dot-ai writes one for each; was DEBUG_DOT_AI=true set?"
                            + (unanswered == null ? "" : " " + unanswered.name() + " has no response."));
        }
        return new FailedTestOutcome(
                test, FailedTestOutcome.Kind.NO_RECORD, "no record fits it, and only a timeout gets a synthetic one");
    }

    private FailedTestOutcome timedOut(JunitCase test, JunitCase.TestFailure failure) {
        List<RecordSummary> synthetic = Stream.concat(
                        matching.own(test).stream().filter(RecordSummary::synthetic),
                        matching.contested(test).stream().filter(RecordSummary::synthetic))
                .toList();
        Optional<RecordSummary> standing = last(
                        test,
                        found -> found.note() != null && found.note().type().equals(FailureNote.TIMEOUT))
                .or(() -> last(
                        test,
                        found -> found.callFailed() && FailureKinds.ofCall(found.output()) == FailureCategory.TIMEOUT))
                .or(() -> last(test, found -> true).filter(RecordSummary::callFailed))
                .or(() -> synthetic.stream().findFirst());
        if (standing.isEmpty()) {
            return create(test, failure);
        }
        // Without the test's time, the others may stand for other runs.
        matching.own(test).stream()
                .filter(summary -> test.window() != null && summary.synthetic() && !summary.equals(standing.get()))
                .forEach(summary -> changes.add(new RecordChange.Remove(summary, standing.get())));
        return leaveOrFill(test, failure, standing.get());
    }

    private FailedTestOutcome leaveOrFill(JunitCase test, JunitCase.TestFailure failure, RecordSummary summary) {
        FailureNote present = summary.note();
        if (present != null) {
            boolean differs = present.type().equals(FailureNote.TIMEOUT)
                    && FailureKinds.of(failure) != FailureCategory.TIMEOUT
                    && !summary.callFailed();
            return new FailedTestOutcome(
                    test,
                    FailedTestOutcome.Kind.LEAVE,
                    name(summary) + " has its analysis"
                            + (differs ? "; it says timeout, and the test did not time out, so check it" : ""));
        }
        if (changes.stream()
                .noneMatch(change -> change instanceof RecordChange.Fill fill
                        && fill.summary().equals(summary))) {
            changes.add(new RecordChange.Fill(
                    summary, FailureNoteWriter.about(summary, debugFile(summary), test, failure)));
        }
        return new FailedTestOutcome(test, FailedTestOutcome.Kind.FILL, name(summary) + " has no analysis");
    }

    private FailedTestOutcome create(JunitCase test, JunitCase.TestFailure failure) {
        RecordSummary last = last(test, found -> true).orElse(null);
        RecordScenario scenario =
                last != null ? last.scenario() : matching.scenario(test).orElse(null);
        if (scenario == null) {
            return new FailedTestOutcome(
                    test,
                    FailedTestOutcome.Kind.NO_RECORD,
                    "it timed out, but names no tool that records are kept for");
        }
        Instant time = end(test, last);
        if (model == null || time == null) {
            return new FailedTestOutcome(
                    test,
                    FailedTestOutcome.Kind.ERROR,
                    "it needs a synthetic record, and nothing says "
                            + (model == null ? "which model ran; name it with --model" : "when it ran"));
        }
        Optional<RecordSummary> pattern = Optional.ofNullable(last)
                .or(() -> dataset.summaries().stream()
                        .filter(summary ->
                                !summary.synthetic() && summary.scenario().equals(scenario))
                        .findFirst());
        // Beside the records that it is to be compared with, since dot-ai's loader reads one folder.
        Path folder = pattern.or(() -> dataset.summaries().stream()
                        .filter(summary -> summary.scenario().tool().equals(scenario.tool()))
                        .findFirst())
                .map(summary -> summary.file().getParent())
                .orElse(dataset.folder());
        Path file = folder.resolve(scenario.fileName(SafeFileNames.safe(model), time));
        while (isTaken(file)) {
            time = time.plusMillis(1);
            file = folder.resolve(scenario.fileName(SafeFileNames.safe(model), time));
        }
        RecordChange.Create create = RecordChange.Create.of(
                file,
                new RecordChange.Create.Subject(
                        scenario,
                        pattern.map(RecordSummary::operation).orElse(scenario.tool() + "-" + scenario.interaction()),
                        pattern.map(RecordSummary::issue).orElse(test.name()),
                        model,
                        test),
                FailureNoteWriter.timeout(last, unanswered(test), test, failure),
                time);
        RecordSummary made = RecordSummary.of(file, 0, create.record());
        Optional<RecordSummary> twin = summaries.stream()
                .filter(summary -> summary.synthetic() && DuplicateRecords.same(summary, made))
                .findFirst();
        if (twin.isPresent()) {
            return leaveOrFill(test, failure, twin.get());
        }
        changes.add(create);
        return last == null
                ? new FailedTestOutcome(test, FailedTestOutcome.Kind.CREATE_FIRST, "it timed out, and has no record")
                : new FailedTestOutcome(
                        test, FailedTestOutcome.Kind.CREATE_LATER, "it timed out after the reply in " + name(last));
    }

    private boolean isTaken(Path file) {
        return Files.exists(file, LinkOption.NOFOLLOW_LINKS)
                || changes.stream().anyMatch(change -> change.file().equals(file));
    }

    /** When the test ended, as nearly as is known. It is after its last record, which is the order that dot-ai shows. */
    private static @Nullable Instant end(JunitCase test, @Nullable RecordSummary last) {
        TimeWindow window = test.slot() != null ? test.slot() : test.window();
        return Stream.concat(
                        Stream.ofNullable(window).map(TimeWindow::end),
                        Stream.ofNullable(last == null ? null : last.time()).map(time -> time.plusMillis(1)))
                .max(Comparator.naturalOrder())
                .orElse(null);
    }

    /** The nearest in time. A tool loop leaves two within a moment, and the raw one says more. */
    private @Nullable DebugFile debugFile(RecordSummary summary) {
        Instant time = summary.time();
        return time == null
                ? null
                : debugFiles.stream()
                        .filter(file -> file.belongsTo(summary))
                        .min(Comparator.comparing(file -> Duration.between(file.time(), time)
                                .abs()
                                .minusSeconds(file.operation().endsWith(DebugFile.RAW) ? 1 : 0)))
                        .orElse(null);
    }

    /** A prompt with no response, of the test's tool and time, that is not the failed call of some record. */
    private @Nullable DebugFile unanswered(JunitCase test) {
        return debugFiles.stream()
                .filter(file -> file.ending() == DebugFile.Ending.NO_RESPONSE
                        && test.mayHaveRunAt(file.time())
                        && file.model().equals(model)
                        && file.operation().startsWith(matching.tool(test) + "-")
                        && summaries.stream().noneMatch(summary -> summary.callFailed() && file.belongsTo(summary)))
                .max(Comparator.comparing(DebugFile::time))
                .orElse(null);
    }

    private List<RecordSummary> real(JunitCase test) {
        return matching.own(test).stream()
                .filter(summary -> !summary.synthetic())
                .toList();
    }

    private Optional<RecordSummary> last(JunitCase test, Predicate<RecordSummary> wanted) {
        return real(test).reversed().stream().filter(wanted).findFirst();
    }

    private String name(RecordSummary summary) {
        return dataset.name(summary.file());
    }
}
