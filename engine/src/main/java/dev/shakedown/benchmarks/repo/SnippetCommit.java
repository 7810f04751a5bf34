package dev.shakedown.benchmarks.repo;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Json;
import java.util.List;
import tools.jackson.databind.cfg.EnumFeature;

/** File changes made of snippets, in FirstMate's format. */
record SnippetCommit(@JsonProperty("file_to_change") List<File> files) {
    enum Mode {
        CREATE,
        OVERWRITE,
        CHANGE
    }

    /** @param path as the model wrote it */
    record File(
            @JsonProperty("file_path") String path,
            Mode mode,
            @JsonProperty("changes") List<Snippet> snippets) {}

    record Snippet(
            @JsonProperty("original_snippet") String original,
            @JsonProperty("changed_snippet") String changed) {}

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
        return Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .writeValueAsString(this);
    }
}
