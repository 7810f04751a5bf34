package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclLexer.Kind;
import dev.shakedown.benchmarks.terraform.HclLexer.Token;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.Predicate;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Settings that a plan does not tell, read from the code without its comments and white space. */
final class DeclaredSettings {
    private DeclaredSettings() {}

    /** Of the root module. A variable without a type has {@code any}. */
    static Map<String, String> variableTypes(TerraformFiles code) {
        Map<String, String> types = new TreeMap<>();
        blocks(code, path -> !path.contains("/"), "variable")
                .forEach(variable -> types.put(
                        String.join(".", variable.labels()),
                        variable.attributes("type").stream()
                                .map(type -> normalType(type.expression()))
                                .findFirst()
                                .orElse("any")));
        return types;
    }

    /** What each variable, output and resource of the root module sets, by an address such as {@code variable.port}. */
    static Map<String, Map<String, String>> declarations(TerraformFiles code) {
        Map<String, Map<String, String>> declarations = new TreeMap<>();
        Stream.of("variable", "output", "resource")
                .flatMap(type -> blocks(code, path -> !path.contains("/"), type))
                .forEach(block -> {
                    Map<String, String> settings = new TreeMap<>();
                    addSettings(block, "", settings);
                    declarations.put(block.type() + "." + String.join(".", block.labels()), settings);
                });
        return declarations;
    }

    /** The arguments that any resource ignores in whole or in part, and {@code all} if one ignores everything. */
    static List<String> ignoredChanges(TerraformFiles code) {
        return blocks(code, path -> true, "resource")
                .flatMap(resource -> resource.blocks("lifecycle").stream())
                .flatMap(lifecycle -> lifecycle.attributes("ignore_changes").stream())
                .flatMap(attribute -> arguments(attribute.expression()).stream())
                .distinct()
                .sorted()
                .toList();
    }

    /** For each {@code removed} block, its {@code from} and its {@code destroy}, which is null unless it is a literal. */
    static List<Map<String, @Nullable Object>> removedBlocks(TerraformFiles code) {
        return blocks(code, path -> true, "removed")
                .map(removed -> TerraformJson.object(
                        "from",
                        String.join("", tokens(removed.expression("from"))),
                        "destroy",
                        removed.blocks("lifecycle").stream()
                                .map(lifecycle -> String.join("", tokens(lifecycle.expression("destroy"))))
                                .map(value -> value.replaceAll("[()\"]", ""))
                                .filter(Set.of("true", "false")::contains)
                                .map(Boolean::valueOf)
                                .findFirst()
                                .orElse(null)))
                .toList();
    }

    /** Where a nested block is repeated, a setting has a line for each. */
    private static void addSettings(HclStructure.Block block, String prefix, Map<String, String> settings) {
        for (HclStructure.Attribute attribute : block.attributes()) {
            settings.merge(
                    prefix + attribute.name(),
                    String.join("", tokens(attribute.expression())),
                    (first, second) -> first + "\n" + second);
        }
        block.blocks().forEach(inner -> addSettings(inner, prefix + inner.type() + ".", settings));
    }

    private static String normalType(String expression) {
        return normalItems(expression, new HclLexer(expression), false, 0);
    }

    /** What lies before the next closing bracket, with commas between its items. An object's items are sorted. */
    private static String normalItems(String expression, HclLexer lexer, boolean object, int depth) {
        HclLexer.checkDepth(depth);
        List<StringBuilder> items = new ArrayList<>(List.of(new StringBuilder()));
        for (Token token = lexer.next(); token.kind() != Kind.END && token.kind() != Kind.CLOSE; token = lexer.next()) {
            String text = expression.substring(token.start(), token.end());
            if (text.equals(",") || (object && token.kind() == Kind.NEWLINE)) {
                items.add(new StringBuilder());
            } else if (token.kind() == Kind.OPEN) {
                items.getLast()
                        .append(text)
                        .append(normalItems(expression, lexer, text.equals("{"), depth + 1))
                        .append(")]}".charAt("([{".indexOf(text)));
            } else if (token.kind() != Kind.NEWLINE) {
                items.getLast().append(text.equals(":") ? "=" : text);
            }
        }
        Stream<String> texts = items.stream().map(StringBuilder::toString).filter(item -> !item.isEmpty());
        return (object ? texts.sorted() : texts).collect(Collectors.joining(","));
    }

    /** The first name in each item of a list. Old code quotes an item, which the tools still accept. */
    private static List<String> arguments(String list) {
        List<String> names = new ArrayList<>();
        boolean itemStarts = true;
        for (String token : tokens(list)) {
            if (token.equals(",")) {
                itemStarts = true;
            } else if (itemStarts && !token.equals("[") && !token.equals("]") && !token.equals("(")) {
                names.add(token.replace("\"", "").split("[.\\[]", -1)[0].strip());
                itemStarts = false;
            }
        }
        return names;
    }

    private static List<String> tokens(String expression) {
        List<String> tokens = new ArrayList<>();
        HclLexer lexer = new HclLexer(expression);
        for (Token token = lexer.next(); token.kind() != Kind.END; token = lexer.next()) {
            if (token.kind() != Kind.NEWLINE) {
                tokens.add(expression.substring(token.start(), token.end()));
            }
        }
        return tokens;
    }

    /** The tool passes over a file whose name starts with a dot. */
    private static Stream<HclStructure.Block> blocks(TerraformFiles code, Predicate<String> where, String type) {
        return code.texts().entrySet().stream()
                .filter(file -> TerraformFiles.isConfiguration(file.getKey()) && where.test(file.getKey()))
                .filter(file -> !file.getKey().startsWith(".", file.getKey().lastIndexOf('/') + 1))
                .flatMap(file -> HclStructure.parse(file.getValue()).blocks(type).stream());
    }
}
