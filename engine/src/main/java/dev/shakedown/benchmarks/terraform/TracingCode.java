package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclStructure.Attribute;
import dev.shakedown.benchmarks.terraform.HclStructure.Block;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Json;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.TreeSet;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;

/**
 * Rewrites a module so that Terraform itself tells what its arguments refer to, which a plan does not. Each resource
 * becomes a {@code terraform_data} that holds its arguments, and each value that only an apply would know becomes a text
 * that names it, such as <code>${azurerm_subnet.apps.id}</code>. No provider takes part.
 */
final class TracingCode {
    /** In each object that stands for a resource. */
    static final String ADDRESS = "shakedown_address";

    /** Blocks of a resource that a plan leaves out. Their arguments are named by their source. */
    static final Set<String> AS_SOURCE = Set.of("lifecycle", "provisioner");

    private static final Pattern UNREAD = Pattern.compile(".*\\.(tf\\.json|tofu|tofu\\.json)");
    private static final Pattern MEMBER = Pattern.compile("(?<=\\.)[a-z][a-z0-9_]*");
    private static final Pattern REFERENCE =
            Pattern.compile("(?<![\\w-])(?<![^.]\\.)(?:(?:data|ephemeral)\\.)?[A-Za-z_][\\w-]*+\\.[A-Za-z_][\\w-]*+");
    private static final Pattern PROVIDER_FUNCTION = Pattern.compile("provider::\\w+::\\w+");
    private static final Set<String> RESOURCES = Set.of("resource", "data", "ephemeral");
    private static final Set<String> NOT_ARGUMENTS =
            Set.of("count", "for_each", "provider", "providers", "depends_on", "version", "connection");

    private static final String PREAMBLE = """
            variable "shakedown_module" { default = "" }
            locals { shakedown = jsondecode(file("${path.root}/shakedown.json")) }
            """;

    /** Later maps win: names for anything, then for what the plan lacks, then the arguments, then the plan's values. */
    private static final String RESOURCE = """
            merge(
              { for member in local.shakedown.members : member => format("$${%s.%s}", it.input.address, member) },
              try(local.shakedown.unknown[it.input.address], {}),
              it.input.values,
              try(local.shakedown.known[it.input.address], {}),
              { shakedown_address = it.input.address })""";

    private final Map<String, String> localsByResource = new HashMap<>();
    private final StringBuilder code = new StringBuilder(PREAMBLE);
    private int records;

    private TracingCode(List<Block> blocks) {
        blocks.stream()
                .filter(block -> RESOURCES.contains(block.type()))
                .forEach(block -> localsByResource.put(address(block), "shakedown_" + localsByResource.size()));
        for (Block block : blocks) {
            switch (block.type()) {
                case "variable" -> variable(block);
                case "locals" -> write("locals", assignments(block.attributes()));
                case "output" ->
                    write(header(block), copy(block, "sensitive") + assignments(block.attributes("value")));
                case "module" -> module(block);
                case "moved" -> moved(block);
                case "resource", "data", "ephemeral" -> resource(block);
                default -> {}
            }
        }
    }

    /** False where some code is in a form that is not rewritten, so that the answers could be those of other code. */
    static boolean reads(FileTree files) {
        return files.entries().keySet().stream().noneMatch(UNREAD.asMatchPredicate());
    }

    /** The names that follow a dot anywhere in the code, and so all that may be asked of a resource. */
    static Set<String> members(FileTree files) {
        Set<String> members = new TreeSet<>(Set.of("id"));
        files.entries().forEach((path, file) -> {
            if (path.endsWith(".tf")) {
                MEMBER.matcher(file.text()).results().forEach(match -> members.add(match.group()));
            }
        });
        return members;
    }

    /** @param planned JSON with {@code members}, and by address the {@code known} values and names for the {@code unknown} */
    static FileTree of(FileTree files, String root, String planned) {
        SortedMap<String, FileTree.Entry> rewritten = new TreeMap<>(files.entries());
        rewritten.keySet().removeIf(path -> path.endsWith(".tf"));
        files.entries().keySet().stream()
                .filter(path -> path.endsWith(".tf"))
                .map(path -> path.substring(0, Math.max(0, path.lastIndexOf('/'))))
                .distinct()
                .forEach(folder -> rewritten.put(
                        within(folder, "main.tf"),
                        FileTree.Entry.of(new TracingCode(ModuleBlocks.of(files, folder)).code.toString())));
        rewritten.put(within(root, "shakedown.json"), FileTree.Entry.of(planned));
        return new FileTree(rewritten);
    }

    private static String within(String folder, String name) {
        return folder.isEmpty() ? name : folder + "/" + name;
    }

    private void variable(Block block) {
        write(
                header(block),
                copy(block, "type") + copy(block, "default") + copy(block, "nullable") + copy(block, "sensitive"));
    }

    private void module(Block block) {
        List<Attribute> inputs = block.attributes().stream()
                .filter(input ->
                        !NOT_ARGUMENTS.contains(input.name()) && !input.name().equals("source"))
                .toList();
        write(
                header(block),
                copy(block, "source") + repetition(block) + assignments(inputs) + "shakedown_module = \""
                        + instance(block) + ".\"\n");
        record(block, "values = " + body(block));
    }

    private void moved(Block block) {
        record(
                block,
                "from = join(\"\", [var.shakedown_module, " + literal(tokens(block.expression("from"))) + "])\n"
                        + "to = join(\"\", [var.shakedown_module, " + literal(tokens(block.expression("to"))) + "])");
    }

