package dev.shakedown.engine.suite;

import dev.shakedown.spi.Task;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import dev.shakedown.util.input.InputNode;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SplittableRandom;
import java.util.random.RandomGenerator;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * How a variable's value is drawn. Sweeps pair by these values, so what a seed gives must never change.
 *
 * @param arguments a choice's options, a range's ends, a length, or a row's name and then one of its columns
 */
public record VariableGenerator(String kind, List<Object> arguments) implements Task.Variable {
    private static final Pattern NAME = Pattern.compile("[A-Za-z_][A-Za-z0-9_]*");
    private static final List<String> KINDS =
            List.of("name", "word", "secret", "hex", "integer", "choice", "row", "cidr");
    private static final List<String> WORDS =
            List.of(JarResources.text(VariableGenerator.class, "words.txt").split("\\s+", -1));
    private static final String ROWS =
            "'row' takes a list of mappings, as in {row: [{en: one, es: uno}, {en: two, es: dos}]}";
    private static final String SECRET_LETTERS = "ABCDEFGHJKLMNPQRSTUVWXYZabcdefghijkmnopqrstuvwxyz23456789";

    /** Stands in for a generator that has a problem. Its value suits any use, so that no other problem follows. */
    private static final VariableGenerator UNREADABLE = new VariableGenerator("choice", List.of(1L));

    /** A task's variable replaces the suite's of the same name. */
    public static Map<String, VariableGenerator> readAll(InputNode own, InputNode inherited) {
        Map<String, VariableGenerator> generators = new HashMap<>();
        for (InputNode variables : List.of(inherited, own)) {
            variables.entries().forEach((name, node) -> {
                if (!NAME.matcher(name).matches()) {
                    node.problem("a variable's name is letters, digits and underscores, not '" + name + "'");
                }
                if (node.get("row").isPresent() && node.entries().size() == 1) {
                    generators.putAll(columns(name, node.get("row")));
                } else {
                    generators.put(name, read(node).orElse(UNREADABLE));
                }
            });
        }
        return generators;
    }

    public static Map<String, List<Object>> examples(Map<String, VariableGenerator> generators) {
        Map<String, List<Object>> examples = new HashMap<>();
        generators.forEach((name, generator) -> examples.put(
                name,
                switch (generator.kind) {
                    case "choice" -> generator.arguments;
                    case "row" -> generator.column();
                    default -> List.of(generator.draw(new SplittableRandom(0)));
                }));
        return examples;
    }

    /** A variable for each column, named {@code name_column}. All of them draw the same row. */
    private static Map<String, VariableGenerator> columns(String name, InputNode rows) {
        if (!rows.isList() || rows.list().isEmpty() || !rows.list().stream().allMatch(InputNode::isMapping)) {
            rows.problem(ROWS);
            return Map.of(name, UNREADABLE);
        }
        String[] columns = rows.list().getFirst().entries().keySet().toArray(String[]::new);
        rows.list().forEach(row -> row.allow(columns));
        Map<String, VariableGenerator> generators = new HashMap<>();
        for (String column : columns) {
            if (!NAME.matcher(name + "_" + column).matches()) {
                rows.problem("a column's name is letters, digits and underscores, not '" + column + "'");
            }
            List<InputNode> cells =
                    rows.list().stream().map(row -> row.get(column)).toList();
            generators.put(
                    name + "_" + column,
                    values(cells)
                            .map(values -> new VariableGenerator(
                                    "row",
                                    Stream.concat(Stream.of(name), values.stream())
                                            .toList()))
                            .orElse(UNREADABLE));
        }
        return generators;
    }

    private static Optional<VariableGenerator> read(InputNode node) {
        if (!node.isPresent()
                || node.isList()
                || (node.isMapping() && node.entries().size() != 1)) {
            node.problem("a variable is one generator, such as name, {integer: [1, 9]} or {choice: [a, b]}");
            return Optional.empty();
        }
        String kind = node.isMapping()
                ? node.entries().keySet().iterator().next()
                : node.text().orElseThrow();
        InputNode argument = node.get(kind);
        Optional<List<Object>> arguments = switch (kind) {
            case "name", "word" ->
                argument.isPresent() ? reject(node, "'" + kind + "' takes no argument") : Optional.of(List.of());
            case "secret" -> Optional.of(List.of(argument.integer(1, 1024).orElse(24)));
            case "hex" -> Optional.of(List.of(argument.integer(1, 1024).orElse(8)));
            case "cidr" -> Optional.of(List.of(argument.integer(9, 30).orElse(16)));
            case "integer" -> range(argument);
            case "choice" -> options(argument);
            case "row" -> reject(node, ROWS);
            default -> reject(node, "unknown generator '" + kind + "'" + Texts.suggest(kind, KINDS));
        };
        return arguments.map(values -> new VariableGenerator(kind, values));
    }

    private static Optional<List<Object>> range(InputNode node) {
        return node.value() instanceof List<?> ends
                        && ends.size() == 2
                        && ends.getFirst() instanceof Long least
                        && ends.getLast() instanceof Long most
                        && least <= most
                ? Optional.of(List.of(least, most))
                : reject(node, "'integer' takes its least and its greatest value, as in {integer: [1, 9]}");
    }

    private static Optional<List<Object>> options(InputNode node) {
        if (!node.isList() || node.list().isEmpty()) {
            return reject(node, "'choice' takes a list, as in {choice: [red, green]}");
        }
        return values(node.list());
    }

    private static Optional<List<Object>> values(List<InputNode> nodes) {
        List<Object> texts = nodes.stream()
                .<Object>flatMap(node -> node.required().text().stream())
                .toList();
        boolean numbers = nodes.stream().allMatch(option -> option.value() instanceof Long);
        return Optional.of(numbers ? nodes.stream().map(InputNode::value).toList() : texts)
                .filter(options -> !options.isEmpty());
    }

    private static Optional<List<Object>> reject(InputNode node, String problem) {
        node.problem(problem);
        return Optional.empty();
    }

    @Override
    public Object draw(RandomGenerator random) {
        return switch (kind) {
            case "name" -> pick(WORDS, random) + "-" + pick(WORDS, random) + "-" + random.nextInt(10, 100);
            case "word" -> pick(WORDS, random);
            case "secret" -> letters(SECRET_LETTERS, random);
            case "hex" -> letters("0123456789abcdef", random);
            case "cidr" -> network(random);
            case "integer" -> random.nextLong(number(0), number(1) + 1);
            case "row" -> pick(column(), random);
            default -> pick(arguments, random);
        };
    }

    @Override
    public String source(String name) {
        return kind.equals("row") ? arguments.getFirst().toString() : name;
    }

    private List<Object> column() {
        return arguments.subList(1, arguments.size());
    }

    private long number(int index) {
        return ((Number) arguments.get(index)).longValue();
    }

    private static <T> T pick(List<T> options, RandomGenerator random) {
        return options.get(random.nextInt(options.size()));
    }

    private String letters(String alphabet, RandomGenerator random) {
        StringBuilder text = new StringBuilder();
        while (text.length() < number(0)) {
            text.append(alphabet.charAt(random.nextInt(alphabet.length())));
        }
        return text.toString();
    }

    /** A block within 10.0.0.0/8. */
    private String network(RandomGenerator random) {
        int length = (int) number(0);
        int address = random.nextInt(1 << (length - 8)) << (32 - length);
        return "10." + (address >> 16) + "." + ((address >> 8) & 255) + "." + (address & 255) + "/" + length;
    }
}
