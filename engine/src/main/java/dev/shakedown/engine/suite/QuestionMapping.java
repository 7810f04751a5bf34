package dev.shakedown.engine.suite;

import static java.util.Objects.requireNonNull;

import dev.shakedown.engine.check.QuestionMatch;
import dev.shakedown.engine.check.Regexes;
import dev.shakedown.util.PathPatterns;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.FieldNames;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * An entry of {@code questions} in suite.yaml: how the fields of some files make questions. What it leaves out is found
 * under its usual name.
 */
final class QuestionMapping {
    static final String KEY = "questions";
    static final String SYSTEM = "system";

    /** Changes nothing. */
    static final QuestionMapping USUAL = usual();

    /** In place of a field's name, it turns the usual field off. */
    private static final List<String> NONE = List.of("none");

    private static final Pattern FIELD = Pattern.compile("\\{\\{ *([\\p{L}\\p{N}_][\\p{L}\\p{N}_. -]*?) *}}");

    private final InputNode entry;
    private final String prompt;
    private final String system;
    private final String match;
    private final List<String> expected;
    private final com.google.re2j.@Nullable Pattern regex;
    private final @Nullable Integer countsFrom;
    private final List<String> choices;
    private final List<String> id;
    private final List<String> tags;
    private final List<String> columns;

    /** @param suiteSystem holds where the entry has none of its own */
    QuestionMapping(InputNode entry, InputNode suiteSystem) {
        this.entry = entry.allow("file", "prompt", SYSTEM, "expected", "match", "choices", "id", "tags", "columns");
        prompt = entry.get("prompt").text().orElse("");
        if (entry.get("prompt").isPresent() && !FIELD.matcher(prompt).find()) {
            entry.get("prompt")
                    .problem("'prompt' names no field, so every question would be the same; write one as {{question}}");
        }
        system = entry.get(SYSTEM).over(suiteSystem).text().orElse("");
        match = entry.get("match")
                .choice("match", Texts.byLabel(QuestionMatch.class))
                .map(Texts::label)
                .orElse("");
        InputNode answer = entry.get("expected");
        if (answer.isMapping()) {
            answer.allow("field", "regex", "counts_from");
        }
        expected = (answer.isMapping() ? answer.get("field").required() : answer)
                .text().stream().map(QuestionMapping::bare).toList();
        regex = answer.get("regex")
                .text()
                .flatMap(source -> compile(source, answer.get("regex")))
                .orElse(null);
        countsFrom = answer.get("counts_from").integer(0, 1).orElse(null);
        choices = names("choices");
        id = names("id");
        tags = names("tags");
        columns = entry.get("columns").texts().stream().map(FieldNames::fold).toList();
    }

    private static QuestionMapping usual() {
        InputNode absent = InputNode.of("", null, new InputProblems());
        return new QuestionMapping(absent, absent);
    }

    private List<String> names(String key) {
        return entry.get(key).texts().stream().map(QuestionMapping::bare).toList();
    }

    /** A name means the same in braces. */
    private static String bare(String name) {
        Matcher braced = FIELD.matcher(name);
        return braced.matches() ? braced.group(1) : name;
    }

    private static Optional<com.google.re2j.Pattern> compile(String source, InputNode written) {
        Optional<String> problem = Regexes.problem(source);
        problem.ifPresent(written::problem);
        return problem.isPresent() ? Optional.empty() : Optional.of(com.google.re2j.Pattern.compile(source));
    }

    /** @param whole whether these are all of the suite's files, so that a name must match one */
    List<String> filesAmong(Set<String> paths, boolean whole) {
        List<String> files = new ArrayList<>();
        for (String glob : entry.get("file").required().texts()) {
            Optional<String> problem = PathPatterns.problem(glob);
            problem.ifPresent(entry.get("file")::problem);
            List<String> candidates =
                    paths.stream().filter(SuiteLayout::mayHoldQuestions).toList();
            List<String> found = problem.isPresent()
                    ? List.of()
                    : candidates.stream().filter(PathPatterns.matcher(glob)).toList();
            if (found.isEmpty() && whole && problem.isEmpty()) {
                entry.get("file")
                        .problem("the suite's folder has no question file '" + glob + "'"
                                + Texts.suggest(glob, candidates));
            }
            files.addAll(found);
        }
        return files.stream().distinct().toList();
    }

