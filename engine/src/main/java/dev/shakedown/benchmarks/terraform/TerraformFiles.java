package dev.shakedown.benchmarks.terraform;

import dev.shakedown.spi.FileTree;
import java.util.HashMap;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** The files of a configuration. The engine holds them, and writes them afresh for each run. */
record TerraformFiles(FileTree files) {
    /** Whether the tool reads the file as HCL configuration. */
    static boolean isConfiguration(String path) {
        return path.endsWith(".tf") || path.endsWith(".tofu");
    }

    /** Lays files over these. A blank one deletes. */
    TerraformFiles edit(FileTree edits) {
        SortedMap<String, FileTree.Entry> edited = new TreeMap<>(files.entries());
        edits.entries().forEach((path, entry) -> {
            if (entry.text().isBlank()) {
                edited.remove(path);
            } else {
                FileTree.Entry old = edited.get(path);
                edited.put(
                        path, old == null ? entry : new FileTree.Entry(entry.content(), old.mode(), entry.modified()));
            }
        });
        return new TerraformFiles(new FileTree(edited));
    }

    Map<String, String> texts() {
        Map<String, String> texts = new TreeMap<>();
        files.entries().forEach((path, entry) -> texts.put(path, entry.text()));
        return texts;
    }

    boolean hasConfiguration() {
        return files.entries().keySet().stream().anyMatch(path -> isConfiguration(path.replaceFirst("\\.json$", "")));
    }

    boolean hasProvisioners() {
        return blocks().anyMatch(block -> !ForbiddenCode.provisioners(block).isEmpty());
    }

    /** Whether it may call a module. JSON configuration is not looked into. */
    boolean callsModules() {
        return blocks().anyMatch(block -> block.type().equals("module"))
                || files.entries().keySet().stream().anyMatch(path -> path.endsWith(".json"));
    }

    /** The same code with every {@code ignore_changes} blanked out, line numbers kept. */
    TerraformFiles withoutIgnoreChanges() {
        Map<String, String> changed = new HashMap<>();
        texts().forEach((path, text) -> {
            if (isConfiguration(path) && text.contains("ignore_changes")) {
                char[] characters = text.toCharArray();
                HclStructure.parse(text).blocks().stream()
                        .flatMap(resource -> resource.blocks("lifecycle").stream())
                        .flatMap(lifecycle -> lifecycle.attributes("ignore_changes").stream())
                        .flatMapToInt(attribute -> IntStream.range(attribute.start(), attribute.end()))
                        .filter(index -> characters[index] != '\n')
                        .forEach(index -> characters[index] = ' ');
                changed.put(path, new String(characters));
            }
        });
        return edit(FileTree.ofText(changed));
    }

    private Stream<HclStructure.Block> blocks() {
        return texts().entrySet().stream()
                .filter(file -> isConfiguration(file.getKey()))
                .flatMap(file -> HclStructure.parse(file.getValue()).blocks().stream());
    }
}