    private void resource(Block block) {
        String instances = record(block, "values = " + body(block));
        String value;
        if (!block.expression("for_each").isEmpty()) {
            value = "{ for key, it in " + instances + " : key => " + RESOURCE + " }";
        } else if (!block.expression("count").isEmpty()) {
            value = "[for it in " + instances + " : " + RESOURCE + "]";
        } else {
            value = "[for it in [" + instances + "] : " + RESOURCE + "][0]";
        }
        write("locals", localsByResource.get(address(block)) + " = " + value + "\n");
    }

    /** Writes a resource whose input describes each instance of the block, and returns its address. */
    private String record(Block block, String fields) {
        String name = "shakedown_" + records++;
        write(
                "resource \"terraform_data\" \"" + name + "\"",
                repetition(block) + "input = {\nblock = " + literal(block.type()) + "\nlabels = "
                        + Json.write(block.labels()) + "\naddress = \"" + instance(block) + "\"\n" + fields + "\n}\n");
        return "terraform_data." + name;
    }

    /** A count or a collection that cannot be known gives one instance. */
    private String repetition(Block block) {
        if (!block.expression("for_each").isEmpty()) {
            return "for_each = try({ for k, v in (" + expression(block.expression("for_each"))
                    + ") : k => v }, { \"$${each.key}\" = \"$${each.value}\" })\n";
        }
        return block.expression("count").isEmpty()
                ? ""
                : "count = try(tonumber(" + expression(block.expression("count")) + "), 1)\n";
    }

    /** A template for the address of an instance. */
    private static String instance(Block block) {
        String key = !block.expression("for_each").isEmpty()
                ? "[${jsonencode(each.key)}]"
                : block.expression("count").isEmpty() ? "" : "[${count.index}]";
        return "${var.shakedown_module}" + address(block) + key;
    }

    private static String address(Block block) {
        return (block.type().equals("resource") ? "" : block.type() + ".") + String.join(".", block.labels());
    }

    /** A block's arguments as an object, in which nested blocks are lists. */
    private String body(Block block) {
        boolean top = RESOURCES.contains(block.type()) || block.type().equals("module");
        StringBuilder body = new StringBuilder("{\n");
        for (Attribute attribute : block.attributes()) {
            // A resource may have an argument named version.
            boolean meta = top
                    && NOT_ARGUMENTS.contains(attribute.name())
                    && !attribute.name().equals("version");
            if (!meta) {
                body.append(literal(attribute.name()) + " = " + attempt(attribute.expression()) + "\n");
            }
        }
        Map<String, List<String>> nested = new LinkedHashMap<>();
        for (Block inner : block.blocks()) {
            if (!top || !NOT_ARGUMENTS.contains(inner.type())) {
                nested.computeIfAbsent(ModuleBlocks.typeMade(inner), unused -> new ArrayList<>())
                        .add(blocks(inner, top));
            }
        }
        nested.forEach((type, lists) -> body.append(literal(type) + " = concat(" + String.join(", ", lists) + ")\n"));
        return body.append("}").toString();
    }

    private String blocks(Block block, boolean inTop) {
        if (inTop && AS_SOURCE.contains(block.type())) {
            return block.attributes().stream()
                    .map(rule -> rule.name() + " = "
                            + (rule.expression().matches("true|false") ? rule.expression() : name(rule.expression())))
                    .collect(Collectors.joining(", ", "[{", "}]"));
        }
        if (!block.type().equals("dynamic")) {
            return "[" + body(block) + "]";
        }
        String iterator = block.expression("iterator");
        return "try([for " + (iterator.isEmpty() ? ModuleBlocks.typeMade(block) : iterator) + " in [for k, v in ("
                + expression(block.expression("for_each")) + ") : { key = k, value = v }] : "
                + block.blocks("content").stream().findFirst().map(this::body).orElse("{}") + "], [])";
    }

    private String assignments(List<Attribute> attributes) {
        return attributes.stream()
                .map(attribute -> attribute.name() + " = " + attempt(attribute.expression()) + "\n")
                .collect(Collectors.joining());
    }

    /** What cannot be worked out from names, such as a sum of them, is named by its source. */
    private String attempt(String source) {
        return "try(" + expression(source) + ", " + name(source) + ")";
    }

    /** It ends in a line break, which a heredoc needs. */
    private String expression(String source) {
        String plain = PROVIDER_FUNCTION.matcher(source).replaceAll("tostring");
        return REFERENCE.matcher(plain).replaceAll(match -> {
                    String local = localsByResource.get(match.group());
                    return Matcher.quoteReplacement(local == null ? match.group() : "local." + local);
                })
                + "\n";
    }

    private static String name(String source) {
        return literal("${" + tokens(source) + "}");
    }

    /** Without comments and blanks. */
    static String tokens(String source) {
        StringBuilder text = new StringBuilder();
        HclLexer lexer = new HclLexer(source);
        for (HclLexer.Token token = lexer.next(); token.kind() != HclLexer.Kind.END; token = lexer.next()) {
            if (token.kind() != HclLexer.Kind.NEWLINE) {
                text.append(source, token.start(), token.end());
            }
        }
        return text.toString();
    }

    private static String literal(String text) {
        return Json.write(text.replaceAll("\\p{Cc}", " ")).replace("${", "$${").replace("%{", "%%{");
    }

    private static String header(Block block) {
        return block.type() + " " + literal(String.join(".", block.labels()));
    }

    private static String copy(Block block, String attribute) {
        return block.expression(attribute).isEmpty() ? "" : attribute + " = " + block.expression(attribute) + "\n";
    }

    private void write(String header, String body) {
        code.append(header + " {\n" + body + "}\n");
    }
}
