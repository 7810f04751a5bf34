package dev.shakedown.benchmarks.terraform;

import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The blocks of a reply that make up one file. */
final class FileBlocks {
    private record Part(int number, Set<String> declared) {}

    private final Map<Integer, String> texts = new LinkedHashMap<>();
    private final Map<String, Part> byDeclaration = new HashMap<>();
    private int added;

    /** The file is this text alone. */
    static FileBlocks of(String text) {
        FileBlocks parts = new FileBlocks();
        parts.append(text);
        return parts;
    }

    /** Blocks add up. One that declares the same things again is a new version, or a quotation if it is smaller and not explicitly named. */
    void merge(String text, boolean explicitlyNamed) {
        Set<String> declared = declarations(text);
        if (!explicitlyNamed && isQuotation(declared)) {
            return;
        }
        for (String declaration : declared) {
            Part earlier = byDeclaration.get(declaration);
            if (earlier != null) {
                texts.remove(earlier.number());
                earlier.declared().forEach(byDeclaration::remove);
            }
        }
        Part part = new Part(added, declared);
        declared.forEach(declaration -> byDeclaration.put(declaration, part));
        append(text);
    }

    /** Adds a block that nothing later replaces. */
    void append(String text) {
        texts.put(added++, text);
    }

    List<String> texts() {
        return List.copyOf(texts.values());
    }

    String text() {
        return String.join("\n", texts.values());
    }

    private boolean isQuotation(Set<String> declared) {
        if (declared.isEmpty()) {
            return !byDeclaration.isEmpty();
        }
        Part earlier = byDeclaration.get(declared.iterator().next());
        return earlier != null
                && earlier.declared().size() > declared.size()
                && earlier.declared().containsAll(declared);
    }

    static Set<String> declarations(String text) {
        return HclStructure.parse(text).blocks().stream()
                .flatMap(block -> switch (block.type()) {
                    case "locals" -> block.attributes().stream().map(local -> "local." + local.name());
                    case "moved", "import", "removed" ->
                        Stream.of(block.type()
                                + block.attributes().stream()
                                        .map(HclStructure.Attribute::expression)
                                        .toList());
                    default -> Stream.of(block.type() + block.labels());
                })
                .collect(Collectors.toSet());
    }
}
