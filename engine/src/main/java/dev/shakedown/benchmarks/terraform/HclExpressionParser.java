package dev.shakedown.benchmarks.terraform;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.benchmarks.terraform.HclExpression.Names;
import dev.shakedown.benchmarks.terraform.HclExpression.NotEvaluable;
import dev.shakedown.benchmarks.terraform.HclExpression.Nothing;
import dev.shakedown.benchmarks.terraform.HclExpression.Unknown;
import dev.shakedown.benchmarks.terraform.HclExpression.WorkLimit;
import dev.shakedown.benchmarks.terraform.HclLexer.Kind;
import dev.shakedown.benchmarks.terraform.HclLexer.Token;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.regex.Pattern;

/** Reads an expression that the tool has already found valid. */
final class HclExpressionParser {
    /** The loosest first. */
    private static final List<List<String>> OPERATORS = List.of(
            List.of("||"),
            List.of("&&"),
            List.of("==", "!="),
            List.of("<=", ">=", "<", ">"),
            List.of("+", "-"),
            List.of("*", "/", "%"));

    private static final Set<String> PAIRS = Set.of("||", "&&", "==", "!=", "<=", ">=", "=>");
    private static final Pattern NUMBER = Pattern.compile("-?\\d+");

    private final Deque<String> tokens = new ArrayDeque<>();
    private final WorkLimit workLimit;

