package dev.shakedown.engine.suite;

import static dev.shakedown.engine.suite.TestingSuites.load;
import static dev.shakedown.engine.suite.TestingSuites.write;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuickTier
class SnapshotReaderTest {
    @TempDir
    Path folder;

    private Path suite;

    @BeforeEach
    void writeSuite() throws IOException {
        suite = write(folder.resolve("my suite"), """
                --- suite.yaml
                prompt: Go.
                checks: [{contains: gone}]
                --- base/task.yaml
                {variables: {app: name}, solution: gone}
                --- group/middle/task.yaml
                {needs: base, solution: gone}
                --- group/top/task.yaml
                {needs: middle, prompt: 'Move {{app}}.', variables: {own: word}}
                --- group/top/files/run.sh
                --- group/top/files/.terraform/plugin
                --- other/task.yaml
                --- .git/HEAD
                """);
    }

    @Test
    void oneTaskBringsItsDefaultsAndWhatItNeeds() throws IOException {
        SuiteSnapshot snapshot = SnapshotReader.take(suite.resolve("group/top/task.yaml"));
        assertThat(snapshot.files().entries())
                .containsOnlyKeys(
                        "suite.yaml",
                        "base/task.yaml",
                        "group/middle/task.yaml",
                        "group/top/task.yaml",
                        "group/top/files/run.sh");
        Task inSuite = load(suite).tasks().get(2);
        Files.move(suite, folder.resolve("gone"));
        assertThat(load(snapshot).tasks()).singleElement().satisfies(task -> {
            assertThat(task.suite()).isEqualTo("my suite");
            assertThat(task.id()).isEqualTo("group/top");
            assertThat(task.needs().needs().id()).isEqualTo("base");
            assertThat(task.problemHash()).isEqualTo(inSuite.problemHash());
        });
    }

    @Test
    void aFolderOfTasksSelectsThem() {
        assertThat(load(suite.resolve("group")).tasks())
                .extracting(Task::id)
                .containsExactly("group/middle", "group/top");
    }

    @Test
    void modesAndTimesAreKept() throws IOException {
        Path script = suite.resolve("group/top/files/run.sh");
        Instant modified = Instant.parse("2020-02-03T04:05:06Z");
        Files.setPosixFilePermissions(script, PosixFilePermissions.fromString("rwxr-x---"));
        Files.setLastModifiedTime(script, FileTime.from(modified));
        FileTree.Entry entry =
                SnapshotReader.take(suite).files().get("group/top/files/run.sh").orElseThrow();
        assertThat(entry.mode()).isEqualTo(0750);
        assertThat(entry.modified()).isEqualTo(modified);
    }

    @Test
    void linksAreFollowedOnlyWithinTheSuite() throws IOException {
        Files.createSymbolicLink(suite.resolve("other/files"), Path.of("../group/top/files"));
        assertThat(SnapshotReader.take(suite).files().entries()).containsKey("other/files/run.sh");

        Path link = suite.resolve("other/link");
        Map.of(
                        Files.writeString(folder.resolve("outside"), ""),
                        "outside the suite",
                        Path.of("nowhere"),
                        "missing",
                        suite,
                        "holds it")
                .forEach((target, message) -> assertThatThrownBy(() -> {
                            Files.deleteIfExists(link);
                            Files.createSymbolicLink(link, target);
                            SnapshotReader.take(suite);
                        })
                        .isInstanceOf(UserError.class)
                        .hasMessageContaining(message));
    }

    @Test
    void whatCannotBeASuiteIsRefused() throws IOException {
        assertThatThrownBy(() -> SnapshotReader.take(folder.resolve("absent")))
                .hasMessageEndingWith("no such file or folder");
        assertThatThrownBy(() -> SnapshotReader.take(suite.resolve(".git/HEAD")))
                .hasMessageContaining("is not a suite's");
        try (RandomAccessFile sparse =
                new RandomAccessFile(suite.resolve("disk.img").toFile(), "rw")) {
            sparse.setLength(1L << 32);
        }
        assertThatThrownBy(() -> SnapshotReader.take(suite)).hasMessageContaining("128 MiB", "disk.img");
    }
}
