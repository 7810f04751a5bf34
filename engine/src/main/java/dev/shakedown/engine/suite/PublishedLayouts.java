package dev.shakedown.engine.suite;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.check.LetteredOptions;
import dev.shakedown.util.Hashes;
import java.util.Collections;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.IntFunction;
import java.util.regex.Pattern;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Rewrites a row as well-known data sets lay it out into the usual fields. The fields that it uses are removed. */
final class PublishedLayouts {
    /** MMLU's own tables have no header. */
    static final List<String> HEADLESS_COLUMNS = List.of("question", "a", "b", "c", "d", "answer");

    private static final Pattern SEMICOLONS = Pattern.compile(";");

    private PublishedLayouts() {}

    /** Whether the row's layout is one whose numbered answers count from 0. Ask before {@link #rewrite}. */
    static boolean countsFromZero(Map<String, Object> row) {
        return row.containsKey("choice0") || row.keySet().equals(Set.of("question", "subject", "choices", "answer"));
    }

    /** A row with {@code expected} was written for Shakedown, and means only what it says. */
    static void rewrite(Map<String, Object> row) {
        if (row.containsKey("expected")) {
            return;
        }
        if (row.get("question") instanceof Map<?, ?> nested && nested.containsKey("stem")) {
            row.put("question", requireNonNull(nested.get("stem")));
            QuestionFields.find(nested, "choices").ifPresent(choices -> row.put("choices", choices));
        }
        rename(row, "options", "choices");
        rename(row, "subject", "tags");
        rename(row, "category", "tags");
        gatherColumns(row, position -> String.valueOf((char) ('a' + position)));
        gatherColumns(row, position -> "choice" + position);
        unlabelChoices(row);
        readSingleTarget(row);
        readFreeAnswers(row);
    }

    private static void rename(Map<String, Object> row, String from, String to) {
        if (!row.containsKey(to)
                && (row.get(from) instanceof String
                        || QuestionFields.texts(row.get(from)).isPresent())) {
            row.put(to, requireNonNull(row.remove(from)));
        }
    }

    /** Columns such as {@code A} and {@code B} may be a sum's terms, so the answer must point to one of three or more. */
    private static void gatherColumns(Map<String, Object> row, IntFunction<String> column) {
        List<String> names = IntStream.range(0, LetteredOptions.MOST)
                .mapToObj(column)
                .takeWhile(row::containsKey)
                .toList();
        boolean pointed = row.containsKey("choice0")
                || (names.size() > 2
                        && String.valueOf(row.get(QuestionRows.nameOf("expected", row.keySet())))
                                .strip()
                                .matches("[A-Za-z]"));
        if (!names.isEmpty() && pointed && !row.containsKey("choices")) {
            row.put("choices", withoutUnused(names.stream().map(row::remove).toList()));
        }
    }

    /** A table has as many columns as its longest question needs. */
    static List<Object> withoutUnused(List<Object> choices) {
        return choices.reversed().stream().dropWhile(""::equals).toList().reversed();
    }

    /** ARC and its kin give each option a label, which may be a digit. */
    private static void unlabelChoices(Map<String, Object> row) {
        Object choices = row.getOrDefault("choices", "");
        Optional<List<String>> texts = QuestionFields.find(choices, "text").flatMap(QuestionFields::texts);
        Optional<List<String>> labels = QuestionFields.find(choices, "label").flatMap(QuestionFields::texts);
        if (texts.isPresent() && labels.isPresent()) {
            row.put("choices", texts.get());
            row.computeIfPresent(QuestionRows.nameOf("expected", row.keySet()), (name, answer) -> {
                int position = labels.get().indexOf(answer.toString().strip());
                return position < 0 ? answer : LetteredOptions.letter(position);
            });
        }
    }

    /** TruthfulQA's multiple choice. The true option always stands first, so they are put in an order of the question's own. */
    private static void readSingleTarget(Map<String, Object> row) {
        if (!(row.get("mc1_targets") instanceof Map<?, ?> targets) || row.containsKey("answer")) {
            return;
        }
        List<String> texts = QuestionFields.texts(targets.get("choices"))
                .or(() -> QuestionFields.texts(List.copyOf(targets.keySet())))
                .orElseThrow();
        List<String> labels = QuestionFields.texts(targets.get("labels"))
                .or(() -> QuestionFields.texts(List.copyOf(targets.values())))
                .orElse(List.of());
        if (labels.size() != texts.size() || Collections.frequency(labels, "1") != 1) {
            throw new RowProblem("'mc1_targets' must mark exactly one option with 1");
        }
        String right = texts.get(labels.indexOf("1"));
        // Some of its false options are empty.
        List<String> shuffled = texts.stream()
                .filter(text -> !text.isEmpty() || text.equals(right))
                .sorted(Comparator.comparing(text -> Hashes.hex(String.valueOf(row.get("question")), text)))
                .toList();
        row.remove("mc1_targets");
        row.put("choices", shuffled);
        row.put("answer", LetteredOptions.letter(shuffled.indexOf(right)));
    }

    /** TruthfulQA's open questions. Their answers are sentences, which only a judge can compare. */
    private static void readFreeAnswers(Map<String, Object> row) {
        String name = QuestionRows.nameOf("expected", row.keySet());
        if (!name.startsWith("best") || !(row.get(name) instanceof String best) || row.containsKey("choices")) {
            return;
        }
        Object others = requireNonNullElse(row.remove(name.contains("_") ? "correct_answers" : "correct answers"), "");
        Stream<String> correct = QuestionFields.texts(others)
                .map(List::stream)
                .orElseGet(() -> SEMICOLONS.splitAsStream(others.toString()));
        row.put(
                name,
                Stream.concat(Stream.of(best), correct)
                        .map(String::strip)
                        .filter(text -> !text.isEmpty())
                        .distinct()
                        .toList());
        row.putIfAbsent("match", "judge");
    }
}
