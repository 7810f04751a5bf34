package dev.shakedown.engine.suite;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.TextFiles;
import dev.shakedown.util.input.YamlReader;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.SortedMap;
import java.util.TreeMap;
import java.util.regex.Pattern;

/**
 * A folder of a snapshot, which knows where it came from so that problems can name their files.
 *
 * @param location its absolute path when the snapshot was taken
 */
public record SnapshotFolder(String location, FileTree files, InputProblems problems) {
    /** Terraform rejects UTF-16, and carries a template's byte-order mark and line ends into its results. */
    private static final Pattern SOURCE_CODE = Pattern.compile(".*\\.(tf|tofu|tfvars|tftpl|hcl)(\\.json)?");

    public static SnapshotFolder rootOf(SuiteSnapshot snapshot, InputProblems problems) {
        String origin = snapshot.origin();
        String entry = "/" + snapshot.entry();
        String root = origin.endsWith(entry) ? origin.substring(0, origin.length() - entry.length()) : origin;
        return new SnapshotFolder(root, snapshot.files(), problems);
    }

    public SnapshotFolder under(String name) {
        return new SnapshotFolder(locate(name), files.under(name), problems);
    }

    public Set<String> paths() {
        return files.entries().keySet();
    }

    /** The files and folders directly within it. */
    public List<String> children() {
        return paths().stream().map(path -> path.split("/", 2)[0]).distinct().toList();
    }

    public boolean has(String path) {
        return paths().contains(path);
    }

    public String locate(String path) {
        return path.isEmpty() ? location : location + "/" + path;
    }

    public void problem(String path, int line, String message) {
        problems.add(locate(path), line, message);
    }

    /** Empty if the file is missing, or if it is not text, which is a problem. */
    public Optional<String> text(String path) {
        return files.get(path).flatMap(file -> TextFiles.decode(locate(path), file.content(), problems));
    }

    public Optional<InputNode> yaml(String path) {
        return text(path).flatMap(text -> YamlReader.parse(locate(path), text, problems));
    }

    /** The files as a trial gets them: Terraform's as plain UTF-8, and all others byte for byte. */
    FileTree forTrial() {
        SortedMap<String, FileTree.Entry> entries = new TreeMap<>(files.entries());
        entries.replaceAll((path, file) -> SOURCE_CODE.matcher(path).matches()
                ? text(path)
                        .map(text -> new FileTree.Entry(text.getBytes(UTF_8), file.mode(), file.modified()))
                        .orElse(file)
                : file);
        return new FileTree(entries);
    }
}
