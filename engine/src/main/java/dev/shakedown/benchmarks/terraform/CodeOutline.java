package dev.shakedown.benchmarks.terraform;

import dev.shakedown.benchmarks.terraform.HclStructure.Block;
import dev.shakedown.spi.FileTree;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** Code in forms that a check can compare or hold to a list, however it is laid out. */
final class CodeOutline {
    private static final Set<String> PROSE = Set.of("description", "error_message");

    private CodeOutline() {}

    /** The top-level blocks of every folder. */
    static List<Map<String, Object>> blocks(FileTree files) {
        return files.entries().keySet().stream()
                .filter(path -> path.endsWith(".tf"))
                .map(path -> path.substring(0, Math.max(0, path.lastIndexOf('/'))))
                .distinct()
                .flatMap(folder -> ModuleBlocks.of(files, folder).stream()
                        .map(block -> Map.<String, Object>of(
                                "folder", folder, "type", block.type(), "name", name(block), "source", source(block))))
                .toList();
    }

    /** Each value within a resource's arguments as {@code PATH=VALUE}. A path has no indexes. */
    static List<String> settings(JsonNode written) {
        List<String> settings = new ArrayList<>();
        written.forEachEntry((key, value) -> addSettings(key, value, settings));
        return settings;
    }

    private static void addSettings(String path, JsonNode value, List<String> settings) {
        if (value.isArray()) {
            for (JsonNode item : value) {
                // A block turns its feature on, even with nothing in it.
                if (item.isObject() && item.isEmpty()) {
                    settings.add(path + "={}");
                }
                addSettings(path, item, settings);
            }
        } else if (value.isObject()) {
            value.forEachEntry((key, member) -> addSettings(path + "." + key, member, settings));
        } else if (!value.asString("").isEmpty()) {
            settings.add(path + "=" + value.asString(""));
        }
    }

    private static String name(Block block) {
        return String.join(".", block.labels());
    }

    private static String source(Block block) {
        return Stream.concat(
                        block.attributes().stream()
                                .filter(attribute -> block.type().equals("locals") || !PROSE.contains(attribute.name()))
                                .map(attribute -> attribute.name() + "=" + TracingCode.tokens(attribute.expression())),
                        block.blocks().stream()
                                .map(inner -> (inner.type() + " " + name(inner)).strip() + "{" + source(inner) + "}"))
                .sorted()
                .collect(Collectors.joining(" "));
    }
}
