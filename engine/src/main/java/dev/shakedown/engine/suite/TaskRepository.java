package dev.shakedown.engine.suite;

import dev.shakedown.spi.FileTree;
import dev.shakedown.util.input.InputNode;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/**
 * A task's {@code repository}: files that it starts with, and that lie outside its own folder.
 *
 * @param place the folder of the snapshot that holds them
 * @param pin null for a folder or a submodule of the suite
 */
record TaskRepository(String place, @Nullable Pin pin) {
    static final String KEY = "repository";

    record Pin(String url, String commit) {}

    static Optional<TaskRepository> read(InputNode node) {
        if (!node.isMapping()) {
            return node.text().map(path -> path.replaceAll("^\\./|/+$", "")).flatMap(path -> folder(path, node));
        }
        node.allow("url", "commit");
        Optional<String> url = node.get("url").required().text();
        Optional<String> commit = node.get("commit").required().text();
        if (commit.filter(id -> !id.matches("[0-9a-f]{40}|[0-9a-f]{64}")).isPresent()) {
            node.get("commit").problem("'commit' must be a commit's full id, since a branch or a tag can move");
            return Optional.empty();
        }
        return url.flatMap(found -> commit.map(id -> new TaskRepository("_commits/" + id, new Pin(found, id))));
    }

    private static Optional<TaskRepository> folder(String path, InputNode node) {
        if (path.contains(":")) {
            node.problem("a git repository is written as {url: ..., commit: ...}");
        } else if (!RepositoryCollector.isRelativeSubpath(path)) {
            node.problem("'" + path + "' is not a path from the suite's folder to a folder within it");
        } else {
            return Optional.of(new TaskRepository(path, null));
        }
        return Optional.empty();
    }

    /** What the node names, or nothing if it is absent. */
    static FileTree files(InputNode node, SnapshotFolder root) {
        return read(node)
                .map(repository -> {
                    FileTree files = root.files().under(repository.place());
                    if (files.isEmpty()) {
                        node.problem("the repository " + root.locate(repository.place()) + " is missing or empty");
                    }
                    return files;
                })
                .orElse(FileTree.EMPTY);
    }
}
