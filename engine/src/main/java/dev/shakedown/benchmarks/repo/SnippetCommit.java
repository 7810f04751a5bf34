package dev.shakedown.benchmarks.repo;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Json;
import dev.shakedown.util.Texts;
import java.util.List;
import tools.jackson.databind.node.ArrayNode;
import tools.jackson.databind.node.ObjectNode;

/** File changes made of snippets, in FirstMate's format. */
record SnippetCommit(List<File> files) {
    enum Mode {
        CREATE,
        OVERWRITE,
        CHANGE
    }

    /** @param path as the model wrote it */
    record File(String path, Mode mode, List<Snippet> snippets) {}

    record Snippet(String original, String changed) {}

    /** The commit that writes these files over the given ones. */
    static SnippetCommit writing(FileTree written, FileTree given) {
        return new SnippetCommit(written.entries().entrySet().stream()
                .map(file -> new File(
                        "/" + file.getKey(),
                        given.get(file.getKey()).isPresent() ? Mode.OVERWRITE : Mode.CREATE,
                        List.of(new Snippet("", file.getValue().text()))))
                .toList());
    }

    String json() {
        ObjectNode commit = Json.MAPPER.createObjectNode();
        ArrayNode list = commit.putArray("file_to_change");
        for (File file : files) {
            ArrayNode changes = list.addObject()
                    .put("file_path", file.path())
                    .put("mode", Texts.label(file.mode()))
                    .putArray("changes");
            file.snippets()
                    .forEach(snippet -> changes.addObject()
                            .put("original_snippet", snippet.original())
                            .put("changed_snippet", snippet.changed()));
        }
        return commit.toPrettyString();
    }
}
