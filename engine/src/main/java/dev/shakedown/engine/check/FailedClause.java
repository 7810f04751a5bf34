package dev.shakedown.engine.check;

import static java.util.Objects.requireNonNull;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.parser.CelUnparserVisitor;
import dev.cel.runtime.CelEvaluationListener;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.Collection;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.JsonNode;

/**
 * Says in words why a clause of an expression is false. It follows an evaluation, and keeps of each loop the one turn
 * that explains most: for {@code all} the first item that failed, and for {@code exists} the one that came nearest.
 */
final class FailedClause implements CelEvaluationListener {
    private static final int LONGEST_TEXT = 240;
    private static final Map<String, String> RELATIONS = Map.of(
            "_==_",
            "be",
            "_!=_",
            "differ from",
            "_<_",
            "be less than",
            "_<=_",
            "be at most",
            "_>_",
            "be more than",
            "_>=_",
            "be at least",
            "@in",
            "be in",
            "contains",
            "contain",
            "startsWith",
            "start with",
            "endsWith",
            "end with");

    /** One turn of a loop: the values of the parts of its condition, and how many of its clauses held. */
    private record Turn(Map<Long, Object> values, long held) {}

    private final CelAbstractSyntaxTree parsed;
    private final Map<Long, Object> values = new HashMap<>();
    private final Map<Long, CelExpr> loopsByCondition = new HashMap<>();
    private final Map<Long, List<Long>> partsOfCondition = new HashMap<>();
    private final Map<Long, Turn> telling = new HashMap<>();

    FailedClause(CelAbstractSyntaxTree parsed) {
        this.parsed = parsed;
        partsOf(parsed.getExpr())
                .filter(part -> Set.of("all", "exists").contains(macro(part)))
                .forEach(loop -> {
                    CelExpr condition = conditionOf(loop);
                    loopsByCondition.put(condition.id(), loop);
                    partsOfCondition.put(
                            condition.id(), partsOf(condition).map(CelExpr::id).toList());
                });
    }

    /** The operands of the outermost {@code &&}. */
    static Stream<CelExpr> clausesOf(CelExpr expression) {
        return expression.callOrDefault().function().equals("_&&_")
                ? expression.call().args().stream().flatMap(FailedClause::clausesOf)
                : Stream.of(expression);
    }

    @Override
    public void callback(CelExpr expression, Object result) {
        values.put(expression.id(), result);
        Turn kept = telling.remove(expression.id());
        if (kept != null) {
            values.putAll(kept.values());
        }
        CelExpr loop = loopsByCondition.get(expression.id());
        if (loop != null) {
            long held = clausesOf(conditionOf(loop)).takeWhile(this::holds).count();
            Map<Long, Object> own = new HashMap<>();
            for (Long id : requireNonNull(partsOfCondition.get(expression.id()))) {
                Optional.ofNullable(values.remove(id)).ifPresent(value -> own.put(id, value));
            }
            if (result.equals(false)) {
                boolean nearest = macro(loop).equals("exists");
                telling.merge(
                        loop.id(),
                        new Turn(own, held),
                        (first, next) -> nearest && next.held() > first.held() ? next : first);
            }
        }
    }

    /** @param clause one that the evaluation found false */
    String explain(CelExpr clause) {
        List<CelExpr> clauses = clausesOf(clause).toList();
        if (clauses.size() > 1) {
            return clauses.stream()
                    .filter(this::fails)
                    .findFirst()
                    .map(this::explain)
                    .orElseGet(() -> plain(clause));
        }
        String macro = macro(clause);
        if (macro.equals("bind")) {
            return explain(clause.comprehension().result());
        }
        if (macro.equals("all") || macro.equals("exists")) {
            return explainLoop(clause, macro.equals("all"));
        }
        CelExpr.CelCall call = clause.callOrDefault();
        List<CelExpr> operands =
                Stream.concat(call.target().stream(), call.args().stream()).toList();
        if (call.function().equals("_||_")) {
            return explain(operands.getFirst()) + "; or else " + explain(operands.getLast());
        }
        String relation = call.function().equals("matches") ? "match" : RELATIONS.get(call.function());
        if (relation == null || operands.size() != 2) {
            return plain(clause);
        }
        // In "'web' in tags" and "2 == size", it is the right side that was found.
        boolean reversed = Set.of("@in", "_==_").contains(call.function())
                && isFixed(operands.getFirst())
                && !isFixed(operands.getLast());
        CelExpr subject = reversed ? operands.getLast() : operands.getFirst();
        Optional<JsonNode> found = valueOf(subject);
        Optional<JsonNode> expected = valueOf(reversed ? operands.getFirst() : operands.getLast());
        if (found.isEmpty() || expected.isEmpty()) {
            return plain(clause);
        }
        if (call.function().equals("_==_")) {
            return ValueDifference.between(text(subject), expected.get(), found.get())
                    .orElseGet(() -> plain(clause));
        }
        return "expected " + text(subject) + " to " + (reversed ? "include" : relation) + " "
                + ShownValues.value(expected.get())
                + ", but found " + ShownValues.value(found.get())
                + (call.function().equals("contains")
                        ? ShownValues.nearest(
                                found.get().asString(""), expected.get().asString(""))
                        : "");
    }

