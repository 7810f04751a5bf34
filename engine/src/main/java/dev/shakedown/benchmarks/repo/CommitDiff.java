package dev.shakedown.benchmarks.repo;

import com.github.difflib.DiffUtils;
import com.github.difflib.UnifiedDiffUtils;
import com.github.difflib.patch.ChangeDelta;
import com.github.difflib.patch.Chunk;
import dev.shakedown.spi.FileTree;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Stream;

/** The difference that a commit made, as {@code git apply} takes it. A commit deletes no file. */
final class CommitDiff {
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

    static String between(FileTree before, FileTree after) {
        StringBuilder patch = new StringBuilder();
        for (String path : changed(before, after)) {
            Optional<FileTree.Entry> old = before.get(path);
            List<String> from = lines(old.map(FileTree.Entry::text).orElse(""));
            List<String> to = lines(after.get(path).orElseThrow().text());
            patch.append("diff --git " + name("a/", path) + " " + name("b/", path) + "\n");
            patch.append(old.isEmpty() ? "new file mode 100644\n" : "");
            if (!from.equals(to)) {
                patch.append("--- " + (old.isEmpty() ? "/dev/null" : name("a/", path)) + "\n");
                patch.append("+++ " + name("b/", path) + "\n");
                hunks(from, to).forEach(line -> patch.append(ended(line)));
            }
        }
        return patch.toString();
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
