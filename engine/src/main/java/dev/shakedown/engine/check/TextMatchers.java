package dev.shakedown.engine.check;

import dev.shakedown.spi.CheckVerdict;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.BiFunction;
import java.util.function.Function;
import java.util.stream.Stream;

/**
 * What a check asks of a text, be it the answer, a file or a command's output. All of it must hold.
 *
 * @param ofReply whether the text is the model's answer
 * @param taken the part of a text that is graded, where that is not all of it
 */
record TextMatchers(List<Rule> rules, boolean ofReply, Function<String, Optional<String>> taken) {
    static final List<String> MARKERS = List.of("equals", "contains", "regex", "json", "number");
    static final List<String> OPTIONS = List.of("tolerance", "ignore_case");

    @FunctionalInterface
    interface Rule {
        Optional<TextMismatch> mismatch(String text, Map<String, Object> variables);
    }

    /** The keys of a check that has matchers beside its own keys. */
    static List<String> keysAnd(String... own) {
        return Stream.of(List.of(own), MARKERS, OPTIONS).flatMap(List::stream).toList();
    }

    /** For a file or a command's output, all of which counts. */
    static TextMatchers read(InputNode check, CheckScope scope) {
        return read(check, scope, false);
    }

    /** For a reply, in which a number or a single phrase is looked for in the {@link FinalAnswer}. */
    static TextMatchers readForReply(InputNode check, CheckScope scope) {
        return read(check, scope, true);
    }

    private static TextMatchers read(InputNode check, CheckScope scope, boolean reply) {
        Set<String> keys = check.entries().keySet();
        MARKERS.stream()
                .filter(key -> keys.contains(key) && !check.get(key).isPresent())
                .forEach(key -> check.get(key).problem("'" + key + "' has no value"));
        List<Rule> rules = new ArrayList<>();
        Optional<Boolean> ignoreCase = check.get("ignore_case").flag();
        for (MatchKind match : MatchKind.values()) {
            InputNode node = check.get(Texts.label(match));
            if (match != MatchKind.EQUALS && node.isList() && node.list().isEmpty()) {
                node.problem("'" + Texts.label(match) + "' has no value");
            }
            boolean inFinalAnswer = reply && match == MatchKind.CONTAINS && !node.isList();
            boolean anyCase = ignoreCase.orElse(match == MatchKind.CONTAINS);
            for (InputNode item : match == MatchKind.EQUALS ? List.of(node) : node.list()) {
                (node.isList() ? item.required() : item).text().ifPresent(expected -> {
                    Rule whole = text(match, item, expected, anyCase, scope);
                    rules.add(inFinalAnswer ? phrase(expected, anyCase) : whole);
                });
            }
        }
        if (check.get("json").isPresent()) {
            Object expected = check.get("json").value();
            rules.add((text, variables) -> JsonMatch.mismatch(text, Placeholders.fillValue(expected, variables)));
        }
        check.get("number").text().ifPresent(expected -> rules.add(number(check, expected, scope, reply)));
        if (keys.contains("tolerance") && !keys.contains("number")) {
            check.get("tolerance").problem("'tolerance' needs 'number'");
        }
        return new TextMatchers(List.copyOf(rules), reply, reply ? taken(check) : text -> Optional.empty());
    }

    CheckVerdict check(String subject, String text, Map<String, Object> variables) {
        return rules.stream()
                .flatMap(rule -> rule.mismatch(text, variables).stream())
                .reduce(TextMismatch::and)
                .map(mismatch -> {
                    String detail = ShownValues.mismatch(subject, mismatch.reason(), text);
                    return ofReply && mismatch.unreadable()
                            ? CheckVerdict.unreadableAnswer(detail)
                            : CheckVerdict.fail(detail);
                })
                .orElseGet(() -> taken.apply(text)
                        .map(part -> ShownValues.pass(subject + " was taken as " + ShownValues.value(part)))
                        .orElseGet(() -> ShownValues.pass(subject, text)));
    }

    private static Function<String, Optional<String>> taken(InputNode check) {
        if (check.get("number").isPresent()) {
            return text -> NumberMatch.finalValue(new FinalAnswer(text)).map(WrittenNumber::text);
        }
        boolean phrase =
                check.get("contains").isPresent() && !check.get("contains").isList();
        return text -> phrase ? new FinalAnswer(text).marked() : Optional.empty();
    }

    private static Rule text(MatchKind match, InputNode node, String expected, boolean ignoreCase, CheckScope scope) {
        if (match != MatchKind.EQUALS && expected.isBlank()) {
            node.problem("'" + Texts.label(match) + "' is empty, so it would check nothing");
        }
        BiFunction<String, Map<String, Object>, String> fill =
                match == MatchKind.REGEX ? Regexes::fill : Placeholders::fill;
        match.problem(fill.apply(expected, scope.example(0))).ifPresent(node::problem);
        return (text, variables) -> match.mismatch(text, fill.apply(expected, variables), ignoreCase)
                .map(TextMismatch::wrong);
    }

    private static Rule phrase(String expected, boolean ignoreCase) {
        return (text, variables) -> {
            String phrase = Placeholders.fill(expected, variables);
            FinalAnswer answer = new FinalAnswer(text);
            // A phrase such as "Answer: 4" asks for the mark too.
            Optional<String> marked = answer.marked()
                    .filter(unused -> new FinalAnswer(phrase).marked().isEmpty());
            return WholeWords.answers(marked.orElse(text), phrase, ignoreCase)
                    ? Optional.empty()
                    : Optional.of(TextMismatch.wrong(
                            marked.map(taken -> "was taken as " + ShownValues.value(taken) + ", which ")
                                            .orElse("")
                                    + (WholeWords.contains(marked.orElse(text), phrase, ignoreCase)
                                            ? "denies "
                                            : "does not contain ")
                                    + ShownValues.value(phrase)
                                    + ShownValues.nearest(marked.orElse(text), phrase)));
        };
    }

    private static Rule number(InputNode check, String expected, CheckScope scope, boolean reply) {
        // In a task's file, 1,234 may be a decimal comma.
        if (expected.contains(",")
                || scope.examples(expected).stream().map(WrittenNumber::decimal).anyMatch(Optional::isEmpty)) {
            check.get("number").problem("'number' must be a number such as 1234.5, not '" + expected + "'");
        }
        BigDecimal tolerance = check.get("tolerance").number().orElse(BigDecimal.ZERO);
        if (tolerance.signum() < 0) {
            check.get("tolerance").problem("'tolerance' cannot be negative");
        }
        return (text, variables) -> NumberMatch.mismatch(
                reply ? NumberMatch.finalValue(new FinalAnswer(text)) : NumberMatch.last(text),
                WrittenNumber.decimal(Placeholders.fill(expected, variables))
                        .orElseThrow(
                                () -> new TrialFault(FailureCause.BROKEN_CHECK, "'" + expected + "' is not a number")),
                tolerance);
    }
}
