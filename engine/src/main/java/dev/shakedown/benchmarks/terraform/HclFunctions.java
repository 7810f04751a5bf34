package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclExpression.Beyond;
import dev.shakedown.benchmarks.terraform.HclExpression.Fuel;
import dev.shakedown.benchmarks.terraform.HclExpression.Nothing;
import dev.shakedown.benchmarks.terraform.HclExpression.Unknown;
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
        Fuel fuel = names.fuel();
        List<Object> arguments = terms.stream().map(term -> term.value(names)).toList();
        if (arguments.isEmpty()) {
            return HclValues.unknown(name, arguments, fuel);
        }
        try {
            return apply(name, arguments, fuel);
        } catch (Beyond e) {
            return HclValues.unknown(name, arguments, fuel);
        }
    }

    private static Object apply(String name, List<Object> arguments, Fuel fuel) {
        Object first = arguments.getFirst();
        Object last = arguments.getLast();
        return switch (name) {
            case "tolist" -> items(first, fuel);
            case "toset" -> {
                Set<Object> set = new TreeSet<>(Comparator.comparing(item -> HclValues.text(item, fuel)));
                set.addAll(items(first, fuel));
                yield set;
            }
            case "tomap", "sensitive", "nonsensitive" -> first;
            case "tostring" -> first instanceof Unknown ? first : HclValues.text(first, fuel);
            case "lower" -> known(first).toLowerCase(Locale.ROOT);
            case "upper" -> known(first).toUpperCase(Locale.ROOT);
            case "length" -> (double) items(first, fuel).size();
            case "keys" -> List.copyOf(entries(first, fuel).keySet());
            case "values" -> items(first, fuel);
            case "one" -> items(first, fuel).stream().findFirst().orElse(Nothing.NULL);
            case "element" -> HclValues.step(first, last, fuel);
            case "concat" ->
                arguments.stream().flatMap(list -> items(list, fuel).stream()).toList();
            case "coalesce" ->
                arguments.stream()
                        .filter(item -> item != Nothing.NULL && !item.equals(""))
                        .findFirst()
                        .orElseThrow(Beyond::new);
            case "lookup" -> entries(first, fuel).getOrDefault(known(argument(arguments, 1)), last);
            case "merge" -> {
                Map<Object, Object> merged = new LinkedHashMap<>();
                arguments.forEach(map -> merged.putAll(entries(map, fuel)));
                yield merged;
            }
            case "tonumber" -> first instanceof String text && text.matches("-?\\d+") ? Double.valueOf(text) : first;
            case "contains" ->
                last instanceof Unknown
                        ? HclValues.unknown(name, arguments, fuel)
                        : items(first, fuel).contains(last);
            case "flatten" -> flatten(first, fuel);
            case "join" -> join(known(first), items(last, fuel), fuel);
            case "format" -> format(known(first), arguments.subList(1, arguments.size()), fuel);
            case "cidrhost" -> {
                int prefix = Integer.parseInt(block(known(first)).group(5));
                yield subnet(known(first), 32.0 - prefix, last).replace("/32", "");
            }
            case "cidrsubnet" -> subnet(known(first), argument(arguments, 1), last);
            default -> throw new Beyond();
        };
    }

    private static Object firstWithAValue(List<HclExpression> terms, HclExpression.Names names) {
        for (HclExpression term : terms) {
            try {
                return term.value(names);
            } catch (Beyond ignored) {
                // The next may have one.
            }
        }
        throw new Beyond();
    }

    private static List<Object> flatten(Object list, Fuel fuel) {
        return fuel.descend(() -> items(list, fuel).stream()
                .flatMap(item -> item instanceof Collection ? flatten(item, fuel).stream() : Stream.of(item))
                .toList());
    }

    private static Object join(String separator, List<Object> parts, Fuel fuel) {
        fuel.burn((long) separator.length() * parts.size());
        String text = parts.stream().map(part -> HclValues.text(part, fuel)).collect(Collectors.joining(separator));
        return parts.stream().anyMatch(Unknown.class::isInstance) ? new Unknown(text) : text;
    }

    /** Only the verbs that put a value in as it is. */
    private static Object format(String form, List<Object> values, Fuel fuel) {
        String[] between = form.split("%[sdv]", -1);
        if (between.length != values.size() + 1 || String.join("", between).contains("%")) {
            throw new Beyond();
        }
        List<Object> parts = new ArrayList<>(List.of(between[0]));
        for (int index = 0; index < values.size(); index++) {
            parts.addAll(List.of(values.get(index), between[index + 1]));
        }
        return join("", parts, fuel);
    }

    private static Matcher block(String text) {
        Matcher parts = CIDR.matcher(text);
        if (!parts.matches()) {
            throw new Beyond();
        }
        return parts;
    }

    private static String subnet(String block, Object newBits, Object number) {
        Matcher parts = block(block);
        if (!(newBits instanceof Double bits && number instanceof Double index)) {
            throw new Beyond();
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

    private static List<Object> items(Object collection, Fuel fuel) {
        return List.copyOf(entries(collection, fuel).values());
    }

    private static Map<Object, Object> entries(Object collection, Fuel fuel) {
        Map<Object, Object> entries = HclValues.entries(collection);
        fuel.burn(entries.size());
        return entries;
    }

    private static Object argument(List<Object> arguments, int index) {
        return arguments.stream().skip(index).findFirst().orElseThrow(Beyond::new);
    }

    private static String known(Object value) {
        if (value instanceof String text) {
            return text;
        }
        throw new Beyond();
    }
}
