package dev.shakedown.engine.check;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelIssue;
import dev.cel.common.CelValidationException;
import dev.cel.common.CelValidationResult;
import dev.cel.common.ast.CelExpr;
import dev.cel.common.navigation.CelNavigableExpr;
import dev.cel.common.types.CelKind;
import dev.cel.common.types.CelTypes;
import dev.shakedown.spi.Check;
import dev.shakedown.spi.Placeholders;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Compiles an {@code expect}, and finds what can be found wrong with it before any trial. */
final class ExpressionCompiler {
    private static final Pattern UNDECLARED = Pattern.compile("undeclared reference to '([^']*)'.*");

    private ExpressionCompiler() {}

    static Check compile(InputNode node, String source, CheckScope scope) {
        for (String name : scope.placeholders(source)) {
            if (scope.variables().containsKey(name)) {
                node.problem("an expression has no placeholders; write vars." + name + " for {{" + name + "}}");
                return CheckReader.UNREADABLE;
            }
        }
        // Only escapes are left to fill.
        CelAbstractSyntaxTree parsed =
                treeOf(CelDialect.parse(Placeholders.fill(source, scope.example(0))), node, source);
        if (parsed == null || scope.environment() == null) {
            return CheckReader.UNREADABLE;
        }
        boolean namesAreKnown = verifyNames(node, ExpressionReads.of(parsed.getExpr()), scope.observables(), scope);
        verifyRegexes(node, parsed.getExpr());
        CelAbstractSyntaxTree checked = namesAreKnown
                ? treeOf(CelDialect.check(parsed, scope.observables().keySet(), scope.example(0)), node, source)
                : null;
        if (checked == null) {
            return CheckReader.UNREADABLE;
        }
        CelKind result = checked.getResultType().kind();
        if (result != CelKind.BOOL && result != CelKind.DYN) {
            node.problem("'expect' must be true or false, and this gives " + CelTypes.format(checked.getResultType()));
        }
        return new ExpressionCheck(parsed, checked);
    }

    private static boolean verifyNames(
            InputNode node, ExpressionReads reads, Map<String, Set<String>> observables, CheckScope scope) {
        Map<String, Set<String>> known = new HashMap<>(observables);
        known.put("answer", Set.of());
        known.put("vars", scope.variables().keySet());
        List<String> problems = new ArrayList<>();
        reads.parts().forEach((name, read) -> {
            Set<String> fields = known.get(name);
            if (fields == null) {
                problems.add("unknown name '" + name + "'" + Texts.suggest(name, known.keySet()));
            } else if (name.equals("vars") ? scope.complete() : !fields.isEmpty()) {
                read.parts().keySet().stream()
                        .filter(field -> !fields.contains(field))
                        .forEach(field ->
                                problems.add("'" + name + "' has no '" + field + "'" + Texts.suggest(field, fields)));
            }
        });
        problems.forEach(node::problem);
        return problems.isEmpty();
    }

    private static void verifyRegexes(InputNode node, CelExpr expression) {
        CelNavigableExpr.fromExpr(expression)
                .allNodes()
                .map(part -> part.expr().callOrDefault())
                .filter(call ->
                        call.function().equals("matches") && !call.args().isEmpty())
                .flatMap(call -> ExpressionReads.literal(call.args().getLast()).flatMap(Regexes::problem).stream())
                .forEach(node::problem);
    }

    /** Only the first issue is reported, as the others mostly follow from it. */
    private static @Nullable CelAbstractSyntaxTree treeOf(CelValidationResult result, InputNode node, String source) {
        try {
            return result.getAst();
        } catch (CelValidationException e) {
            CelIssue issue = e.getErrors().getFirst();
            String message = UNDECLARED.matcher(issue.getMessage()).replaceFirst("unknown function '$1'");
            node.problem("the expression is not valid" + place(issue, source) + ": " + Texts.abridge(message, 200));
            return null;
        }
    }

    private static String place(CelIssue issue, String source) {
        return source.lines()
                .skip(Math.max(0, issue.getSourceLocation().getLine() - 1))
                .findFirst()
                .map(line -> {
                    int column = Math.clamp(issue.getSourceLocation().getColumn(), 0, line.length());
                    return " near `"
                            + line.substring(Math.max(0, column - 20), Math.min(line.length(), column + 20))
                                    .strip() + "`";
                })
                .orElse("");
    }
}
