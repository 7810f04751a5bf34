package dev.shakedown.engine.check;

import dev.cel.common.CelAbstractSyntaxTree;
import dev.cel.common.CelOptions;
import dev.cel.common.CelValidationResult;
import dev.cel.common.types.CelType;
import dev.cel.common.types.MapType;
import dev.cel.common.types.SimpleType;
import dev.cel.common.values.NullValue;
import dev.cel.compiler.CelCompiler;
import dev.cel.compiler.CelCompilerBuilder;
import dev.cel.compiler.CelCompilerFactory;
import dev.cel.compiler.CelCompilerLibrary;
import dev.cel.extensions.CelExtensions;
import dev.cel.extensions.CelListsExtensions;
import dev.cel.extensions.CelStringExtensions;
import dev.cel.parser.CelStandardMacro;
import dev.cel.runtime.CelEvaluationException;
import dev.cel.runtime.CelFunctionBinding;
import dev.cel.runtime.CelRuntime;
import dev.cel.runtime.CelRuntimeFactory;
import dev.cel.runtime.CelRuntimeLibrary;
import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.math.BigInteger;
import java.util.Collection;
import java.util.Collections;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import org.jspecify.annotations.Nullable;

/** The dialect of CEL that checks are written in. It is slow to load, so only a suite with an expression loads it. */
final class CelDialect {
    static final int MOST_ITERATIONS = 1_000_000;

    private static final CelOptions OPTIONS = CelOptions.current()
            .enablePrattParser(true)
            .populateMacroCalls(true)
            .enableHeterogeneousNumericComparisons(true)
            .maxExpressionCodePointSize(10_000)
            .comprehensionMaxIterations(MOST_ITERATIONS)
            .build();

    private static final CelCompiler COMPILER = CelCompilerFactory.standardCelCompilerBuilder()
            .setOptions(OPTIONS)
            .setStandardMacros(CelStandardMacro.STANDARD_MACROS)
            .addLibraries(libraries(true))
            .addVar("answer", SimpleType.STRING)
            .addVar("vars", MapType.create(SimpleType.STRING, SimpleType.DYN))
            .build();

    /** Built when the first check runs, so that listing a suite does not wait for it. */
    private static final class Evaluator {
        static final CelRuntime RUNTIME = CelRuntimeFactory.plannerRuntimeBuilder()
                .setOptions(OPTIONS)
                .addLibraries(libraries(false).stream()
                        .filter(CelRuntimeLibrary.class::isInstance)
                        .map(CelRuntimeLibrary.class::cast)
                        .toList())
                // Two libraries have a reverse, and one would hide the other from a value whose type is not declared.
                .addFunctionBindings(CelFunctionBinding.fromOverloads(
                        "reverse",
                        CelFunctionBinding.from("list_reverse", List.class, CelDialect::reversed),
                        CelFunctionBinding.from(
                                "string_reverse",
                                String.class,
                                text -> new StringBuilder(text).reverse().toString())))
                .build();
    }

    private CelDialect() {}

    /** Without lists.range, which makes a list of any size in one step. */
    private static List<CelCompilerLibrary> libraries(boolean withReverse) {
        Set<CelStringExtensions.Function> strings = EnumSet.allOf(CelStringExtensions.Function.class);
        Set<CelListsExtensions.Function> lists = EnumSet.complementOf(EnumSet.of(CelListsExtensions.Function.RANGE));
        if (!withReverse) {
            strings.remove(CelStringExtensions.Function.REVERSE);
            lists.remove(CelListsExtensions.Function.REVERSE);
        }
        return List.of(
                CelExtensions.strings(strings),
                CelExtensions.math(),
                CelExtensions.sets(),
                CelExtensions.optional(),
                CelExtensions.bindings(),
                CelExtensions.comprehensions(),
                CelExtensions.lists(lists));
    }

    private static List<?> reversed(List<?> items) {
        return items.reversed();
    }

    static CelValidationResult parse(String expression) {
        return COMPILER.parse(expression);
    }

    /** Each variable is declared with its own type, so that comparing a port with a text is caught here. */
    static CelValidationResult check(CelAbstractSyntaxTree parsed, Set<String> state, Map<String, Object> variables) {
        CelCompilerBuilder compiler = COMPILER.toCompilerBuilder();
        state.forEach(name -> compiler.addVar(name, SimpleType.DYN));
        variables.forEach((name, value) -> compiler.addVar("vars." + name, typeOf(value)));
        return compiler.build().check(parsed);
    }

    private static CelType typeOf(Object variable) {
        return variable instanceof String ? SimpleType.STRING : SimpleType.INT;
    }

    static CelRuntime.Program plan(CelAbstractSyntaxTree checked) throws CelEvaluationException {
        return Evaluator.RUNTIME.createProgram(checked);
    }

    /**
     * A JSON value as CEL takes it. Keys are sorted and every whole number is an int, so that a value reads the same
     * after it has been stored.
     */
    static Object value(@Nullable Object json) {
        return switch (json) {
            case null -> NullValue.NULL_VALUE;
            case String text -> text;
            case Boolean flag -> flag;
            case Long number -> number;
            case Number number -> number(number);
            case Collection<?> items -> items.stream().map(CelDialect::value).toList();
            case Map<?, ?> map -> {
                Map<String, Object> sorted = new TreeMap<>();
                map.forEach((key, item) -> sorted.put(key.toString(), value(item)));
                yield Collections.unmodifiableMap(new LinkedHashMap<>(sorted));
            }
            default -> value(Json.MAPPER.readValue(Json.write(json), Object.class));
        };
    }

    private static Object number(Number number) {
        if (number instanceof BigInteger whole && whole.bitLength() < Long.SIZE) {
            return whole.longValue();
        }
        if (number instanceof BigDecimal decimal && decimal.scale() == 0 && decimal.precision() < 20) {
            return number(decimal.toBigInteger());
        }
        double value = Double.parseDouble(number.toString());
        if (value == Math.rint(value) && Math.abs(value) < 0x1p63) {
            return (long) value;
        }
        return value;
    }
}
