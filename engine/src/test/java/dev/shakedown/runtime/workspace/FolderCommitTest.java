package dev.shakedown.runtime.workspace;

import static java.nio.file.StandardOpenOption.READ;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import dev.shakedown.testing.QuickTier;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

@QuickTier
class FolderCommitTest {
    @Test
    void aFailureMidwayLeavesTheFolderAsItWas(@TempDir Path folder) throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        Path layer = Files.createDirectories(folder.resolve("layer/b")).getParent();
        Files.writeString(data.resolve("a"), "old");
        for (String name : List.of("a", "b/new", "c")) {
            Files.writeString(layer.resolve(name), "new");
        }
        FolderChanges changes = new FolderChanges(
                data,
                layer,
                FileStamp.ofTree(data, false),
                FileStamp.ofTree(layer, false),
                new TreeSet<>(),
                Map.of(),
                Set.of());
        Files.delete(layer.resolve("c"));

        assertThatThrownBy(() -> FolderCommit.apply(new DataFolder(data), changes, folder.resolve("history")))
                .isInstanceOf(NoSuchFileException.class);

        assertThat(FileStamp.ofTree(data, false)).isEqualTo(changes.before());
    }

    @Test
    void aFolderThatBecameALinkIsNotWrittenThrough(@TempDir Path folder) throws IOException {
        Path data = Files.createDirectories(folder.resolve("data/out")).getParent();
        Path layer = Files.createDirectories(folder.resolve("layer/out")).getParent();
        Path elsewhere = Files.createDirectory(folder.resolve("elsewhere"));
        Files.writeString(layer.resolve("out/new"), "new");
        var written = FileStamp.ofTree(layer, false);
        written.remove(Path.of("out"));
        FolderChanges changes = new FolderChanges(
                data, layer, FileStamp.ofTree(data, false), written, new TreeSet<>(), Map.of(), Set.of());
        Files.delete(data.resolve("out"));
        Files.createSymbolicLink(data.resolve("out"), elsewhere);

        assertThatThrownBy(() -> FolderCommit.apply(new DataFolder(data), changes, folder.resolve("history")))
                .isInstanceOf(CommitConflict.class);

        assertThat(elsewhere).isEmptyDirectory();
    }

    /** The state is laid out as a kill leaves it: one file half written, one placed, one draft and half a line. */
    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aCommitThatWasCutShortIsUndoneButNotWhatOthersWroteSince(boolean writtenSince, @TempDir Path folder)
            throws Exception {
        Path data = Files.createDirectory(folder.resolve("data"));
        Path history = Files.createDirectories(folder.resolve("history/id")).getParent();
        Path edited = Files.writeString(data.resolve("edited"), "old old old\n");
        Path log = Files.writeString(data.resolve("log"), "one\n");
        Path placed =
                Files.writeString(Files.createDirectory(data.resolve("new")).resolve("100% a"), "new");
        Files.copy(edited, history.resolve("id/edited"));
        CommitJournal journal = new CommitJournal(
                "id",
                List.of(
                        entry(CommitPlan.Action.MAKE_FOLDER, data, placed.getParent()),
                        entry(CommitPlan.Action.PLACE, data, placed),
                        CommitJournal.Entry.of(
                                CommitPlan.Action.PLACE,
                                Path.of("late"),
                                FileStamp.of(placed).orElseThrow()),
                        entry(CommitPlan.Action.REWRITE, data, edited),
                        entry(CommitPlan.Action.APPEND, data, log)));
        CommitJournal.begin(history);
        Files.writeString(CommitJournal.staged(history, 3), "new new\n");
        Files.writeString(CommitJournal.staged(history, 4), "two\n");
        journal.write(history);
        CommitJournal.noteStarted(CommitJournal.staged(history, 3));
        CommitJournal.noteStarted(CommitJournal.staged(history, 4));
        Files.writeString(journal.draft(2, data.resolve("late")), "ne");
        Files.writeString(edited, writtenSince ? "theirs, later\n" : "new old old\n");
        Files.writeString(log, writtenSince ? "one\ntheirs\n" : "one\ntw");

        assertThat(FolderCommit.recover(new DataFolder(data), history)).isTrue();

        assertThat(UntrustedTrees.list(data)).containsExactlyInAnyOrder(edited, log);
        assertThat(edited).hasContent(writtenSince ? "theirs, later" : "old old old");
        assertThat(log).hasContent(writtenSince ? "one\ntheirs" : "one");
        assertThat(Files.exists(history.resolve("id/edited"))).isEqualTo(writtenSince);
        assertThat(FolderCommit.recover(new DataFolder(data), history)).isFalse();
    }

    @Test
    void theOldestReplacedFoldersGoFirstAndAreNamed(@TempDir Path history) throws IOException {
        List<Path> folders = new ArrayList<>();
        for (String name :
                List.of("0Z-0123abcd", "1Z-0123456789abcdef", "2Z-0123456789abcdef", "3Z-0123456789abcdef")) {
            folders.add(Files.createDirectory(history.resolve("20260101T000000.00" + name)));
            Files.write(folders.getLast().resolve("file"), new byte[100_000]);
        }
        assertThat(new ReplacedFolders(history, 250_000).makeRoom(folders.get(3)))
                .containsExactly(folders.get(1));
        assertThat(new ReplacedFolders(history, 1).makeRoom(folders.get(3))).containsExactly(folders.get(2));
        assertThat(UntrustedTrees.list(history)).containsExactlyInAnyOrder(folders.get(0), folders.get(3));
    }

    /** A link that is swapped in after a name was resolved is what {@code open} meets here. */
    @Test
    void aResolvedPathIsNeverOpenedThroughALink(@TempDir Path folder) throws IOException {
        Path data = Files.createDirectory(folder.resolve("data"));
        Path secret = Files.writeString(folder.resolve("secret"), "secret");
        Files.createSymbolicLink(data.resolve("folder"), folder);
        Files.createSymbolicLink(data.resolve("file"), secret);
        for (String path : List.of("folder/secret", "file")) {
            assertThatThrownBy(() -> new DataFolder(data).open(Path.of(path), READ))
                    .isInstanceOf(NoSuchFileException.class);
        }
    }

    private static CommitJournal.Entry entry(CommitPlan.Action action, Path data, Path file) throws IOException {
        return CommitJournal.Entry.of(
                action, data.relativize(file), FileStamp.of(file).orElseThrow());
    }
}
