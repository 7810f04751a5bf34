package dev.shakedown.agents;

import dev.shakedown.runtime.bubblewrap.UntrustedTrees;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.PosixFilePermission;
import java.nio.file.attribute.PosixFilePermissions;
import java.time.Duration;
import java.util.stream.Stream;

/** Makes a folder that every user can read, and that appears whole or not at all. A guest's user is not the engine's. */
final class ReadableFolder {
    private static final String DRAFT = "draft-";

    /** No process is still at work on a draft that is this old, so it was killed. */
    private static final Duration ABANDONED = Duration.ofHours(2);

    interface Filling {
        void fill(Path draft) throws IOException, InterruptedException;
    }

    private ReadableFolder() {}

    /** If another process makes it meanwhile, that one's stays. */
    static void make(Path folder, Filling filling) throws IOException, InterruptedException {
        Path parent = Files.createDirectories(folder.resolveSibling(""));
        removeOldDrafts(parent);
        Path draft = Files.createTempDirectory(parent, DRAFT);
        try {
            filling.fill(draft);
            try (Stream<Path> tree = Files.walk(draft)) {
                for (Path entry :
                        tree.filter(path -> !Files.isSymbolicLink(path)).toList()) {
                    boolean runnable = Files.getPosixFilePermissions(entry).contains(PosixFilePermission.OWNER_EXECUTE);
                    Files.setPosixFilePermissions(
                            entry, PosixFilePermissions.fromString(runnable ? "rwxr-xr-x" : "rw-r--r--"));
                }
            }
            Files.move(draft, folder, StandardCopyOption.ATOMIC_MOVE);
        } catch (IOException e) {
            if (!Files.isDirectory(folder)) {
                throw e;
            }
        } finally {
            UntrustedTrees.delete(draft);
        }
    }

    private static void removeOldDrafts(Path parent) throws IOException {
        for (Path entry : UntrustedTrees.list(parent)) {
            if (String.valueOf(entry.getFileName()).startsWith(DRAFT)
                    && entry.toFile().lastModified() < System.currentTimeMillis() - ABANDONED.toMillis()) {
                UntrustedTrees.delete(entry);
            }
        }
    }
}
