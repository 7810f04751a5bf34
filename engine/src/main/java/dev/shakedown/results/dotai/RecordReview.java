package dev.shakedown.results.dotai;

import dev.shakedown.spi.UserError;
import java.io.PrintWriter;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/** A look at a folder of records, and the changes that they need. It writes nothing itself. */
public final class RecordReview {
    private final RecordFolder dataset;
    private final List<String> malformed;
    private final List<RecordChange> changes;
    private @Nullable List<FailedTestOutcome> outcomes;

    /**
     * What else is known of the run.
     *
     * @param tests JUnit XML, or a folder of it
     * @param debug the folder of debug files
     * @param model the {@code model_version} that the tests ran with
     */
    public record Run(
            Path tests, @Nullable Path debug, @Nullable String model) {}

    /** @param text all that the file is to hold; null to remove it */
    public record Edit(Path file, @Nullable String text) {}

    private RecordReview(RecordFolder dataset) {
        this.dataset = dataset;
        this.malformed = new ArrayList<>(dataset.malformed());
        this.changes = new ArrayList<>(DuplicateRecords.among(dataset.summaries()));
    }

    /** @throws UserError if there is nothing to review, or the run's model is unclear */
    public static RecordReview of(Path path, @Nullable Run run) {
        RecordReview review = new RecordReview(RecordFolder.read(path));
        if (run != null) {
            review.match(run);
        } else if (review.dataset.summaries().isEmpty() && review.malformed.isEmpty()) {
            throw new UserError(path + " holds no dot-ai record (*.jsonl)");
        }
        return review;
    }

    /** A line for each file that was passed over, which names it. */
    public List<String> malformed() {
        return malformed;
    }

    /** Whether some failed test should have a record of its failure, and could not be given one. */
    public boolean hasErrors() {
        return outcomes != null
                && outcomes.stream().anyMatch(outcome -> outcome.kind() == FailedTestOutcome.Kind.ERROR);
    }

    public void print(PrintWriter out) {
        ReviewReport report = new ReviewReport(dataset, out);
        report.records(malformed.size());
        if (outcomes != null) {
            report.outcomes(outcomes);
        }
        report.changes(changes);
    }

    /** Removals come last, so that whatever stops the writing, every failure still has a record. */
    public List<Edit> edits() {
        Map<Path, List<RecordChange>> byFile = changes.stream()
                .collect(Collectors.groupingBy(RecordChange::file, LinkedHashMap::new, Collectors.toList()));
        return byFile.entrySet().stream()
                .map(entry -> edit(entry.getKey(), entry.getValue()))
                .sorted(Comparator.comparing(edit -> edit.text() == null))
                .toList();
    }

    private static Edit edit(Path file, List<RecordChange> changes) {
        if (changes.getFirst() instanceof RecordChange.Create create) {
            return new Edit(file, RecordJson.line(create.record()));
        }
        List<JsonNode> records = RecordJson.read(file);
        StringBuilder text = new StringBuilder();
        for (int index = 0; index < records.size(); index++) {
            // By its whole value, so that a record which has changed since it was read is left alone.
            RecordSummary summary = RecordSummary.of(file, index, records.get(index));
            boolean removed = false;
            for (RecordChange change : changes) {
                removed |= change instanceof RecordChange.Remove remove
                        && remove.summary().equals(summary);
                if (change instanceof RecordChange.Fill fill && fill.summary().equals(summary)) {
                    RecordJson.setNote(records.get(index), fill.note());
                }
            }
            text.append(removed ? "" : RecordJson.line(records.get(index)));
        }
        return new Edit(file, text.isEmpty() ? null : text.toString());
    }

    private void match(Run run) {
        List<RecordSummary> real = dataset.summaries().stream()
                .filter(summary -> !summary.synthetic() && !summary.judged())
                .toList();
        List<JunitCase> tests = JunitReader.read(
                run.tests(),
                real.stream()
                        .flatMap(summary -> Stream.ofNullable(summary.time()))
                        .toList());
        List<DebugFile> debug = run.debug() == null ? List.of() : DebugFile.readAll(run.debug(), malformed::add);
        String model = run.model() != null ? run.model() : model(tests, real, debug);
        Set<RecordSummary> removed = changes.stream()
                .flatMap(change ->
                        change instanceof RecordChange.Remove remove ? Stream.of(remove.summary()) : Stream.empty())
                .collect(Collectors.toSet());
        List<RecordSummary> summaries = dataset.summaries().stream()
                .filter(summary -> !removed.contains(summary) && (model == null || model.equals(summary.model())))
                .toList();
        FailedTestTriage triage = new FailedTestTriage(dataset, summaries, tests, debug, model);
        List<FailedTestOutcome> decided = new ArrayList<>();
        for (JunitCase test : tests) {
            if (test.failure() != null) {
                decided.add(triage.decide(test, test.failure()));
            }
        }
        outcomes = decided;
        changes.addAll(triage.changes());
    }

    /** A run of the tests has one model: that of the records of its time, or else of its debug files, or the only one. */
    private static @Nullable String model(List<JunitCase> tests, List<RecordSummary> real, List<DebugFile> debug) {
        List<String> during = distinct(real.stream()
                .filter(summary -> tests.stream().anyMatch(test -> test.mayHaveRunAt(summary.time())))
                .map(RecordSummary::model));
        List<String> debugged = distinct(debug.stream()
                .filter(file -> tests.stream().anyMatch(test -> test.mayHaveRunAt(file.time())))
                .map(DebugFile::model));
        if (during.size() > 1 && debugged.size() != 1) {
            throw new UserError("records of several models were made during these tests: " + String.join(", ", during)
                    + "; say which one the tests ran with --model");
        }
        return Stream.of(during, debugged, distinct(real.stream().map(RecordSummary::model)))
                .filter(models -> models.size() == 1)
                .map(List::getFirst)
                .findFirst()
                .orElse(null);
    }

    private static List<String> distinct(Stream<String> models) {
        return models.filter(model -> !model.isEmpty()).distinct().sorted().toList();
    }
}
