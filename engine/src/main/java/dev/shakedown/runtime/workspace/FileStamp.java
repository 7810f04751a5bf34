package dev.shakedown.runtime.workspace;

import static java.nio.file.LinkOption.NOFOLLOW_LINKS;
import static java.util.Objects.requireNonNull;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.nio.file.attribute.FileTime;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.SortedMap;
import java.util.TreeMap;

/** What the file system says of an entry at one moment. Any change to the entry changes its stamp. */
public record FileStamp(Kind kind, int mode, long size, FileTime modified, FileTime changed, long inode, long device) {
    enum Kind {
        FILE,
        FOLDER,
        LINK,
        /** A device, pipe or socket. In an overlay, a device stands for what was removed. */
        OTHER
    }

    /** Empty if nothing is there. It never follows a link. */
    public static Optional<FileStamp> of(Path path) throws IOException {
        Map<String, Object> read;
        try {
            read = Files.readAttributes(path, "unix:mode,size,lastModifiedTime,ctime,ino,dev", NOFOLLOW_LINKS);
        } catch (NoSuchFileException e) {
            return Optional.empty();
        }
        int mode = (Integer) requireNonNull(read.get("mode"));
        Kind kind = switch (mode & 0170000) {
            case 0100000 -> Kind.FILE;
            case 0040000 -> Kind.FOLDER;
            case 0120000 -> Kind.LINK;
            default -> Kind.OTHER;
        };
        return Optional.of(new FileStamp(
                kind,
                mode & 0777,
                (Long) requireNonNull(read.get("size")),
                (FileTime) requireNonNull(read.get("lastModifiedTime")),
                (FileTime) requireNonNull(read.get("ctime")),
                (Long) requireNonNull(read.get("ino")),
                (Long) requireNonNull(read.get("dev"))));
    }

    /**
     * Everything below a folder by its relative path, parents first.
     *
     * @param unlock whether to open up folders that are closed to the engine; otherwise their contents are left out
     */
    public static SortedMap<Path, FileStamp> ofTree(Path root, boolean unlock) throws IOException {
        SortedMap<Path, FileStamp> found = new TreeMap<>();
        Deque<Path> folders = new ArrayDeque<>(List.of(root));
        while (!folders.isEmpty()) {
            Path folder = folders.pop();
            if (unlock) {
                UntrustedTrees.unlock(folder);
            } else if (!Files.isReadable(folder) || !Files.isExecutable(folder)) {
                continue;
            }
            for (Path entry : entries(folder)) {
                of(entry).ifPresent(stamp -> {
                    found.put(root.relativize(entry), stamp);
                    if (stamp.kind() == Kind.FOLDER) {
                        folders.push(entry);
                    }
                });
            }
        }
        return found;
    }

    /** Another program may remove a folder at any time. */
    private static List<Path> entries(Path folder) throws IOException {
        try {
            return UntrustedTrees.list(folder);
        } catch (NoSuchFileException e) {
            return List.of();
        }
    }
}