    private String explainLoop(CelExpr loop, boolean all) {
        CelExpr condition = conditionOf(loop);
        String items = text(loop.comprehension().iterRange());
        if (!fails(condition)) {
            return all
                    ? plain(loop)
                    : "expected an item of " + items + " for which " + text(condition) + ", but found none";
        }
        String name = loop.comprehension().iterVar2().isEmpty()
                ? labelIn(condition, loop.comprehension().iterVar())
                : "";
        return (all ? "an item of " + items + " fails" + name : "no item of " + items + " fits; for the nearest" + name)
                + ": " + explain(condition);
    }

    /** What tells the loop's item from the others, in brackets. */
    private String labelIn(CelExpr condition, String variable) {
        return partsOf(condition)
                .filter(part -> part.identOrDefault().name().equals(variable))
                .flatMap(part -> valueOf(part).stream())
                .findFirst()
                .flatMap(item -> Stream.of(item.path("address"), item.path("name"), item.path("id"), item)
                        .filter(label -> label.isString() || label.isNumber())
                        .findFirst())
                .map(label -> " (" + Texts.abridge(Json.write(label), 80) + ")")
                .orElse("");
    }

    private String plain(CelExpr clause) {
        return "expected " + text(clause) + " to hold, but it does not";
    }

    String text(CelExpr expression) {
        return Texts.abridge(new CelUnparserVisitor(parsed).unparse(expression).replace("\n", "\\n"), LONGEST_TEXT);
    }

    private static boolean isFixed(CelExpr expression) {
        return Set.of("vars").containsAll(ExpressionReads.of(expression).parts().keySet());
    }

    private boolean holds(CelExpr clause) {
        return Objects.equals(values.get(clause.id()), true);
    }

    private boolean fails(CelExpr clause) {
        return Objects.equals(values.get(clause.id()), false);
    }

    private Optional<JsonNode> valueOf(CelExpr expression) {
        return Optional.ofNullable(values.get(expression.id()))
                .map(value -> Json.MAPPER.readTree(Json.write(asJson(value))));
    }

    /** CEL has types of its own, for null among others. */
    private static @Nullable Object asJson(Object value) {
        return switch (value) {
            case Map<?, ?> map -> {
                Map<String, @Nullable Object> plain = new LinkedHashMap<>();
                map.forEach((key, inner) -> plain.put(key.toString(), asJson(inner)));
                yield plain;
            }
            case Collection<?> list -> list.stream().map(FailedClause::asJson).toList();
            case Long whole -> whole;
            case Double number -> number;
            case Boolean flag -> flag;
            default -> value.equals(CelDialect.value(null)) ? null : value.toString();
        };
    }

    /** "" unless the expression is what a macro became. */
    private String macro(CelExpr expression) {
        CelExpr call = parsed.getSource().getMacroCalls().get(expression.id());
        return call == null ? "" : call.callOrDefault().function();
    }

    private static CelExpr conditionOf(CelExpr loop) {
        return loop.comprehension().loopStep().call().args().getLast();
    }

    private static Stream<CelExpr> partsOf(CelExpr expression) {
        return CelNavigableExpr.fromExpr(expression).allNodes().map(CelNavigableExpr::expr);
    }
}