    List<String> columns() {
        return columns;
    }

    /** The fields by which a table's header is known. */
    List<String> required() {
        Stream<String> asked = prompt.isEmpty()
                ? Stream.of("prompt")
                : FIELD.matcher(prompt).results().map(field -> field.group(1));
        Stream<String> answered =
                expectsNothing() ? Stream.of() : expected.isEmpty() ? Stream.of("expected") : expected.stream();
        return Stream.concat(asked, answered).map(FieldNames::fold).distinct().toList();
    }

    boolean expectsNothing() {
        return expected.equals(NONE);
    }

    /** Whether its author has chosen among the fields, so that those left over need no warning. */
    boolean writesPrompt() {
        return !prompt.isEmpty();
    }

    @Nullable
    Integer countsFrom() {
        return countsFrom;
    }

    /** Puts what it maps under the usual names, and then reads the rest as a published layout. */
    void rewrite(Map<String, Object> row) {
        if (!entry.isPresent()) {
            PublishedLayouts.rewrite(row);
            return;
        }
        Map<String, Object> mapped = new HashMap<>();
        if (writesPrompt()) {
            mapped.put("prompt", fill(prompt, row));
        }
        if (!system.isEmpty()) {
            mapped.put(SYSTEM, fill(system, row));
        }
        if (!match.isEmpty()) {
            mapped.put("match", match);
        }
        if (!choices.isEmpty()) {
            List<Object> values = values(choices, row);
            mapped.put("choices", values.size() == 1 ? values.getFirst() : PublishedLayouts.withoutUnused(values));
        }
        if (!id.isEmpty()) {
            mapped.put(
                    "id",
                    values(id, row).stream()
                            .map(value -> QuestionFields.shown("id", value))
                            .collect(Collectors.joining("-")));
        }
        if (!tags.isEmpty()) {
            mapped.put(
                    "tags",
                    values(tags, row).stream()
                            .map(value -> QuestionFields.shown("tags", value))
                            .toList());
        }
        if (!expected.isEmpty() && !expectsNothing()) {
            String name = FieldNames.fold(expected.getFirst());
            Object answer = extracted(name, value(name, row));
            List<String> usual = requireNonNull(QuestionRows.NAMES.get("expected"));
            usual.forEach(row::remove);
            // A known name keeps what it implies about its answers.
            mapped.put(usual.contains(name) && countsFrom == null ? name : "answer", answer);
        }
        row.putAll(mapped);
        PublishedLayouts.rewrite(row);
    }

    /** The last match counts, as the end of some working holds its result. */
    private Object extracted(String name, Object answer) {
        if (regex == null) {
            return answer;
        }
        String text = QuestionFields.shown(name, answer);
        String found = null;
        for (var matcher = regex.matcher(text); matcher.find(); ) {
            found = matcher.group(Math.min(1, matcher.groupCount()));
        }
        if (found == null) {
            throw new RowProblem("the regex '" + regex.pattern() + "' finds nothing in '" + name + "', which is '"
                    + Texts.abridge(text, 80) + "'");
        }
        return found;
    }

    /** A template that is one field alone gives that field as it is, which may be a list of messages. */
    private static Object fill(String template, Map<String, Object> row) {
        Matcher fields = FIELD.matcher(template.strip());
        if (fields.matches()) {
            return value(fields.group(1), row);
        }
        return fields.replaceAll(
                field -> Matcher.quoteReplacement(QuestionFields.shown(field.group(1), value(field.group(1), row))));
    }

    private static List<Object> values(List<String> names, Map<String, Object> row) {
        return names.equals(NONE)
                ? List.of()
                : names.stream().map(name -> value(name, row)).toList();
    }

    static Object value(String name, Map<String, Object> row) {
        return QuestionFields.find(row, name)
                .orElseThrow(() -> new RowProblem("suite.yaml names the field '" + name + "', which is missing"
                        + Texts.suggest(name, row.keySet())));
    }
}
