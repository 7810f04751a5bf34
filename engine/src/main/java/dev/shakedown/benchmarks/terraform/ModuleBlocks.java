package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclStructure.Block;
import dev.shakedown.spi.FileTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** The top-level blocks of a folder's {@code .tf} files, with its override files merged in. */
final class ModuleBlocks {
    /** Terraform passes over a file whose name starts with a dot. */
    private static final Pattern CODE = Pattern.compile("[^./][^/]*\\.tf");

    private static final Pattern OVERRIDE = Pattern.compile("(.*_)?override\\.tf");

    private ModuleBlocks() {}

    /** @param folder within the files, or "" */
    static List<Block> of(FileTree files, String folder) {
        List<Block> blocks = new ArrayList<>();
        List<Block> overrides = new ArrayList<>();
        for (Map.Entry<String, FileTree.Entry> file :
                (folder.isEmpty() ? files : files.under(folder)).entries().entrySet()) {
            if (CODE.matcher(file.getKey()).matches()) {
                (OVERRIDE.matcher(file.getKey()).matches() ? overrides : blocks)
                        .addAll(HclStructure.parse(file.getValue().text()).blocks());
            }
        }
        for (Block override : overrides) {
            blocks.replaceAll(block ->
                    block.type().equals(override.type()) && block.labels().equals(override.labels())
                            ? merged(block, override)
                            : block);
        }
        return blocks;
    }

    /** The type of the blocks that a nested block makes. */
    static String typeMade(Block nested) {
        return nested.type().equals("dynamic") ? String.join(".", nested.labels()) : nested.type();
    }

    private static Block merged(Block block, Block override) {
        List<String> replaced =
                override.blocks().stream().map(ModuleBlocks::typeMade).toList();
        return new Block(
                block.type(),
                block.labels(),
                Stream.concat(
                                block.blocks().stream().filter(nested -> !replaced.contains(typeMade(nested))),
                                override.blocks().stream())
                        .toList(),
                Stream.concat(
                                block.attributes().stream()
                                        .filter(old ->
                                                override.attributes(old.name()).isEmpty()),
                                // A local is overridden in the one block that declares it.
                                override.attributes().stream()
                                        .filter(given -> !block.type().equals("locals")
                                                || !block.attributes(given.name())
                                                        .isEmpty()))
                        .toList(),
                block.start(),
                block.end());
    }
}