    private HclExpressionParser(String text, WorkLimit workLimit) {
        this.workLimit = workLimit;
        workLimit.spend(text.length() / 10);
        HclLexer lexer = new HclLexer(text);
        for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            workLimit.spend(1);
            String source = text.substring(token.start(), token.end());
            if (PAIRS.contains(tokens.peekLast() + source)) {
                tokens.add(tokens.removeLast() + source);
            } else if (token.kind() != Kind.NEWLINE) {
                tokens.add(source);
            }
        }
    }

    /** @throws Beyond if it is of a form that is not worked out */
    static HclExpression parse(String text, WorkLimit workLimit) {
        HclExpressionParser parser = new HclExpressionParser(text, workLimit);
        HclExpression term = parser.expression();
        if (!parser.tokens.isEmpty()) {
            throw new NotEvaluable();
        }
        return term;
    }

    private HclExpression expression() {
        return workLimit.descend(() -> {
            HclExpression condition = operation(0);
            if (!skip("?")) {
                return condition;
            }
            HclExpression yes = expression();
            expect(":");
            HclExpression no = expression();
            return names -> switch (condition.value(names)) {
                case Boolean holds -> (holds ? yes : no).value(names);
                case Object open ->
                    HclValues.unknown("if", List.of(open, yes.value(names), no.value(names)), workLimit);
            };
        });
    }

    private HclExpression operation(int level) {
        if (level == OPERATORS.size()) {
            return skip("!") ? combine("==", workLimit.descend(() -> operation(level)), names -> false) : steps(atom());
        }
        HclExpression term = operation(level + 1);
        while (OPERATORS.get(level).contains(peek())) {
            String operator = take();
            term = combine(operator, term, operation(level + 1));
        }
        return term;
    }

    private HclExpression combine(String operator, HclExpression left, HclExpression right) {
        return names ->
                workLimit.descend(() -> HclValues.operate(operator, left.value(names), right.value(names), workLimit));
    }

    private HclExpression atom() {
        String token = take();
        if (token.startsWith("\"") && token.length() > 1) {
            return HclTemplates.parse(token.substring(1, token.length() - 1), true, workLimit);
        }
        if (token.startsWith("<<") && token.indexOf('\n') > 0) {
            String body = token.substring(token.indexOf('\n') + 1, token.lastIndexOf('\n') + 1);
            return HclTemplates.parse(
                    token.startsWith("<<-") ? body.stripTrailing().stripIndent() + "\n" : body, false, workLimit);
        }
        if (NUMBER.matcher(token).matches()) {
            String fraction = skip(".") ? take() : "0";
            if (!fraction.matches("\\d+")) {
                throw new NotEvaluable();
            }
            return names -> Double.valueOf(token + "." + fraction);
        }
        return switch (token) {
            case "true", "false" -> names -> Boolean.valueOf(token);
            case "null" -> names -> Nothing.NULL;
            case "(" -> closedBy(")", expression());
            case "[" -> skip("for") ? closedBy("]", loop(false)) : tuple();
            case "{" -> skip("for") ? closedBy("}", loop(true)) : object();
            default -> {
                if (!skip("(")) {
                    yield names -> names.lookUp().apply(token);
                }
                List<HclExpression> arguments = listUntil(")");
                yield names -> HclFunctions.call(token, arguments, names);
            }
        };
    }

    /** Attributes, indexes and splats. */
    private HclExpression steps(HclExpression start) {
        boolean dot = skip(".");
        if (!dot && !skip("[")) {
            return start;
        }
        if (skip("*")) {
            if (!dot) {
                expect("]");
            }
            HclExpression each =
                    workLimit.descend(() -> steps(names -> names.lookUp().apply("*")));
            return names -> switch (start.value(names)) {
                case List<?> items ->
                    items.stream()
                            .map(item -> each.value(names.with("*", item)))
                            .toList();
                case Object single -> List.of(each.value(names.with("*", single)));
            };
        }
        HclExpression key = dot ? name(take()) : closedBy("]", expression());
        return workLimit.descend(() -> steps(names -> HclValues.step(start.value(names), key.value(names), workLimit)));
    }

    private static HclExpression name(String word) {
        return names -> NUMBER.matcher(word).matches() ? Double.valueOf(word) : word;
    }

    private HclExpression tuple() {
        List<HclExpression> items = listUntil("]");
        return names -> items.stream().map(item -> item.value(names)).toList();
    }

    private HclExpression object() {
        Map<HclExpression, HclExpression> entries = new LinkedHashMap<>();
        while (!skip("}")) {
            HclExpression key = peek().startsWith("\"") || peek().equals("(") ? atom() : name(take());
            if (!skip("=")) {
                expect(":");
            }
            entries.put(key, expression());
            skip(",");
        }
        return names -> {
            Map<String, Object> object = new TreeMap<>();
            entries.forEach(
                    (key, value) -> object.put(HclValues.text(key.value(names), workLimit), value.value(names)));
            return object;
        };
    }

    private HclExpression loop(boolean makesObject) {
        String first = take();
        String valueName = skip(",") ? take() : first;
        expect("in");
        HclExpression collection = expression();
        expect(":");
        HclExpression key = makesObject ? closedBy("=>", expression()) : names -> "";
        HclExpression value = expression();
        HclExpression condition = skip("if") ? expression() : names -> true;
        return names -> {
            Map<String, Object> object = new TreeMap<>();
            List<Object> items = new ArrayList<>();
            HclValues.entries(collection.value(names)).forEach((index, item) -> {
                workLimit.spend(10);
                Names inner = names.with(first, index).with(valueName, item);
                Object wanted = condition.value(inner);
                if (wanted instanceof Unknown) {
                    throw new NotEvaluable();
                } else if (wanted.equals(true)) {
                    items.add(value.value(inner));
                    object.put(HclValues.text(key.value(inner), workLimit), items.getLast());
                }
            });
            return makesObject ? object : items;
        };
    }

    private List<HclExpression> listUntil(String closing) {
        List<HclExpression> items = new ArrayList<>();
        while (!skip(closing)) {
            items.add(expression());
            skip(",");
        }
        return items;
    }

    private HclExpression closedBy(String closing, HclExpression term) {
        expect(closing);
        return term;
    }

    private void expect(String token) {
        if (!skip(token)) {
            throw new NotEvaluable();
        }
    }

    private boolean skip(String token) {
        return peek().equals(token) && tokens.poll() != null;
    }

    private String peek() {
        return requireNonNullElse(tokens.peek(), "");
    }

    private String take() {
        if (tokens.isEmpty()) {
            throw new NotEvaluable();
        }
        return tokens.remove();
    }
}
