package dev.shakedown.check;

import dev.shakedown.core.Cause;
import dev.shakedown.core.Fault;
import dev.shakedown.core.Placeholders;
import dev.shakedown.core.Verdict;
import dev.shakedown.input.Node;
import dev.shakedown.support.Texts;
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
 * @param taken the part of a text that is graded, where that is not all of it
 */
record Matchers(List<Rule> rules, Function<String, Optional<String>> taken) {
    static final List<String> MARKERS = List.of("equals", "contains", "regex", "json", "number");
    static final List<String> OPTIONS = List.of("tolerance", "ignore_case");

    @FunctionalInterface
    interface Rule {
        Optional<String> mismatch(String text, Map<String, Object> variables);
    }

    /** The keys of a check that has matchers beside its own keys. */
    static List<String> keysAnd(String... own) {
        return Stream.of(List.of(own), MARKERS, OPTIONS).flatMap(List::stream).toList();
    }

    /** For a file or a command's output, all of which counts. */
    static Matchers read(Node check, Scope scope) {
        return read(check, scope, false);
    }

    /** For a reply, in which a number or a single phrase is looked for in the {@link FinalAnswer}. */
    static Matchers readForReply(Node check, Scope scope) {
        return read(check, scope, true);
    }

    private static Matchers read(Node check, Scope scope, boolean reply) {
        Set<String> keys = check.entries().keySet();
        MARKERS.stream()
                .filter(key -> keys.contains(key) && !check.get(key).isPresent())
                .forEach(key -> check.get(key).problem("'" + key + "' has no value"));
        List<Rule> rules = new ArrayList<>();
        Optional<Boolean> ignoreCase = check.get("ignore_case").flag();
        for (Match match : Match.values()) {
            Node node = check.get(Texts.label(match));
            if (match != Match.EQUALS && node.isList() && node.list().isEmpty()) {
                node.problem("'" + Texts.label(match) + "' has no value");
            }
            boolean inFinalAnswer = reply && match == Match.CONTAINS && !node.isList();
            boolean anyCase = ignoreCase.orElse(match == Match.CONTAINS);
            for (Node item : match == Match.EQUALS ? List.of(node) : node.list()) {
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
        return new Matchers(List.copyOf(rules), reply ? taken(check) : text -> Optional.empty());
    }

    Verdict check(String subject, String text, Map<String, Object> variables) {
        return rules.stream()
                .flatMap(rule -> rule.mismatch(text, variables).stream())
                .reduce((one, other) -> one + " and " + other)
                .map(reason -> Verdict.fail(Shown.mismatch(subject, reason, text)))
                .orElseGet(() -> taken.apply(text)
                        .map(part -> Shown.pass(subject + " was taken as " + Shown.value(part)))
                        .orElseGet(() -> Shown.pass(subject, text)));
    }

    private static Function<String, Optional<String>> taken(Node check) {
        if (check.get("number").isPresent()) {
            return text -> NumberMatch.settled(new FinalAnswer(text)).map(WrittenNumber::text);
        }
        boolean phrase =
                check.get("contains").isPresent() && !check.get("contains").isList();
        return text -> phrase ? new FinalAnswer(text).marked() : Optional.empty();
    }

    private static Rule text(Match match, Node node, String expected, boolean ignoreCase, Scope scope) {
        if (match != Match.EQUALS && expected.isBlank()) {
            node.problem("'" + Texts.label(match) + "' is empty, so it would check nothing");
        }
        BiFunction<String, Map<String, Object>, String> fill =
                match == Match.REGEX ? Regexes::fill : Placeholders::fill;
        match.problem(fill.apply(expected, scope.example(0))).ifPresent(node::problem);
        return (text, variables) -> match.mismatch(text, fill.apply(expected, variables), ignoreCase);
    }

    private static Rule phrase(String expected, boolean ignoreCase) {
        return (text, variables) -> {
            String phrase = Placeholders.fill(expected, variables);
            FinalAnswer answer = new FinalAnswer(text);
            // A phrase such as "Answer: 4" asks for the mark too.
            Optional<String> marked = answer.marked()
                    .filter(unused -> new FinalAnswer(phrase).marked().isEmpty());
            return Words.answers(marked.orElse(text), phrase, ignoreCase)
                    ? Optional.empty()
                    : Optional.of(marked.map(taken -> "was taken as " + Shown.value(taken) + ", which ")
                                    .orElse("")
                            + (Words.contains(marked.orElse(text), phrase, ignoreCase)
                                    ? "denies "
                                    : "does not contain ")
                            + Shown.value(phrase));
        };
    }

    private static Rule number(Node check, String expected, Scope scope, boolean reply) {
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
                reply ? NumberMatch.settled(new FinalAnswer(text)) : NumberMatch.last(text),
                WrittenNumber.decimal(Placeholders.fill(expected, variables))
                        .orElseThrow(() -> new Fault(Cause.BROKEN_CHECK, "'" + expected + "' is not a number")),
                tolerance);
    }
}
