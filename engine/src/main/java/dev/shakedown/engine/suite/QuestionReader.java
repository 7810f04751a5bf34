package dev.shakedown.engine.suite;

import dev.shakedown.util.Texts;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Consumer;
import org.jspecify.annotations.Nullable;

/** Reads the question files of one suite. */
final class QuestionReader {
    /** A fault in how a file was made repeats on every line, and the first few say it all. */
    private static final int MOST_PROBLEMS = 20;

    private final SnapshotFolder root;
    private final SharedChecks shared;
    private final PackedQuestions questions;
    private final Set<String> earlierIds;
    private final Set<String> numbered = new HashSet<>();

    QuestionReader(SnapshotFolder root, List<String> taskIds, SharedChecks shared, PackedQuestions questions) {
        this.root = root;
        this.shared = shared;
        this.questions = questions;
        this.earlierIds = new HashSet<>(taskIds);
    }

    /** @param prefix goes before each id */
    void read(String path, String prefix, QuestionMapping mapping) {
        if (mapping.expectsNothing() && !shared.decide()) {
            root.problem(SuiteLayout.SUITE, 0, "with 'expected: none', the suite needs a check that decides");
            return;
        }
        parser(path).ifPresent(parser -> {
            Source source = new Source(path, prefix, mapping, parser);
            parser.accept(source);
            source.finish();
        });
    }

    /** Goes through the file's rows, as often as it is asked to. Empty after a problem. */
    private Optional<Consumer<QuestionRows>> parser(String path) {
        String extension = SuiteLayout.extension(path);
        if (extension.equals("parquet")) {
            return root.files().get(path).map(file -> rows -> ParquetRows.read(file.content(), rows));
        }
        return root.text(path).map(text -> rows -> {
            switch (extension) {
                case "csv", "tsv" -> CsvRows.read(text, rows);
                case "json" -> JsonRows.readDocument(text, rows);
                default -> JsonRows.readLines(text, rows);
            }
        });
    }

    /** The ids that are only a row's number, among the questions read so far. */
    Set<String> numbered() {
        return numbered;
    }

    private abstract static class MappedRows implements QuestionRows {
        final QuestionMapping mapping;

        MappedRows(QuestionMapping mapping) {
            this.mapping = mapping;
        }

        @Override
        public List<String> required() {
            return mapping.required();
        }

        @Override
        public List<String> columns() {
            return mapping.columns();
        }
    }

    /** A pass of its own over a file whose answers may be the options' numbers. The main pass reports the problems. */
    private static final class AnswerSurvey extends MappedRows {
        final PublishedAnswers answers = new PublishedAnswers();

        AnswerSurvey(QuestionMapping mapping) {
            super(mapping);
        }

        @Override
        public void add(int line, Map<String, Object> fields) {
            try {
                mapping.rewrite(fields);
                List<String> choices = QuestionBuilder.choices(fields);
                if (!choices.isEmpty()
                        && fields.get(QuestionRows.nameOf("expected", fields.keySet())) instanceof String answer
                        && !answer.isBlank()) {
                    answers.add(answer.strip(), choices);
                }
            } catch (RowProblem problem) {
                problem.report(this, line);
            }
        }

        @Override
        public void problem(int line, String message) {}
    }

    private final class Source extends MappedRows {
        private final String path;
        private final String prefix;
        private final Consumer<QuestionRows> parser;
        private final Map<String, Integer> lines = new HashMap<>();
        private final Set<String> ignored = new TreeSet<>();
        private final Set<String> saidOnce = new HashSet<>();
        private @Nullable PublishedAnswers answers;
        private int count;
        private int problems;

        Source(String path, String prefix, QuestionMapping mapping, Consumer<QuestionRows> parser) {
            super(mapping);
            this.path = path;
            this.prefix = prefix;
            this.parser = parser;
        }

        @Override
        public void add(int line, Map<String, Object> fields) {
            count++;
            try {
                Integer usual = PublishedLayouts.countsFromZero(fields) ? 0 : null;
                Map<String, Object> written = shared.fields().isEmpty() ? Map.of() : new HashMap<>(fields);
                mapping.rewrite(fields);
                QuestionBuilder builder = new QuestionBuilder(
                        fields,
                        SuiteLayout.extension(path).endsWith("sv"),
                        message -> problem(line, message),
                        () -> firstNumber(usual));
                questions.add(builder.build(
                        id(line, builder.text("id")), !mapping.expectsNothing(), shared.fields(), written));
                if (!mapping.writesPrompt()) {
                    builder.ignored()
                            .filter(name -> !shared.fields().contains(name))
                            .forEach(ignored::add);
                }
            } catch (RowProblem problem) {
                // What is wrong with a whole column is said once.
                if (saidOnce.size() > MOST_PROBLEMS || saidOnce.add(String.valueOf(problem.getMessage()))) {
                    problem.report(this, line);
                }
            }
        }

        private Optional<Integer> firstNumber(@Nullable Integer usual) {
            if (mapping.countsFrom() != null) {
                return Optional.of(mapping.countsFrom());
            }
            if (answers == null) {
                AnswerSurvey survey = new AnswerSurvey(mapping);
                parser.accept(survey);
                answers = survey.answers;
            }
            return answers.firstNumber(usual);
        }

        private String id(int line, String given) {
            String id = prefix.concat(given.isEmpty() ? String.valueOf(count) : given);
            Integer earlier = lines.putIfAbsent(id, line);
            if (earlier != null || earlierIds.contains(id)) {
                problem(
                        line,
                        "the id '" + id + "' is already used "
                                + (earlier == null ? "in this suite" : "on line " + earlier)
                                + (given.isEmpty() ? "; a question without an id gets its number" : ""));
            } else if (given.indexOf('\n') >= 0) {
                problem(line, "an id must be one line of text");
            }
            if (given.isEmpty()) {
                numbered.add(id);
            }
            return id;
        }

        @Override
        public void problem(int line, String message) {
            if (++problems <= MOST_PROBLEMS) {
                root.problem(path, line, message);
            }
        }

        void finish() {
            if (problems > MOST_PROBLEMS) {
                root.problem(path, 0, "has " + Texts.count(problems, "problem") + "; the first ones follow");
            } else if (count == 0 && problems == 0) {
                root.problem(path, 0, "holds no question");
            }
            if (!ignored.isEmpty()) {
                root.problems()
                        .warn(
                                root.locate(path),
                                "these fields are ignored: " + Texts.abridge(String.join(", ", ignored), 300));
            }
            if (!prefix.isEmpty()) {
                earlierIds.addAll(lines.keySet());
            }
        }
    }
}
