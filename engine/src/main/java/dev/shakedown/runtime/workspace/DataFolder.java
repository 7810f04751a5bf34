package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.nio.file.StandardOpenOption.READ;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import java.io.IOException;
import java.nio.channels.Channels;
import java.nio.channels.FileChannel;
import java.nio.file.AccessDeniedException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.InvalidPathException;
import java.nio.file.NoSuchFileException;
import java.nio.file.OpenOption;
import java.nio.file.Path;
import java.nio.file.SecureDirectoryStream;
import java.nio.file.attribute.BasicFileAttributeView;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.locks.Lock;
import java.util.concurrent.locks.ReadWriteLock;
import java.util.concurrent.locks.ReentrantLock;
import java.util.concurrent.locks.ReentrantReadWriteLock;

/** A folder of the host that a model sees as /data. Thread-safe. */
public final class DataFolder {
    static final Path INSIDE = Path.of("/data");

    private static final int MOST_LINKS = 40;

    private final Path root;
    private final ReadWriteLock lock = new ReentrantReadWriteLock(true);
    private final Lock turn = new ReentrantLock(true);

    public DataFolder(Path root) {
        this.root = root.toAbsolutePath().normalize();
    }

    /**
     * Opens a regular file for reading. Empty if there is no such file in /data.
     *
     * @param name as a model would write it; a relative one starts from /data
     */
    public Optional<FileChannel> find(String name) throws IOException {
        Optional<Path> file = follow(name).filter(found -> Files.isRegularFile(found, NOFOLLOW_LINKS));
        try {
            return file.isEmpty() ? Optional.empty() : Optional.of(open(root.relativize(file.get()), READ));
        } catch (AccessDeniedException e) {
            throw e;
        } catch (IOException swappedMeanwhile) {
            return Optional.empty();
        }
    }

    /** A file's first bytes, up to a limit, between two commits. Empty if there is no such file in /data. */
    Optional<byte[]> read(String name, int most) throws IOException {
        reading().lock();
        try (FileChannel file = find(name).orElse(null)) {
            return file == null
                    ? Optional.empty()
                    : Optional.of(Channels.newInputStream(file).readNBytes(most));
        } finally {
            reading().unlock();
        }
    }

    /**
     * Opens a regular file by a path that has no link in it. Each step starts from the open folder before it, so a link
     * that is swapped in meanwhile is never followed.
     */
    FileChannel open(Path relative, OpenOption... access) throws IOException {
        try (DirectoryStream<Path> top = Files.newDirectoryStream(root)) {
            Set<OpenOption> options = new HashSet<>(List.of(access));
            options.add(NOFOLLOW_LINKS);
            return open((SecureDirectoryStream<Path>) top, relative, options);
        }
    }

    /** As {@link #open}, also for a file of the engine's user that is marked read-only. It stays so. */
    FileChannel openToEdit(Path relative, OpenOption... access) throws IOException {
        Path file = root.resolve(relative);
        if (Files.isWritable(file) || !Files.isRegularFile(file, NOFOLLOW_LINKS)) {
            return open(relative, access);
        }
        int mode = UntrustedTrees.unlock(file);
        try {
            return open(relative, access);
        } finally {
            UntrustedTrees.setMode(file, mode);
        }
    }

    private static FileChannel open(SecureDirectoryStream<Path> folder, Path rest, Set<OpenOption> options)
            throws IOException {
        Path name = rest.getName(0);
        boolean last = rest.getNameCount() == 1;
        BasicFileAttributes entry = folder.getFileAttributeView(name, BasicFileAttributeView.class, NOFOLLOW_LINKS)
                .readAttributes();
        if (!(last ? entry.isRegularFile() : entry.isDirectory())) {
            throw new NoSuchFileException(name.toString());
        }
        if (last) {
            return (FileChannel) folder.newByteChannel(name, options);
        }
        try (SecureDirectoryStream<Path> next = folder.newDirectoryStream(name, NOFOLLOW_LINKS)) {
            return open(next, rest.subpath(1, rest.getNameCount()), options);
        }
    }

    /** Whether a name leaves /data on its way, through {@code ..} or a link. */
    boolean leadsOut(String name) {
        return follow(name).isEmpty();
    }

    Path root() {
        return root;
    }

    /** Held while a view is made or a file is copied, so that it sees each commit whole or not at all. */
    public Lock reading() {
        return lock.readLock();
    }

    Lock writing() {
        return lock.writeLock();
    }

    /** The right to commit. A task that keeps meeting conflicts holds it while it works. */
    public Lock turn() {
        return turn;
    }

    /** A path within the folder, as a model knows it. */
    static String show(Path relative) {
        return INSIDE.resolve(relative).toString();
    }

    /** Follows links as the sandbox would. The system never does it, since it would take them for the host's. */
    private Optional<Path> follow(String name) {
        try {
            Deque<Path> ahead = new ArrayDeque<>();
            INSIDE.resolve(name).forEach(ahead::add);
            Path inside = Path.of("/");
            int links = 0;
            while (!ahead.isEmpty()) {
                Path next = inside.resolve(ahead.pop()).normalize();
                if (next.getNameCount() > 0 && !next.startsWith(INSIDE)) {
                    return Optional.empty();
                }
                if (next.getNameCount() < 2 || !Files.isSymbolicLink(onHost(next))) {
                    inside = next;
                } else if (++links > MOST_LINKS) {
                    return Optional.empty();
                } else {
                    Path target = Files.readSymbolicLink(onHost(next));
                    for (int at = target.getNameCount() - 1; at >= 0; at--) {
                        ahead.push(target.getName(at));
                    }
                    inside = target.isAbsolute() ? Path.of("/") : inside;
                }
            }
            return inside.startsWith(INSIDE) ? Optional.of(onHost(inside)) : Optional.empty();
        } catch (IOException | InvalidPathException e) {
            return Optional.empty();
        }
    }

    private Path onHost(Path inside) {
        return root.resolve(INSIDE.relativize(inside));
    }
}
