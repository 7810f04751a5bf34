package dev.shakedown.benchmarks.repo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.benchmarks.repo.SnippetCommit.Mode;
import dev.shakedown.benchmarks.repo.SnippetCommit.Snippet;
import dev.shakedown.spi.FileTree;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** From a reply to a patch. */
class SnippetCommitTest {
    private static final FileTree BASE =
            FileTree.ofText(Map.of("main.tf", "one\ntwo\none\n", "dos/file", "a\r\nb\r\n"));

    @ParameterizedTest
    @ValueSource(
            strings = {
                "%s",
                "Here {it} is:\n```json\n%s\n```\nDone :-}",
                "```json\n%s\n```\nTo change nothing, send {\"file_to_change\": []}.",
                "````markdown\n~~~json\n%s\n~~~\n````",
                "First {\"file_to_change\": []}, but better: %s",
                "\uFEFF%s"
            })
    void findsTheLastCommitInAReply(String reply) throws UnusableCommit {
        SnippetCommit commit = commit(file("/main.tf", Mode.CHANGE, "one", "{\"é\"}\n"));
        assertThat(CommitReader.read(reply.formatted(commit.json()))).isEqualTo(commit);
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            I would add a subnet.                                                  | no JSON object
            {"file_to_change": [{"mode": "change", "changes": [                    | JSON is not valid
            {"file_to_change": "main.tf"}                                          | must be a list
            {"file_to_change": [{"file_path": "/a", "mode": "remove"}]}            | not "remove"
            {"file_to_change": [{"file_path": "/a", "mode": "rename"}]}            | "new_path" must be a string
            {"file_to_change": [{"file_path": 1, "mode": "create", "changes": []}]}| "file_path" must be a string
            """)
    void saysWhyAReplyHoldsNone(String reply, String reason) {
        assertThatThrownBy(() -> CommitReader.read(reply)).hasMessageContaining(reason);
    }

    /** The text is part of tasks' hashes and of the judge's requests. */
    @Test
    void aCommitIsAlwaysWrittenAsTheSameText() {
        SnippetCommit.File file = new SnippetCommit.File(
                "/a.tf", SnippetCommit.Mode.CHANGE, List.of(new SnippetCommit.Snippet("x", "é\n")));

        assertThat(new SnippetCommit(List.of(file)).json()).isEqualTo("""
                {
                  "file_to_change" : [ {
                    "file_path" : "/a.tf",
                    "mode" : "change",
                    "changes" : [ {
                      "original_snippet" : "x",
                      "changed_snippet" : "é\\n"
                    } ]
                  } ]
                }""");
    }

    @Test
    void replacesFirstOccurrencesInTurn() throws UnusableCommit {
        assertThat(apply(file("/main.tf", Mode.CHANGE, "one", "$1", "$1\ntwo", "three"), "main.tf"))
                .isEqualTo("three\none\n");
    }

    @Test
    void takesANearlyWholeSnippetForTheWholeFile() throws UnusableCommit {
        assertThat(apply(file("/main.tf", Mode.CHANGE, "x".repeat(10), "new"), "main.tf"))
                .isEqualTo("new");
        assertThatThrownBy(() -> apply(file("/main.tf", Mode.CHANGE, "x".repeat(9), "new"), "main.tf"))
                .hasMessageContaining("does not hold the snippet");
    }

    @Test
    void keepsAFilesLineEnds() throws UnusableCommit {
        assertThat(apply(file("/dos/file", Mode.CHANGE, "a\nb", "a\nc\nb"), "dos/file"))
                .isEqualTo("a\r\nc\r\nb\r\n");
    }

    @ParameterizedTest
    @CsvSource({
        "/../out, CREATE, not a usable path",
        "/dos/../../out, CREATE, not a usable path",
        "..\\out, CREATE, not a usable path",
        "/.GIT/config, CREATE, not a usable path",
        "/, CREATE, not a usable path",
        "/main.tf, CREATE, because it exists",
        "/dos, CREATE, because it exists",
        "/main.tf/below, CREATE, is a file",
        "/etc/hostname, OVERWRITE, no such file",
        "/absent, DELETE, no such file",
        "/dos, DELETE, it is a folder",
        "/dos, CHANGE, no such file"
    })
    void refusesPathsAndModesThatDoNotFit(String path, Mode mode, String reason) {
        assertThatThrownBy(() -> CommitApplier.apply(commit(file(path, mode, "", "text")), BASE))
                .hasMessageContaining(reason);
    }

    @Test
    void deletesAndRenames() throws UnusableCommit {
        SnippetCommit commit = CommitReader.read("""
                {"file_to_change": [
                  {"file_path": "/dos/file", "mode": "delete"},
                  {"file_path": "/main.tf", "mode": "rename", "new_path": "/dos",
                   "changes": [{"original_snippet": "two", "changed_snippet": "2"}]}]}""");

        FileTree edited = CommitApplier.apply(commit, BASE);

        assertThat(edited.entries()).containsOnlyKeys("dos");
        assertThat(edited.get("dos").orElseThrow().text()).isEqualTo("one\n2\none\n");
        assertThat(CommitCreationScore.of(commit, BASE)).isOne();
        assertThat(CommitReader.read(commit.json())).isEqualTo(commit);
    }

    @ParameterizedTest
    @CsvSource({"/dos/file, because it exists", "/../out, not a usable path", "/.git/config, not a usable path"})
    void refusesARenameToAPathThatDoesNotFit(String target, String reason) {
        SnippetCommit commit = commit(new SnippetCommit.File("/main.tf", Mode.RENAME, List.of(), target));
        assertThatThrownBy(() -> CommitApplier.apply(commit, BASE)).hasMessageContaining(reason);
    }

    @Test
    void commitCreationCountsSnippetsInTheOriginalFiles() {
        assertThat(creation()).isZero();
        assertThat(creation(file("/main.tf", Mode.CHANGE, "one", "new", "new", "newer", "two", "")))
                .isEqualTo(0.667);
        // A wrong mode is one miss, however many snippets it has.
        assertThat(creation(file("/main.tf", Mode.CREATE, "", "a", "", "b"), file("/new", Mode.CREATE, "", "a")))
                .isEqualTo(0.5);
        assertThat(creation(file("/main.tf", Mode.OVERWRITE, "one", "a"))).isZero();
        assertThat(creation(file("/main.tf", Mode.OVERWRITE, "", "a"))).isOne();
        assertThat(creation(file("main.tf", Mode.CHANGE, "one", "a"))).isZero();
    }

    @Test
    void gitAppliesEveryPatch(@TempDir Path folder) throws Exception {
        Random random = new Random(1);
        Map<String, String> before = new HashMap<>();
        Map<String, String> after = new HashMap<>();
        for (int number = 0; number < 300; number++) {
            String path = List.of("plain", "a b/ \"q\"", "-x/.y").get(number % 3) + number;
            if (number % 4 > 0) {
                before.put(path, text(random));
                Files.createDirectories(folder.resolve(path).getParent());
                Files.writeString(folder.resolve(path), before.get(path));
            }
            after.put(path, number % 4 == 1 ? text(random) + before.get(path) + text(random) : text(random));
            if (number % 4 > 0 && number % 5 == 0) {
                before.merge(path, number % 7 == 0 ? "\0" : "", String::concat);
                Files.writeString(folder.resolve(path), before.get(path));
                after.remove(path);
                if (number % 2 == 0) {
                    after.put(path + " moved", before.get(path));
                }
            }
        }
        Files.writeString(
                folder.resolve("commit.patch"), CommitDiff.between(FileTree.ofText(before), FileTree.ofText(after)));
        TestingGit.run(folder, "apply", "commit.patch");
        after.forEach((path, text) -> assertThat(folder.resolve(path)).content().isEqualTo(text));
        assertThat(before.keySet()).allMatch(path -> Files.exists(folder.resolve(path)) == after.containsKey(path));
    }

    private static String text(Random random) {
        List<String> pieces = List.of("a\n", "b\n", "\n", "-- x\n", "@@ -1,0 +1,0 @@\n", "c\r\n", "\\ d", "\r");
        StringBuilder text = new StringBuilder();
        random.ints(random.nextLong(3) * random.nextInt(12), 0, pieces.size())
                .forEach(piece -> text.append(pieces.get(piece)));
        return text.toString();
    }

    private static double creation(SnippetCommit.File... files) {
        return CommitCreationScore.of(commit(files), BASE);
    }

    private static String apply(SnippetCommit.File file, String path) throws UnusableCommit {
        return CommitApplier.apply(commit(file), BASE).get(path).orElseThrow().text();
    }

    static SnippetCommit commit(SnippetCommit.File... files) {
        return new SnippetCommit(List.of(files));
    }

    /** @param snippets originals and their replacements, in turn */
    static SnippetCommit.File file(String path, Mode mode, String... snippets) {
        return new SnippetCommit.File(
                path,
                mode,
                IntStream.range(0, snippets.length / 2)
                        .mapToObj(pair -> new Snippet(snippets[2 * pair], snippets[2 * pair + 1]))
                        .toList());
    }
}
