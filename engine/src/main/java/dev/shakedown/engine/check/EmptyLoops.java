package dev.shakedown.engine.check;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.ast.CelExpr;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** Finds an {@code all} that is true only because there was no item to ask about. */
final class EmptyLoops {
    private EmptyLoops() {}

    /**
     * Whether the clause is an {@code all} over nothing, or has the form {@code all(v, !v.wanted || ...)} and no item was
     * wanted.
     *
     * @param results what each part that was evaluated last gave, by its id
     */
    static boolean isVacuous(CelAbstractSyntaxTree parsed, CelExpr clause, Map<Long, Object> results) {
        CelExpr macro = parsed.getSource().getMacroCalls().get(clause.id());
        if (macro == null || !macro.callOrDefault().function().equals("all")) {
            return false;
        }
        CelExpr.CelComprehension loop = clause.comprehension();
        Object range = results.get(loop.iterRange().id());
        if ((range instanceof Collection<?> list && list.isEmpty())
                || (range instanceof Map<?, ?> map && map.isEmpty())) {
            return true;
        }
        List<CelExpr> alternatives =
                alternativesOf(loop.loopStep().call().args().getLast()).toList();
        return alternatives.size() > 1
                && alternatives.getFirst().callOrDefault().function().equals("!_")
                && !results.containsKey(alternatives.get(1).id());
    }

    private static Stream<CelExpr> alternativesOf(CelExpr expression) {
        return expression.callOrDefault().function().equals("_||_")
                ? expression.call().args().stream().flatMap(EmptyLoops::alternativesOf)
                : Stream.of(expression);
    }
}
