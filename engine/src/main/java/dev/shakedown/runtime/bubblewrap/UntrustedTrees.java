package dev.shakedown.runtime.bubblewrap;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.AccessDeniedException;
import java.nio.file.FileVisitResult;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.SimpleFileVisitor;
import java.nio.file.attribute.BasicFileAttributes;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Walks folders that a model may have filled with links, locked folders and paths too long to name. */
public final class UntrustedTrees {
    private static final int BLOCK = 4096;

    /** In characters, each of up to three bytes, with room for one more name below the system's 4,096 bytes. */
    private static final int LONGEST_PATH = 1200;

    /** @param locked whether some folder could not be entered */
    record Size(long bytes, boolean locked) {}

    private UntrustedTrees() {}

    /** Removes a file or a whole folder, if it is there. Nothing may be writing to it. */
    public static void delete(Path root) throws IOException {
        if (!Files.isDirectory(root, NOFOLLOW_LINKS)) {
            Files.deleteIfExists(root);
            return;
        }
        Deque<Path> pending = new ArrayDeque<>(List.of(root));
        while (!pending.isEmpty()) {
            Path folder = pending.peek();
            unlock(folder);
            int before = pending.size();
            for (Path entry : list(folder)) {
                if (!Files.isDirectory(entry, NOFOLLOW_LINKS)) {
                    Files.deleteIfExists(entry);
                } else if (entry.toString().length() > LONGEST_PATH) {
                    unlock(entry);
                    pending.push(
                            Files.move(entry, root.resolve(UUID.randomUUID().toString())));
                } else {
                    pending.push(entry);
                }
            }
            if (pending.size() == before) {
                Files.delete(pending.pop());
            }
        }
    }

    /** Safe while a command runs. It stops counting above {@code cap}, and a path that is too long is above it. */
    static Size measure(Path root, long cap) throws IOException {
        class Counter extends SimpleFileVisitor<Path> {
            private long bytes;
            private boolean locked;

            @Override
            public FileVisitResult preVisitDirectory(Path folder, BasicFileAttributes attributes) {
                return visitFile(folder, attributes);
            }

            @Override
            public FileVisitResult visitFile(Path file, BasicFileAttributes attributes) {
                bytes += file.toString().length() > LONGEST_PATH ? cap + 1 : Math.max(BLOCK, attributes.size());
                return bytes > cap ? FileVisitResult.TERMINATE : FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult visitFileFailed(Path file, IOException failure) {
                locked |= failure instanceof AccessDeniedException;
                return FileVisitResult.CONTINUE;
            }

            @Override
            public FileVisitResult postVisitDirectory(Path folder, @Nullable IOException failure) {
                return FileVisitResult.CONTINUE;
            }
        }
        Counter counter = new Counter();
        Files.walkFileTree(root, counter);
        return new Size(counter.bytes, counter.locked);
    }

    public static List<Path> list(Path folder) throws IOException {
        try (Stream<Path> entries = Files.list(folder)) {
            return entries.toList();
        }
    }

    /** Gives the owner full access to what is known not to be a link, and returns the mode that it had. */
    public static int unlock(Path path) throws IOException {
        int mode = (Integer) Files.getAttribute(path, "unix:mode", NOFOLLOW_LINKS) & 07777;
        int needed = Files.isDirectory(path, NOFOLLOW_LINKS) ? 0700 : 0600;
        if ((mode & needed) != needed) {
            setMode(path, mode | needed);
        }
        return mode;
    }

    public static void setMode(Path path, int mode) throws IOException {
        Files.setAttribute(path, "unix:mode", mode);
    }
}
