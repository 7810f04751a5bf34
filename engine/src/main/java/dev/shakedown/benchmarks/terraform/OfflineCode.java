package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclStructure.Block;
import dev.shakedown.spi.FileTree;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;

/** Takes out of valid code what would stop a plan that has no cloud. Each line keeps its number, where it can. */
final class OfflineCode {
    private static final String LATER = "shakedown_later";

    /** It asks nobody, and resources that exist have its values. */
    private static final String LOCAL_DATA = "azurerm_client_config";

    private OfflineCode() {}

    /**
     * Drops backends, drops the rules of variables that get a stand-in, and puts the reading of data sources off until
     * the apply.
     *
     * @return only the files that differ
     */
    static FileTree edits(FileTree files, String root, Set<String> stoodIn) {
        Map<String, String> edits = new HashMap<>();
        files.entries().forEach((path, file) -> {
            if (!path.endsWith(".tf")) {
                return;
            }
            String folder = path.substring(0, path.lastIndexOf('/') + 1);
            boolean inRoot = folder.equals(root.isEmpty() ? "" : root + "/");
            StringBuilder text = new StringBuilder(file.text());
            for (Block block : HclStructure.parse(file.text()).blocks().reversed()) {
                if (block.type().equals("terraform")) {
                    empty(text, block, Set.of("backend", "cloud"));
                } else if (block.type().equals("variable") && inRoot && stoodIn.containsAll(block.labels())) {
                    empty(text, block, Set.of("validation"));
                } else if (block.type().equals("data")
                        && !block.labels().contains(LOCAL_DATA)
                        && !path.endsWith("override.tf")) {
                    putOff(text, block);
                    edits.put(folder + LATER + ".tf", "resource \"terraform_data\" \"" + LATER + "\" {}\n");
                }
            }
            if (!file.text().contentEquals(text)) {
                edits.put(path, text.toString());
            }
        });
        return FileTree.ofText(edits);
    }

    private static void empty(StringBuilder text, Block parent, Set<String> types) {
        parent.blocks().stream()
                .filter(block -> types.contains(block.type()))
                .forEach(block -> blank(text, block.start(), block.end()));
    }

    private static void putOff(StringBuilder text, Block data) {
        data.attributes("depends_on").forEach(old -> blank(text, old.start(), old.end()));
        int open = text.indexOf("{", data.start()) + 1;
        text.insert(data.end() - 1, "\ndepends_on = [terraform_data." + LATER + "]\n");
        // A block on one line may hold only one attribute.
        text.insert(open, "\n");
    }

    private static void blank(StringBuilder text, int start, int end) {
        text.replace(start, end, text.substring(start, end).replaceAll("[^\n]", " "));
    }

    /** Whether a planned resource is one that these edits added. */
    static boolean added(String address) {
        return address.endsWith("terraform_data." + LATER);
    }
}
