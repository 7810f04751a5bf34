package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclExpression.NotEvaluable;
import dev.shakedown.benchmarks.terraform.HclExpression.Nothing;
import dev.shakedown.benchmarks.terraform.HclExpression.Unknown;
import dev.shakedown.benchmarks.terraform.HclExpression.WorkLimit;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The built-in functions with which code commonly shapes its settings. Any other call is {@link Unknown}. */
final class HclFunctions {
    private static final Pattern CIDR = Pattern.compile("(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})\\.(\\d{1,3})/(\\d{1,2})");

    private HclFunctions() {}

    static Object call(String name, List<HclExpression> terms, HclExpression.Names names) {
        if (name.equals("try")) {
            return firstWithAValue(terms, names);
        }
        WorkLimit workLimit = names.workLimit();
        List<Object> arguments = terms.stream().map(term -> term.value(names)).toList();
        if (arguments.isEmpty()) {
            return HclValues.unknown(name, arguments, workLimit);
        }
        try {
            return apply(name, arguments, workLimit);
        } catch (NotEvaluable e) {
            return HclValues.unknown(name, arguments, workLimit);
        }
    }

    private static Object apply(String name, List<Object> arguments, WorkLimit workLimit) {
        Object first = arguments.getFirst();
        Object last = arguments.getLast();
        return switch (name) {
            case "tolist" -> items(first, workLimit);
            case "toset" -> {
                Set<Object> set = new TreeSet<>(Comparator.comparing(item -> HclValues.text(item, workLimit)));
                set.addAll(items(first, workLimit));
                yield set;
            }
            case "tomap", "sensitive", "nonsensitive" -> first;
            case "tostring" -> first instanceof Unknown ? first : HclValues.text(first, workLimit);
            case "lower" -> known(first).toLowerCase(Locale.ROOT);
            case "upper" -> known(first).toUpperCase(Locale.ROOT);
            case "length" -> (double) items(first, workLimit).size();
            case "keys" -> List.copyOf(entries(first, workLimit).keySet());
            case "values" -> items(first, workLimit);
            case "one" -> items(first, workLimit).stream().findFirst().orElse(Nothing.NULL);
            case "element" -> HclValues.step(first, last, workLimit);
            case "concat" ->
                arguments.stream()
                        .flatMap(list -> items(list, workLimit).stream())
                        .toList();
            case "coalesce" ->
                arguments.stream()
                        .filter(item -> item != Nothing.NULL && !item.equals(""))
                        .findFirst()
                        .orElseThrow(NotEvaluable::new);
            case "lookup" -> entries(first, workLimit).getOrDefault(known(argument(arguments, 1)), last);
            case "merge" -> {
                Map<Object, Object> merged = new LinkedHashMap<>();
                arguments.forEach(map -> merged.putAll(entries(map, workLimit)));
                yield merged;
            }
            case "tonumber" -> first instanceof String text && text.matches("-?\\d+") ? Double.valueOf(text) : first;
            case "contains" ->
                last instanceof Unknown
                        ? HclValues.unknown(name, arguments, workLimit)
                        : items(first, workLimit).contains(last);
            case "flatten" -> flatten(first, workLimit);
            case "join" -> join(known(first), items(last, workLimit), workLimit);
            case "format" -> format(known(first), arguments.subList(1, arguments.size()), workLimit);
            case "cidrhost" -> {
                int prefix = Integer.parseInt(block(known(first)).group(5));
                yield subnet(known(first), 32.0 - prefix, last).replace("/32", "");
            }
            case "cidrsubnet" -> subnet(known(first), argument(arguments, 1), last);
            default -> throw new NotEvaluable();
        };
    }

    private static Object firstWithAValue(List<HclExpression> terms, HclExpression.Names names) {
        for (HclExpression term : terms) {
            try {
                return term.value(names);
            } catch (NotEvaluable ignored) {
                // The next may have one.
            }
        }
        throw new NotEvaluable();
    }

    private static List<Object> flatten(Object list, WorkLimit workLimit) {
        return workLimit.descend(() -> items(list, workLimit).stream()
                .flatMap(item -> item instanceof Collection ? flatten(item, workLimit).stream() : Stream.of(item))
                .toList());
    }

    private static Object join(String separator, List<Object> parts, WorkLimit workLimit) {
        workLimit.spend((long) separator.length() * parts.size());
        String text =
                parts.stream().map(part -> HclValues.text(part, workLimit)).collect(Collectors.joining(separator));
        return parts.stream().anyMatch(Unknown.class::isInstance) ? new Unknown(text) : text;
    }

    /** Only the verbs that put a value in as it is. */
    private static Object format(String form, List<Object> values, WorkLimit workLimit) {
        String[] between = form.split("%[sdv]", -1);
        if (between.length != values.size() + 1 || String.join("", between).contains("%")) {
            throw new NotEvaluable();
        }
        List<Object> parts = new ArrayList<>(List.of(between[0]));
        for (int index = 0; index < values.size(); index++) {
            parts.addAll(List.of(values.get(index), between[index + 1]));
        }
        return join("", parts, workLimit);
    }

    private static Matcher block(String text) {
        Matcher parts = CIDR.matcher(text);
        if (!parts.matches()) {
            throw new NotEvaluable();
        }
        return parts;
    }

    private static String subnet(String block, Object newBits, Object number) {
        Matcher parts = block(block);
        if (!(newBits instanceof Double bits && number instanceof Double index)) {
            throw new NotEvaluable();
        }
        long address = 0;
        for (int part = 1; part <= 4; part++) {
            address = address << 8 | Long.parseLong(parts.group(part));
        }
        int prefix = Integer.parseInt(parts.group(5));
        int length = prefix + bits.intValue();
        address = (address >> (32 - prefix) << (32 - prefix)) + (index.longValue() << (32 - length));
        return (address >> 24) + "." + (address >> 16 & 255) + "." + (address >> 8 & 255) + "." + (address & 255) + "/"
                + length;
    }

    private static List<Object> items(Object collection, WorkLimit workLimit) {
        return List.copyOf(entries(collection, workLimit).values());
    }

    private static Map<Object, Object> entries(Object collection, WorkLimit workLimit) {
        Map<Object, Object> entries = HclValues.entries(collection);
        workLimit.spend(entries.size());
        return entries;
    }

    private static Object argument(List<Object> arguments, int index) {
        return arguments.stream().skip(index).findFirst().orElseThrow(NotEvaluable::new);
    }

    private static String known(Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw new NotEvaluable();
    }
}
