package dev.shakedown.engine.store.postgres;

import java.io.IOException;
import java.io.RandomAccessFile;
import java.nio.channels.FileLock;
import java.nio.file.Files;
import java.nio.file.Path;
import org.jspecify.annotations.Nullable;

/**
 * How processes share the cluster. Every user holds a shared lock on one byte of a file, and whoever starts or stops
 * the server holds an exclusive lock on another. The kernel releases both when a process dies.
 *
 * <p>Closing any descriptor of the file drops all of a process's locks on it, and so does interrupting a channel. So a
 * JVM opens it once, polls instead of blocking, and uses it from one thread at a time.
 */
final class ClusterLock implements AutoCloseable {
    private static final long TURN = 0;
    private static final long PRESENCE = 1;

    private final RandomAccessFile file;
    private @Nullable FileLock presence;

    ClusterLock(Path folder) throws IOException {
        this.file = new RandomAccessFile(folder.resolve("lock").toFile(), "rw");
    }

    /** Waits until no other process is starting or stopping the server. */
    FileLock turn() throws IOException, InterruptedException {
        while (true) {
            FileLock turn = file.getChannel().tryLock(TURN, 1, false);
            if (turn != null) {
                return turn;
            }
            Thread.sleep(PostgresProcess.POLL);
        }
    }

    /** Counts this process among the users, and tells whether it is the only one. Call it during a turn. */
    boolean enter() throws IOException {
        boolean alone = leave();
        presence = file.getChannel().tryLock(PRESENCE, 1, true);
        return alone;
    }

    /** Tells whether no user is left. Call it during a turn. */
    boolean leave() throws IOException {
        if (presence != null) {
            presence.release();
            presence = null;
        }
        try (FileLock alone = file.getChannel().tryLock(PRESENCE, 1, false)) {
            return alone != null;
        }
    }

    /**
     * Records where this process runs, if it is alone, and otherwise compares that with the record. A process in
     * another container cannot see the server, so it would take it for dead and start a second one on the same files.
     */
    boolean sharesMachine(boolean alone) throws IOException {
        Path namespace = Path.of("/proc/self/ns/pid");
        Path boot = Path.of("/proc/sys/kernel/random/boot_id");
        String machine = (Files.isSymbolicLink(namespace)
                        ? Files.readSymbolicLink(namespace).toString()
                        : "")
                + (Files.isReadable(boot) ? Files.readString(boot) : "");
        file.seek(0);
        if (alone) {
            file.writeUTF(machine);
        }
        return alone || file.readUTF().equals(machine);
    }

    @Override
    public void close() throws IOException {
        file.close();
    }
}
