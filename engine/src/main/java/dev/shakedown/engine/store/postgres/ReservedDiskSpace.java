package dev.shakedown.engine.store.postgres;

import dev.shakedown.util.DiskSpace;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Random;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A file that only takes up room beside the cluster. If something else fills the disk, deleting it lets Postgres
 * recover, store the results that are waiting, and stop.
 */
record ReservedDiskSpace(DiskSpace disk) {
    private static final Logger LOG = LoggerFactory.getLogger(ReservedDiskSpace.class);

    /** Two segments of the log, and some tables. */
    private static final int MIB = 40;

    void keep() {
        if (file().toFile().length() >= (long) MIB << 20 || disk.isLow()) {
            return;
        }
        // Zeros would take no room on a file system that compresses.
        byte[] noise = new byte[1 << 20];
        new Random(0).nextBytes(noise);
        try (OutputStream out = Files.newOutputStream(file())) {
            for (int written = 0; written < MIB; written++) {
                out.write(noise);
            }
        } catch (IOException e) {
            LOG.debug("no room is kept spare", e);
        }
    }

    /** Returns whether it has made room. */
    boolean releaseIfNeeded() {
        return disk.isLow() && file().toFile().delete();
    }

    private Path file() {
        return disk.folder().resolve("spare");
    }
}
