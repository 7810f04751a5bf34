package dev.shakedown.benchmarks.terraform;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.benchmarks.terraform.HclStructure.Attribute;
import dev.shakedown.benchmarks.terraform.HclStructure.Block;
import dev.shakedown.spi.FileTree;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;

/**
 * Which resources an apply makes before which. It follows references through locals, variables and outputs, since a plan
 * cannot tell a name that is read from a resource from the same name written out.
 */
final class ResourceOrder {
    private static final Pattern REFERENCE =
            Pattern.compile("(?<![\\w.-])((?:data\\.)?[\\w-]++\\.[\\w-]++)(?=(?:\\[[^\\]]*+])?(\\.[\\w-]++)?)");
    private static final Pattern INDEX = Pattern.compile("\\[(\\d++|\"([^\"\\\\]|\\\\.)*+\")]");
    private static final int DEEPEST = 20;

    // After a module's address, these name all of its outputs, all of its resources, and what its call waits for.
    private static final String OUTPUTS = "";
    private static final String RESOURCES = ".*";
    private static final String CALL = ".";

    private final FileTree files;
    private final Map<String, Set<String>> references = new HashMap<>();
    private final Set<String> resources = new HashSet<>();

    ResourceOrder(FileTree files, String root) {
        this.files = files;
        read(root, "", 0);
    }

    /** The addresses, without instance keys, of the resources that this one waits for, directly or not. */
    List<String> before(String address) {
        Set<String> reached = new TreeSet<>();
        Deque<String> open = new ArrayDeque<>(from(INDEX.matcher(address).replaceAll("")));
        while (!open.isEmpty()) {
            String next = open.pop();
            if (reached.add(next)) {
                open.addAll(from(next));
            }
        }
        return reached.stream().filter(resources::contains).toList();
    }

    /** @param module its address, or "" for the root */
    private void read(String folder, String module, int depth) {
        String prefix = module.isEmpty() ? "" : module + ".";
        for (Block block : ModuleBlocks.of(files, folder)) {
            String name = String.join(".", block.labels());
            switch (block.type()) {
                case "locals" ->
                    block.attributes().forEach(local -> link(prefix + "local." + local.name(), prefix, local));
                case "output" -> {
                    from(module + OUTPUTS).add(prefix + name);
                    link(prefix + name, prefix, block);
                }
                case "resource", "data" -> {
                    String address = prefix + (block.type().equals("data") ? "data." : "") + name;
                    resources.add(address);
                    from(module + RESOURCES).add(address);
                    from(address).add(module + CALL);
                    link(address, prefix, block);
                }
                case "module" -> {
                    String called = prefix + "module." + name;
                    from(module + RESOURCES).add(called + RESOURCES);
                    from(called + CALL).add(module + CALL);
                    for (Attribute input : block.attributes()) {
                        boolean ofCall = input.name().matches("count|for_each|depends_on");
                        link(called + (ofCall ? CALL : ".var." + input.name()), prefix, input);
                    }
                    String source = block.expression("source").replace("\"", "");
                    if (source.matches("\\.\\.?/[\\w./-]*") && depth < DEEPEST) {
                        read(Path.of(folder).resolve(source).normalize().toString(), called, depth + 1);
                    }
                }
                default -> {}
            }
        }
    }

    private void link(String node, String prefix, Block block) {
        block.attributes().forEach(attribute -> link(node, prefix, attribute));
        block.blocks().forEach(inner -> link(node, prefix, inner));
    }

    private void link(String node, String prefix, Attribute attribute) {
        REFERENCE.matcher(attribute.expression()).results().forEach(match -> {
            String target = prefix + match.group(1);
            if (!match.group(1).startsWith("module.")) {
                from(node).add(target);
            } else if (attribute.name().equals("depends_on")) {
                from(node).add(target + RESOURCES);
            } else {
                from(node).add(target + requireNonNullElse(match.group(2), OUTPUTS));
            }
        });
    }

    private Set<String> from(String node) {
        return references.computeIfAbsent(node, unused -> new HashSet<>());
    }
}
