package dev.shakedown.benchmarks.repo;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.FileTree;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.Quickly;
import dev.shakedown.testing.Seeded;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;

@QuickTier
class SnippetsTest {
    private static final String[] TEXT = {"a", "a", "ab", "\n", "\"", "\\", "{", "}", "$1", "é", "```"};

    @Test
    void aSnippetReplacesItsFirstOccurrenceAndNothingElse() {
        Seeded.check(random -> {
            String text = Seeded.jumble(random, 60, TEXT) + "\n";
            int start = random.nextInt(text.length());
            String original = text.substring(start, random.nextInt(start, text.length()) + 1);
            String changed = Seeded.jumble(random, 5, TEXT);
            SnippetCommit commit = changing(original, changed);
            String[] prose = {"Here: ", "```json\n", "{x}", "{}", "\n"};

            SnippetCommit read = CommitReader.read(
                    Seeded.jumble(random, 4, prose) + commit.json() + Seeded.jumble(random, 4, prose));

            assertThat(read).isEqualTo(commit);
            assertThat(CommitApplier.apply(read, file(text))
                            .get("a")
                            .orElseThrow()
                            .text())
                    .isEqualTo(text.replaceFirst(Pattern.quote(original), Matcher.quoteReplacement(changed)));
        });
    }

    @Test
    void theSearchAgreesWithTheJdks() {
        Seeded.check(random -> {
            String[] pieces = {"a".repeat(11), "a".repeat(20), "ab", "b"};
            String text = Seeded.jumble(random, 80, pieces);
            String part = Seeded.jumble(random, 6, pieces);
            assertThat(LinearTextSearch.first(part, text)).isEqualTo(text.indexOf(part));
        });
    }

    @Test
    void aCommitHasALargestSize() {
        SnippetCommit.File one = changing("a", "b").files().getFirst();
        SnippetCommit.File busy = new SnippetCommit.File(
                "/a",
                SnippetCommit.Mode.CHANGE,
                Collections.nCopies(1_001, one.snippets().getFirst()));
        assertThat(CommitReader.find(new SnippetCommit(Collections.nCopies(200, one)).json()))
                .isPresent();
        for (List<SnippetCommit.File> files : List.of(Collections.nCopies(201, one), List.of(busy))) {
            assertThatThrownBy(() -> CommitReader.read(new SnippetCommit(files).json()))
                    .hasMessage("a commit may have at most 200 files and 1,000 snippets");
        }
    }

    @Test
    @Quickly
    void aSnippetThatNearlyMatchesEverywhereCostsOnePass() {
        String run = "a".repeat(3_000_000);
        assertThatThrownBy(() -> CommitApplier.apply(changing(run + "b", ""), file(run + run)))
                .hasMessageContaining("does not hold the snippet");
    }

    @Test
    @Quickly
    void unclosedObjectsDoNotEachCostTheWholeReply() {
        String reply = "{\"file_to_change\":".repeat(490) + "[" + " ".repeat(15_000_000);
        assertThatThrownBy(() -> CommitReader.read(reply)).hasMessageContaining("its JSON is not valid");
    }

    @Test
    @Quickly
    void aLongRewriteIsOneHunk() {
        String old = Seeded.numbered(100_000, line -> line + "\n");
        String fresh = old.replace("\n", "x\n");
        assertThat(CommitDiff.between(file("top\n" + old + "end\n"), file("top\n" + fresh + "end\n")))
                .contains("@@ -1,100002 +1,100002 @@\n top\n-0\n", "\n-99999\n+0x\n")
                .endsWith("\n+99999x\n end\n");
        assertThat(CommitDiff.between(FileTree.EMPTY, file(old))).contains("@@ -0,0 +1,100000 @@\n+0\n");
    }

    private static SnippetCommit changing(String original, String changed) {
        return new SnippetCommit(List.of(new SnippetCommit.File(
                "/a", SnippetCommit.Mode.CHANGE, List.of(new SnippetCommit.Snippet(original, changed)))));
    }

    private static FileTree file(String text) {
        return FileTree.ofText(Map.of("a", text));
    }
}
