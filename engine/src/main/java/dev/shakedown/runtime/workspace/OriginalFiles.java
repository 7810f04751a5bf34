package dev.shakedown.runtime.workspace;

import static java.nio.file.StandardOpenOption.CREATE_NEW;
import static java.nio.file.StandardOpenOption.READ;
import static java.nio.file.StandardOpenOption.WRITE;

import java.io.IOException;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;

/**
 * Copies of files as a view first showed them. An overlay shows the live folder, so only a snapshot can tell a task's own
 * change from what others wrote meanwhile.
 */
final class OriginalFiles {
    private static final int MOST_TRIES = 100;
    private static final Duration PAUSE = Duration.ofMillis(3);

    private final DataFolder data;
    private final Path folder;
    private final Map<Path, Path> taken = new HashMap<>();

    OriginalFiles(DataFolder data, Path folder) {
        this.data = data;
        this.folder = folder;
    }

    /** Each copy by the file's path in the data folder. */
    Map<Path, Path> taken() {
        return taken;
    }

    /**
     * Copies a file, and a database together with its log and journal as they were at one moment.
     *
     * @return the paths that were copied; none if there was no such moment
     */
    List<Path> take(Path path) throws IOException, InterruptedException {
        Path live = data.root().resolve(path);
        Files.createDirectories(folder.resolve(path).resolveSibling(".").normalize());
        if (!SqliteFiles.isDatabase(live)) {
            return note(copy(path) ? List.of(path) : List.of());
        }
        boolean inUse = !OpenFiles.writers(List.of(live)).isEmpty();
        for (int tries = 0; tries < MOST_TRIES; tries++) {
            Optional<FileStamp> stamp = FileStamp.of(live);
            if (!(inUse && SqliteFiles.isMidCommit(live))) {
                List<Path> copied = copyDatabase(path, inUse);
                if (FileStamp.of(live).equals(stamp)) {
                    return note(copied);
                }
            }
            Thread.sleep(PAUSE);
        }
        return List.of();
    }

    private List<Path> copyDatabase(Path database, boolean inUse) throws IOException {
        List<Path> copied = new ArrayList<>();
        for (String ending : List.of("", SqliteFiles.LOG, SqliteFiles.JOURNAL)) {
            Path path = SqliteFiles.beside(database, ending);
            if (inUse && ending.equals(SqliteFiles.JOURNAL)) {
                // An empty one hides the journals of the other program's transactions, which SQLite would roll back.
                Files.write(folder.resolve(path), new byte[0]);
                copied.add(path);
            } else if (copy(path)) {
                copied.add(path);
            }
        }
        return copied;
    }

    private boolean copy(Path path) throws IOException {
        Path copy = folder.resolve(path);
        Files.deleteIfExists(copy);
        Optional<FileStamp> stamp = FileStamp.of(data.root().resolve(path));
        if (stamp.isEmpty()) {
            return false;
        }
        try (FileChannel source = data.open(path, READ);
                FileChannel target = FileChannel.open(copy, CREATE_NEW, WRITE)) {
            FileBytes.copy(source, 0, target);
        } catch (NoSuchFileException | AccessDeniedException e) {
            return false;
        }
        Files.setLastModifiedTime(copy, stamp.get().modified());
        return true;
    }

    private List<Path> note(List<Path> paths) {
        paths.forEach(path -> taken.put(path, folder.resolve(path)));
        return paths;
    }
}
