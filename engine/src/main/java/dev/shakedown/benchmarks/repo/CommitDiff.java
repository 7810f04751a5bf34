package dev.shakedown.benchmarks.repo;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import dev.shakedown.spi.FileTree;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/** The difference that a commit made, as {@code git apply} takes it. */
final class CommitDiff {
    private static final String NO_FILE = "/dev/null";
    private static final int CONTEXT = 3;

    private static final int MOST_COMPARED = 2_000;

    private CommitDiff() {}

    /** The files that are new or differ. */
    static List<String> changed(FileTree before, FileTree after) {
        return after.entries().entrySet().stream()
                .filter(file -> before.get(file.getKey())
                        .filter(old ->
                                Arrays.equals(old.content(), file.getValue().content()))
                        .isEmpty())
                .map(Map.Entry::getKey)
                .toList();
    }

    /** The files that are gone, those that were renamed included. */
    static List<String> deleted(FileTree before, FileTree after) {
        return before.entries().keySet().stream()
                .filter(path -> after.get(path).isEmpty())
                .toList();
    }

    static String between(FileTree before, FileTree after) {
        StringBuilder patch = new StringBuilder();
        List<String> changed = new ArrayList<>(changed(before, after));
        for (String path : deleted(before, after)) {
            FileTree.Entry old = before.get(path).orElseThrow();
            Optional<String> renamed = changed.stream()
                    .filter(other -> before.get(other).isEmpty()
                            && Arrays.equals(
                                    old.content(),
                                    after.get(other).orElseThrow().content()))
                    .findFirst();
            renamed.ifPresent(changed::remove);
            patch.append(renamed.map(target -> rename(path, target)).orElseGet(() -> deletion(path, old)));
        }
        for (String path : changed) {
            Optional<FileTree.Entry> old = before.get(path);
            FileTree.Entry file = after.get(path).orElseThrow();
            patch.append(header(path, path));
            patch.append(old.isEmpty() ? "new file mode " + mode(file) + "\n" : "");
            patch.append(body(
                    old.isEmpty() ? NO_FILE : name("a/", path),
                    old.map(FileTree.Entry::text).orElse(""),
                    name("b/", path),
                    file.text()));
        }
        return patch.toString();
    }

    private static String rename(String from, String to) {
        return header(from, to) + "similarity index 100%\nrename from " + name("", from) + "\nrename to " + name("", to)
                + "\n";
    }

    /** Git deletes a file that is not text by the id of its content. */
    private static String deletion(String path, FileTree.Entry old) {
        String start = header(path, path) + "deleted file mode " + mode(old) + "\n";
        if (RepositoryListing.text(old).isPresent()) {
            return start + body(name("a/", path), old.text(), NO_FILE, "");
        }
        String id = blobId(old.content());
        return start + "index " + id + ".." + "0".repeat(id.length()) + "\nBinary files " + name("a/", path) + " and "
                + NO_FILE + " differ\n";
    }

    private static String blobId(byte[] content) {
        try {
            MessageDigest digest = MessageDigest.getInstance("SHA-1");
            digest.update(("blob " + content.length + "\0").getBytes(UTF_8));
            return HexFormat.of().formatHex(digest.digest(content));
        } catch (NoSuchAlgorithmException e) {
            throw new AssertionError("every JVM has SHA-1", e);
        }
    }

    private static String header(String from, String to) {
        return "diff --git " + name("a/", from) + " " + name("b/", to) + "\n";
    }

    private static String mode(FileTree.Entry file) {
        return (file.mode() & 0100) == 0 ? "100644" : "100755";
    }

    private static String body(String oldName, String oldText, String newName, String newText) {
        return oldText.equals(newText)
                ? ""
                : hunks(lines(oldText), lines(newText))
                        .map(CommitDiff::ended)
                        .collect(Collectors.joining("", "--- " + oldName + "\n+++ " + newName + "\n", ""));
    }

    private static Stream<String> hunks(List<String> from, List<String> to) {
        // The library numbers an empty side from 1, and git from 0.
        return UnifiedDiffUtils.generateUnifiedDiff("", "", from, difference(from, to), CONTEXT).stream()
                .skip(2)
                .map(line -> line.startsWith("@@") ? line.replaceAll("([-+])1,0 ", "$10,0 ") + "\n" : line);
    }

    /** The shortest difference costs the square of its size to find, so a long changed stretch is replaced whole. */
    private static com.github.difflib.patch.Patch<String> difference(List<String> from, List<String> to) {
        int start = sharedStart(from, to);
        int end = sharedStart(
                from.subList(start, from.size()).reversed(),
                to.subList(start, to.size()).reversed());
        Chunk<String> removed = new Chunk<>(start, from.subList(start, from.size() - end));
        Chunk<String> added = new Chunk<>(start, to.subList(start, to.size() - end));
        if (removed.size() + added.size() <= MOST_COMPARED) {
            return DiffUtils.diff(from, to);
        }
        var whole = new com.github.difflib.patch.Patch<String>();
        whole.addDelta(new ChangeDelta<>(removed, added));
        return whole;
    }

    private static int sharedStart(List<String> one, List<String> other) {
        int shared = 0;
        while (shared < Math.min(one.size(), other.size()) && one.get(shared).equals(other.get(shared))) {
            shared++;
        }
        return shared;
    }

    private static String ended(String line) {
        return line.endsWith("\n") ? line : line + "\n\\ No newline at end of file\n";
    }

    /** Each with its line feed, so that a last line without one differs. */
    private static List<String> lines(String text) {
        return text.isEmpty() ? List.of() : List.of(text.split("(?<=\n)(?!\\z)", -1));
    }

    private static String name(String side, String path) {
        return path.matches("[\\w./-]+") ? side + path : '"' + side + path.replace("\"", "\\\"") + '"';
    }
}
