package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;

import java.io.IOException;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.HashMap;
import java.util.Map;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/**
 * Tells by their access times which files of a layer were written blind: no command had read them before or while it wrote
 * them. Only such a write cannot depend on what the file held.
 */
final class ReadWatch {
    private static final String ACCESSED = "lastAccessTime";
    private static final FileTime NEVER = FileTime.fromMillis(0);

    private final Path layer;

    /** Each file that is blind so far, as the last command left it. */
    private final Map<Path, FileStamp> blind = new HashMap<>();

    ReadWatch(Path layer) {
        this.layer = layer;
    }

    /** Starts on a file that no command has seen. Where the file system notes no reads, the file is never blind. */
    void watch(Path path) throws IOException {
        Path file = layer.resolve(path);
        Files.setAttribute(file, ACCESSED, NEVER);
        FileBytes.endsWithLine(file);
        if (wasRead(file)) {
            Files.setAttribute(file, ACCESSED, NEVER);
            blind.put(path, FileStamp.of(file).orElseThrow());
        }
    }

    /** Must come between any two commands. A read after a file's last write, as to check it, does not count. */
    void update() throws IOException {
        for (Map.Entry<Path, FileStamp> entry : Map.copyOf(blind).entrySet()) {
            Path file = layer.resolve(entry.getKey());
            FileStamp last = entry.getValue();
            FileStamp now = stampIfReachable(file);
            if (now == null || now.inode() != last.inode() || (now.size() != last.size() && wasRead(file))) {
                blind.remove(entry.getKey());
            } else {
                blind.put(entry.getKey(), now);
            }
        }
    }

    Set<Path> blind() {
        return Set.copyOf(blind.keySet());
    }

    private static @Nullable FileStamp stampIfReachable(Path file) throws IOException {
        try {
            return FileStamp.of(file).orElse(null);
        } catch (FileSystemException folderClosedOrReplaced) {
            return null;
        }
    }

    private static boolean wasRead(Path file) throws IOException {
        return !NEVER.equals(Files.getAttribute(file, ACCESSED, NOFOLLOW_LINKS));
    }
}
