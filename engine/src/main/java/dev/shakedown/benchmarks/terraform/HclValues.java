package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclExpression.Members;
import dev.shakedown.benchmarks.terraform.HclExpression.NotEvaluable;
import dev.shakedown.benchmarks.terraform.HclExpression.Nothing;
import dev.shakedown.benchmarks.terraform.HclExpression.Unknown;
import dev.shakedown.benchmarks.terraform.HclExpression.WorkLimit;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.TreeMap;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What can be done with the values of a {@link HclExpression}. */
final class HclValues {
    private HclValues() {}

    /** @param key an attribute's name or an index */
    static Object step(Object value, Object key, WorkLimit workLimit) {
        if (key instanceof Unknown) {
            return unknown("index", List.of(value, key), workLimit);
        }
        String name = text(key, workLimit);
        Object found = switch (value) {
            case Unknown unknown -> unknown.followedBy(key instanceof Double ? "[" + name + "]" : "." + name);
            case Members members -> workLimit.descend(() -> members.member().apply(name));
            case Map<?, ?> map -> map.get(name);
            case List<?> list
            when key instanceof Double index && index >= 0 && index < list.size() -> list.get(index.intValue());
            default -> null;
        };
        if (found == null) {
            throw new NotEvaluable();
        }
        return found;
    }

    /** The keys and values that {@code for} visits. */
    static Map<Object, Object> entries(Object collection) {
        Map<Object, Object> entries = new LinkedHashMap<>();
        switch (collection) {
            // Code that is wrong can give a map keys of several types.
            case Map<?, ?> map ->
                map.entrySet().stream()
                        .sorted(Comparator.comparing(entry -> entry.getKey().toString()))
                        .forEach(entry -> entries.put(entry.getKey(), entry.getValue()));
            case List<?> list -> list.forEach(item -> entries.put((double) entries.size(), item));
            case Set<?> set -> set.forEach(item -> entries.put(item, item));
            default -> throw new NotEvaluable();
        }
        return entries;
    }

    static Object operate(String operator, Object left, Object right, WorkLimit workLimit) {
        if (operator.equals("==") || operator.equals("!=")) {
            // What is not known yet, such as an id or a required input, is taken to be there.
            boolean presence = Stream.of(left, right).anyMatch(side -> side == Nothing.NULL || side.equals(""));
            return !presence && (left instanceof Unknown || right instanceof Unknown)
                    ? unknown(operator, List.of(left, right), workLimit)
                    : Objects.equals(plain(left, workLimit), plain(right, workLimit)) == operator.equals("==");
        }
        if (left instanceof Boolean one && right instanceof Boolean other) {
            return operator.equals("&&") ? one && other : one || other;
        }
        if (!(left instanceof Double one && right instanceof Double other)) {
            return unknown(operator, List.of(left, right), workLimit);
        }
        return switch (operator) {
            case "+" -> one + other;
            case "-" -> one - other;
            case "*" -> one * other;
            case "/" -> one / other;
            case "%" -> one % other;
            case "<" -> one < other;
            case "<=" -> one <= other;
            case ">" -> one > other;
            case ">=" -> one >= other;
            default -> throw new NotEvaluable();
        };
    }

    /** It keeps its operands in its text, so that a check can still see what it refers to. */
    static Unknown unknown(String operation, List<Object> operands, WorkLimit workLimit) {
        return Unknown.of(operands.stream()
                .map(operand -> text(operand, workLimit))
                .collect(Collectors.joining(", ", operation + "(", ")")));
    }

    static String text(Object value, WorkLimit workLimit) {
        return String.valueOf(plain(value, workLimit));
    }

    /** As a plain JSON value. */
    static @Nullable Object plain(Object value, WorkLimit workLimit) {
        return switch (value) {
            case Nothing nothing -> null;
            case Unknown unknown -> plain(unknown.text(), workLimit);
            case Members members -> plain(Unknown.of(members.address()), workLimit);
            case String text -> {
                workLimit.spend(1 + text.length());
                yield text;
            }
            case Double number when number == Math.rint(number) || number.isNaN() -> number.longValue();
            case Collection<?> items ->
                workLimit.descend(
                        () -> items.stream().map(item -> plain(item, workLimit)).toList());
            case Map<?, ?> map ->
                workLimit.descend(() -> {
                    Map<String, @Nullable Object> entries = new TreeMap<>();
                    map.forEach((key, item) -> entries.put(key.toString(), plain(item, workLimit)));
                    return entries;
                });
            default -> value;
        };
    }
}
