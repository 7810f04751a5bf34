package dev.shakedown.runtime.incus;

import dev.shakedown.util.HostMachine;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;

/** Finds the local daemon's socket in the places where the incus and lxc programs look. */
final class IncusSockets {
    private static final String NAME = "unix.socket";
    private static final List<String> FOLDERS =
            List.of("run/incus", "var/lib/incus", "var/snap/lxd/common/lxd", "var/lib/lxd");

    private IncusSockets() {}

    /**
     * Best first. A variable names the only candidate, so that a daemon which was asked for never gives way to another.
     *
     * @param root the top of the file system
     */
    static List<Path> candidates(HostMachine host, Path root) {
        return named(host, "INCUS")
                .or(() -> named(host, "LXD"))
                .map(List::of)
                .orElseGet(() -> FOLDERS.stream()
                        .map(folder -> root.resolve(folder).resolve(NAME))
                        .toList());
    }

    /** A socket in a folder that this user may not enter counts, so that the user hears what is wrong. */
    static Optional<Path> find(List<Path> candidates) {
        return candidates.stream()
                .filter(Files::isWritable)
                .findFirst()
                .or(() -> candidates.stream()
                        .filter(socket -> !Files.notExists(socket))
                        .findFirst());
    }

    private static Optional<Path> named(HostMachine host, String prefix) {
        return host.variable(prefix + "_SOCKET")
                .map(host.workingFolder()::resolve)
                .or(() -> host.variable(prefix + "_DIR")
                        .map(folder -> host.workingFolder().resolve(folder).resolve(NAME)))
                .map(Path::normalize);
    }
}
