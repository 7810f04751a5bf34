package dev.shakedown.ui.cli;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatIOException;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import com.sun.security.auth.module.UnixSystem;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;

/** A tmpfs in a mount namespace of its own, which goes away with this. It skips the test where it cannot be mounted. */
final class SmallDisk implements AutoCloseable {
    private static final String MOUNT =
            "mount -t tmpfs -o size=400m,nr_inodes=20000 small \"$0\" && echo mounted && read -r _";

    private final boolean root = new UnixSystem().getUid() == 0;
    private final Path mountPoint;
    private final Process holder;

    SmallDisk(Path mountPoint) throws IOException {
        this.mountPoint = Files.createDirectory(mountPoint);
        assumeTrue(Files.exists(Path.of("/proc/self/ns/mnt")), "this system has no mount namespaces");
        List<String> command = new ArrayList<>(List.of("unshare", "--mount"));
        if (!root) {
            command.addAll(List.of("--user", "--map-current-user", "--keep-caps"));
        }
        command.addAll(List.of("sh", "-c", MOUNT, mountPoint.toString()));
        holder = new ProcessBuilder(command).redirectErrorStream(true).start();
        String said = holder.inputReader(UTF_8).readLine();
        assumeTrue("mounted".equals(said), "a tmpfs cannot be mounted here: " + said);
    }

    /** A command that runs its further arguments where the disk is mounted. */
    List<String> entering(Path workingFolder) {
        List<String> command = new ArrayList<>(List.of("nsenter", "--target=" + holder.pid(), "--mount"));
        if (!root) {
            command.addAll(List.of("--user", "--preserve-credentials"));
        }
        command.addAll(List.of("env", "--chdir=" + workingFolder));
        return command;
    }

    /** The disk, as this process reaches it. */
    Path path() {
        return Path.of("/proc/" + holder.pid() + "/root" + mountPoint);
    }

    /** Takes every byte that is free. */
    void fill() throws IOException {
        byte[] block = new byte[1 << 20];
        try (OutputStream filler = Files.newOutputStream(path().resolve("filler"))) {
            for (int written = 0; written <= 400; written++) {
                filler.write(block);
            }
        } catch (IOException full) {
            assertThat(path().toFile().getUsableSpace()).as(full.toString()).isLessThan(block.length);
            return;
        }
        throw new AssertionError("the disk took more than its size");
    }

    /** Takes every inode that is free, and no byte. */
    void fillWithEmptyFiles() throws IOException {
        Path filler = Files.createDirectory(path().resolve("filler"));
        assertThatIOException().isThrownBy(() -> {
            for (int file = 0; file <= 20_000; file++) {
                Files.createFile(filler.resolve("empty" + file));
            }
        });
    }

    void free() throws IOException {
        Files.delete(path().resolve("filler"));
    }

    @Override
    public void close() throws IOException {
        holder.getOutputStream().close();
        holder.onExit().join();
    }
}
