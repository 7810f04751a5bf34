package dev.shakedown.benchmarks.repo;

import com.fasterxml.jackson.annotation.JsonInclude;
import com.fasterxml.jackson.annotation.JsonProperty;
import dev.shakedown.spi.FileTree;
import dev.shakedown.util.Json;
import java.util.List;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.cfg.EnumFeature;

/** File changes made of snippets, in FirstMate's format, to which deleting and renaming are added. */
record SnippetCommit(@JsonProperty("file_to_change") List<File> files) {
    enum Mode {
        CREATE,
        OVERWRITE,
        CHANGE,
        DELETE,
        RENAME
    }

    /**
     * @param path as the model wrote it
     * @param newPath null unless the file is renamed
     */
    record File(
            @JsonProperty("file_path") String path,
            Mode mode,
            @JsonProperty("changes") List<Snippet> snippets,

            @JsonProperty("new_path") @JsonInclude(JsonInclude.Include.NON_NULL) @Nullable
            String newPath) {
        File(String path, Mode mode, List<Snippet> snippets) {
            this(path, mode, snippets, null);
        }
    }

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

    SnippetCommit deleting(List<String> paths) {
        return new SnippetCommit(Stream.concat(
                        files.stream(), paths.stream().map(path -> new File("/" + path, Mode.DELETE, List.of())))
                .toList());
    }

    String json() {
        return Json.MAPPER
                .writerWithDefaultPrettyPrinter()
                .with(EnumFeature.WRITE_ENUMS_TO_LOWERCASE)
                .writeValueAsString(this);
    }
}
