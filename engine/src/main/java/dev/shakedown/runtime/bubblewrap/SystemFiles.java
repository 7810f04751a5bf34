package dev.shakedown.runtime.bubblewrap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Collection;
import java.util.List;

/** The part of the host that every sandbox sees, read-only: programs and libraries, and never all of /usr. */
final class SystemFiles {
    private static final List<String> SHARED = List.of(
            "/usr/bin",
            "/usr/sbin",
            "/usr/lib",
            "/usr/lib64",
            "/usr/libexec",
            "/bin",
            "/sbin",
            "/lib",
            "/lib64",
            "/etc/alternatives");

    /** Data that common shell tools need. */
    private static final List<String> DATA =
            List.of("awk", "file", "git-core", "misc", "perl", "perl5", "terminfo", "zoneinfo");

    private final List<String> arguments = new ArrayList<>();
    private final List<Path> visible = new ArrayList<>();

    SystemFiles() throws IOException {
        for (String name : SHARED) {
            Path path = Path.of(name);
            if (Files.isSymbolicLink(path)) {
                arguments.addAll(
                        List.of("--symlink", Files.readSymbolicLink(path).toString(), name));
            } else if (Files.isDirectory(path)) {
                arguments.addAll(List.of("--ro-bind", name, name));
                visible.add(path);
            }
        }
    }

    /** A link that leads out of the shared folders leads nowhere in a sandbox. */
    static boolean hasProgram(String name) {
        return Arrays.stream(BubblewrapLauncher.PATH.split(":", -1))
                .map(folder -> Path.of(folder, name))
                .anyMatch(file -> {
                    try {
                        return Files.isExecutable(file) && SHARED.stream().anyMatch(file.toRealPath()::startsWith);
                    } catch (IOException e) {
                        return false;
                    }
                });
    }

    /** Whether a shell finds the path in every sandbox. */
    static boolean holds(Path path) {
        return SHARED.stream().anyMatch(path::startsWith)
                || DATA.stream().anyMatch(name -> path.startsWith("/usr/share/" + name));
    }

    static List<SandboxMount> shellData() {
        return DATA.stream()
                .map(name -> Path.of("/usr/share", name))
                .filter(Files::isDirectory)
                .map(folder -> SandboxMount.readOnly(folder, folder.toString()))
                .toList();
    }

    /** @param secrets real paths, which are covered up if they lie among the system's files */
    List<String> arguments(Collection<Path> secrets) {
        List<String> all = new ArrayList<>(arguments);
        all.addAll(covering(secrets, visible));
        return all;
    }

    /** The arguments that cover up those of the secrets that lie within the visible folders. */
    static List<String> covering(Collection<Path> secrets, List<Path> visible) {
        List<String> all = new ArrayList<>();
        for (Path secret : secrets) {
            boolean exposed = visible.stream().anyMatch(folder -> secret.startsWith(folder) && !secret.equals(folder));
            boolean covered = secrets.stream()
                    .anyMatch(other -> secret.startsWith(other)
                            && !secret.equals(other)
                            && visible.stream().noneMatch(folder -> folder.startsWith(other)));
            if (exposed && !covered) {
                String path = secret.toString();
                all.addAll(
                        Files.isDirectory(secret)
                                ? List.of("--tmpfs", path, "--remount-ro", path)
                                : List.of("--ro-bind", "/dev/null", path));
            }
        }
        return all;
    }
}
