package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclExpression.Beyond;
import dev.shakedown.benchmarks.terraform.HclExpression.Fuel;
import dev.shakedown.benchmarks.terraform.HclExpression.Members;
import dev.shakedown.benchmarks.terraform.HclExpression.Nothing;
import dev.shakedown.benchmarks.terraform.HclExpression.Unknown;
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
    static Object step(Object value, Object key, Fuel fuel) {
        if (key instanceof Unknown) {
            return unknown("index", List.of(value, key), fuel);
        }
        String name = text(key, fuel);
        Object found = switch (value) {
            case Unknown unknown -> unknown.followedBy(key instanceof Double ? "[" + name + "]" : "." + name);
            case Members members -> fuel.descend(() -> members.member().apply(name));
            case Map<?, ?> map -> map.get(name);
            case List<?> list
            when key instanceof Double index && index >= 0 && index < list.size() -> list.get(index.intValue());
            default -> null;
        };
        if (found == null) {
            throw new Beyond();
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
            default -> throw new Beyond();
        }
        return entries;
    }

    static Object operate(String operator, Object left, Object right, Fuel fuel) {
        if (operator.equals("==") || operator.equals("!=")) {
            // What is not known yet, such as an id or a required input, is taken to be there.
            boolean presence = Stream.of(left, right).anyMatch(side -> side == Nothing.NULL || side.equals(""));
            return !presence && (left instanceof Unknown || right instanceof Unknown)
                    ? unknown(operator, List.of(left, right), fuel)
                    : Objects.equals(plain(left, fuel), plain(right, fuel)) == operator.equals("==");
        }
        if (left instanceof Boolean one && right instanceof Boolean other) {
            return operator.equals("&&") ? one && other : one || other;
        }
        if (!(left instanceof Double one && right instanceof Double other)) {
            return unknown(operator, List.of(left, right), fuel);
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
            default -> throw new Beyond();
        };
    }

    /** It keeps its operands in its text, so that a check can still see what it refers to. */
    static Unknown unknown(String operation, List<Object> operands, Fuel fuel) {
        return Unknown.of(operands.stream()
                .map(operand -> text(operand, fuel))
                .collect(Collectors.joining(", ", operation + "(", ")")));
    }

    static String text(Object value, Fuel fuel) {
        return String.valueOf(plain(value, fuel));
    }

    /** As a plain JSON value. */
    static @Nullable Object plain(Object value, Fuel fuel) {
        return switch (value) {
            case Nothing nothing -> null;
            case Unknown unknown -> plain(unknown.text(), fuel);
            case Members members -> plain(Unknown.of(members.address()), fuel);
            case String text -> {
                fuel.burn(1 + text.length());
                yield text;
            }
            case Double number when number == Math.rint(number) || number.isNaN() -> number.longValue();
            case Collection<?> items ->
                fuel.descend(() -> items.stream().map(item -> plain(item, fuel)).toList());
            case Map<?, ?> map ->
                fuel.descend(() -> {
                    Map<String, @Nullable Object> entries = new TreeMap<>();
                    map.forEach((key, item) -> entries.put(key.toString(), plain(item, fuel)));
                    return entries;
                });
            default -> value;
        };
    }
}
