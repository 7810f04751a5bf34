package dev.shakedown.engine.check;

import dev.cel.common.ast.CelConstant;
import dev.cel.common.ast.CelExpr;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** The parts of a value that an expression reads, as a tree. At the root, the parts are the names that it uses. */
final class ExpressionReads {
    /** Names of CEL's own: its types, and the namespaces of functions. */
    private static final Set<String> BUILT_IN = Set.of(
            "bool",
            "bytes",
            "double",
            "dyn",
            "int",
            "list",
            "map",
            "math",
            "null_type",
            "optional",
            "optional_type",
            "sets",
            "string",
            "type",
            "uint",
            "cel");

    private final Map<String, ExpressionReads> parts = new LinkedHashMap<>();
    private @Nullable ExpressionReads items;
    private boolean whole;

    static ExpressionReads of(CelExpr expression) {
        ExpressionReads root = new ExpressionReads();
        root.use(expression, Map.of());
        return root;
    }

    static Optional<String> literal(CelExpr expression) {
        CelConstant constant = expression.constantOrDefault();
        return constant.getKind() == CelConstant.Kind.STRING_VALUE
                ? Optional.of(constant.stringValue())
                : Optional.empty();
    }

    /** What it reads under keys that are written out. */
    Map<String, ExpressionReads> parts() {
        return parts;
    }

    /** What it reads of the items that it counts, loops over or picks by a computed key. */
    Optional<ExpressionReads> items() {
        return Optional.ofNullable(items);
    }

    /** Whether it also uses the value as a whole. */
    boolean whole() {
        return whole;
    }

    private ExpressionReads part(String key) {
        return parts.computeIfAbsent(key, absent -> new ExpressionReads());
    }

    private ExpressionReads item() {
        if (items == null) {
            items = new ExpressionReads();
        }
        return items;
    }

    private void use(CelExpr expression, Map<String, ExpressionReads> locals) {
        follow(expression, locals).whole = true;
    }

    /** The place in the tree that an expression stands for; a computed value gets one outside the tree. */
    private ExpressionReads follow(CelExpr expression, Map<String, ExpressionReads> locals) {
        return switch (expression.getKind()) {
            case IDENT -> {
                String name = expression.ident().name();
                ExpressionReads local = locals.get(name);
                yield local != null ? local : BUILT_IN.contains(name) ? new ExpressionReads() : part(name);
            }
            case SELECT ->
                follow(expression.select().operand(), locals)
                        .part(expression.select().field());
            case CALL -> call(expression.call(), locals);
            case COMPREHENSION -> loop(expression.comprehension(), locals);
            case LIST -> computed(expression.list().elements().stream(), locals);
            case MAP ->
                computed(
                        expression.map().entries().stream().flatMap(entry -> Stream.of(entry.key(), entry.value())),
                        locals);
            case CONSTANT, STRUCT, NOT_SET -> new ExpressionReads();
        };
    }

    private ExpressionReads call(CelExpr.CelCall call, Map<String, ExpressionReads> locals) {
        if (Set.of("_[_]", "_[?_]", "_?._").contains(call.function())) {
            ExpressionReads operand = follow(call.args().getFirst(), locals);
            use(call.args().getLast(), locals);
            return literal(call.args().getLast()).map(operand::part).orElseGet(operand::item);
        }
        Stream<CelExpr> operands = Stream.concat(call.target().stream(), call.args().stream());
        if (call.function().equals("size")) {
            operands.forEach(operand -> follow(operand, locals).item());
            return new ExpressionReads();
        }
        return computed(operands, locals);
    }

    private ExpressionReads loop(CelExpr.CelComprehension loop, Map<String, ExpressionReads> outer) {
        ExpressionReads range = follow(loop.iterRange(), outer);
        Map<String, ExpressionReads> locals = new HashMap<>(outer);
        locals.put(loop.accuVar(), follow(loop.accuInit(), outer));
        locals.put(loop.iterVar(), new ExpressionReads());
        locals.put(loop.iterVar2().isEmpty() ? loop.iterVar() : loop.iterVar2(), range.item());
        computed(Stream.of(loop.loopCondition(), loop.loopStep(), loop.result()), locals);
        return isFilter(loop) ? range : new ExpressionReads();
    }

    /** A filter's step is {@code keep ? result + [item] : result}, so what it gives are the range's own items. */
    private static boolean isFilter(CelExpr.CelComprehension loop) {
        List<CelExpr> branches = loop.loopStep().callOrDefault().args();
        return branches.size() == 3
                && branches.get(1).callOrDefault().args().stream()
                        .flatMap(operand -> operand.listOrDefault().elements().stream())
                        .anyMatch(added -> added.identOrDefault().name().equals(loop.iterVar()));
    }

    private ExpressionReads computed(Stream<CelExpr> operands, Map<String, ExpressionReads> locals) {
        operands.forEach(operand -> use(operand, locals));
        return new ExpressionReads();
    }
}
