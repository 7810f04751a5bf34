package dev.shakedown.runtime.workspace;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.Arrays;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;

/**
 * Tells a query from a change. In a view, SQLite sees no other program's locks, so after any query it moves the
 * write-ahead log into the database and removes the log. The formats are those of sqlite.org/fileformat.html.
 */
public final class SqliteFiles {
    static final String LOG = "-wal";
    static final String JOURNAL = "-journal";

    private static final Pattern COMPANION = Pattern.compile("(?s)(.*[^/])(-wal|-shm|-journal)");
    private static final byte[] MAGIC = "SQLite format 3\0".getBytes(ISO_8859_1);
    private static final int LOG_HEADER = 32;
    private static final int FRAME_HEADER = 24;

    private SqliteFiles() {}

    static Path beside(Path database, String ending) {
        return database.resolveSibling(database.getFileName() + ending);
    }

    /** The database that a log or journal belongs to by its name. Any other path stands for itself. */
    public static Path databaseOf(Path path) {
        Matcher companion = COMPANION.matcher(path.toString());
        return companion.matches() ? Path.of(companion.group(1)) : path;
    }

    static boolean isDatabase(Path file) throws IOException {
        return Arrays.equals(start(file, MAGIC.length), MAGIC);
    }

    /** Whether a transaction is part of the way into the database. Until then its journal starts with zeros. */
    static boolean isMidCommit(Path database) throws IOException {
        byte[] first = start(beside(database, JOURNAL), 1);
        return first.length > 0 && first[0] != 0;
    }

    /** Takes each database that was only queried out of the changes, with its log, index and journal. */
    static void leaveOutQueries(FolderChanges changes) throws IOException {
        Set<Path> databases = Stream.concat(changes.written().keySet().stream(), changes.removed().stream())
                .map(SqliteFiles::databaseOf)
                .collect(Collectors.toSet());
        for (Path database : databases) {
            if (wasOnlyQueried(changes, database)) {
                for (String ending : List.of("", LOG, JOURNAL, "-shm")) {
                    changes.written().remove(beside(database, ending));
                    changes.removed().remove(beside(database, ending));
                }
            }
        }
    }

    private static boolean wasOnlyQueried(FolderChanges changes, Path database) throws IOException {
        FileStamp old = changes.before().get(database);
        Path live = changes.data().resolve(database);
        Path original = changes.snapshots().getOrDefault(database, live);
        Path log = beside(original, LOG);
        if (old == null
                || changes.removed().contains(database)
                || !isDatabase(original)
                || isMidCommit(original)
                || Stream.of(LOG, JOURNAL)
                        .map(ending -> changes.written().get(beside(database, ending)))
                        .anyMatch(companion -> companion != null && companion.size() > 0)) {
            return false;
        }
        FileStamp now = changes.written().get(database);
        if (now == null) {
            Path seen = beside(database, LOG);
            boolean logKept =
                    !changes.removed().contains(seen) && !changes.written().containsKey(seen);
            return logKept || !anyCommit(log, (page, content, pages) -> pages > 0);
        }
        boolean originalIsKnown = !original.equals(live) || FileStamp.of(live).equals(Optional.of(old));
        return now.mode() == old.mode()
                && originalIsKnown
                && Files.isRegularFile(log, NOFOLLOW_LINKS)
                && isCheckpoint(changes.layer().resolve(database), original, log);
    }

    /** Whether a file is the original with no more than some first transactions of its log taken in. */
    private static boolean isCheckpoint(Path file, Path original, Path log) throws IOException {
        byte[] header = start(original, 18);
        int stated = header.length < 18
                ? 0
                : Short.toUnsignedInt(ByteBuffer.wrap(header).getShort(16));
        int pageSize = stated == 1 ? 1 << 16 : stated;
        if (pageSize < 512) {
            return false;
        }
        try (FileChannel ours = FileChannel.open(file, READ, NOFOLLOW_LINKS);
                FileChannel theirs = FileChannel.open(original, READ, NOFOLLOW_LINKS)) {
            long size = ours.size();
            Set<Long> differing = new HashSet<>();
            for (long at = 0; at < size; at += pageSize) {
                if (!read(ours, at, pageSize).equals(read(theirs, at, pageSize))) {
                    differing.add(at);
                }
            }
            return (differing.isEmpty() && size == theirs.size())
                    || anyCommit(log, (page, content, pages) -> {
                        long at = (page - 1) * pageSize;
                        if (at >= size || content.equals(read(ours, at, pageSize))) {
                            differing.remove(at);
                        } else {
                            differing.add(at);
                        }
                        return pages > 0 && pages * pageSize == size && differing.isEmpty();
                    });
        }
    }

    private interface FrameTest {
        /** @param pages the database's length if the frame ends a transaction, and otherwise 0 */
        boolean test(long page, ByteBuffer content, long pages) throws IOException;
    }

    /** Goes through a log's frames in order, until one passes the test. */
    private static boolean anyCommit(Path log, FrameTest test) throws IOException {
        ByteBuffer header = ByteBuffer.wrap(start(log, LOG_HEADER));
        int pageSize = header.limit() < LOG_HEADER ? 0 : header.getInt(8);
        if (pageSize < 512 || pageSize > 1 << 16) {
            return false;
        }
        int length = FRAME_HEADER + pageSize;
        try (FileChannel frames = FileChannel.open(log, READ, NOFOLLOW_LINKS)) {
            for (long at = LOG_HEADER; ; at += length) {
                ByteBuffer frame = read(frames, at, length);
                // A frame with other salts is left over from before the log began anew.
                if (frame.limit() < length || frame.getLong(8) != header.getLong(16) || frame.getInt(0) == 0) {
                    return false;
                }
                if (test.test(
                        Integer.toUnsignedLong(frame.getInt(0)),
                        frame.slice(FRAME_HEADER, pageSize),
                        Integer.toUnsignedLong(frame.getInt(4)))) {
                    return true;
                }
            }
        }
    }

    private static ByteBuffer read(FileChannel file, long at, int length) throws IOException {
        ByteBuffer bytes = ByteBuffer.allocate(length);
        file.read(bytes, at);
        return bytes.flip();
    }

    private static byte[] start(Path file, int length) throws IOException {
        if (!Files.isRegularFile(file, NOFOLLOW_LINKS) || !Files.isReadable(file)) {
            return new byte[0];
        }
        try (InputStream bytes = Files.newInputStream(file, NOFOLLOW_LINKS)) {
            return bytes.readNBytes(length);
        } catch (NoSuchFileException e) {
            return new byte[0];
        }
    }
}
