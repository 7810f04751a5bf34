package dev.shakedown.benchmarks.terraform;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/** The top-level blocks of a folder's files, indexed so that following a reference costs the same however many there are. */
final class ModuleCode {
    private final Map<String, List<HclStructure.Block>> byType = new HashMap<>();
    private final Map<List<Object>, HclStructure.Block> byName = new HashMap<>();
    private final Map<String, HclStructure.Attribute> locals = new HashMap<>();

    ModuleCode(List<HclStructure.Block> blocks) {
        for (HclStructure.Block block : blocks) {
            byType.computeIfAbsent(block.type(), unused -> new ArrayList<>()).add(block);
            byName.putIfAbsent(List.of(block.type(), block.labels()), block);
            if (block.type().equals("locals")) {
                block.attributes().forEach(local -> locals.putIfAbsent(local.name(), local));
            }
        }
    }

    List<HclStructure.Block> blocks(String type) {
        return byType.getOrDefault(type, List.of());
    }

    Optional<HclStructure.Block> block(String type, List<String> labels) {
        return Optional.ofNullable(byName.get(List.of(type, labels)));
    }

    Optional<HclStructure.Attribute> local(String name) {
        return Optional.ofNullable(locals.get(name));
    }
}
