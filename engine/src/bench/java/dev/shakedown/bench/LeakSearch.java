package dev.shakedown.bench;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.stream.Stream;

/** Lists what exists in the benchmark's namespaces, beside the driver itself. */
final class LeakSearch {
    /** The column of each table in /proc/net that holds a socket's inode. */
    private static final Map<String, Integer> INODE_COLUMNS =
            Map.of("tcp", 9, "tcp6", 9, "udp", 9, "udp6", 9, "unix", 6);

    private LeakSearch() {}

    /** Those that stay for five seconds. Postgres is still exiting when it says that it has stopped. */
    static List<String> processes() throws InterruptedException {
        for (int looks = 0; looks < 50 && !running().isEmpty(); looks++) {
            Thread.sleep(100);
        }
        return running();
    }

    private static List<String> running() {
        return ProcessHandle.allProcesses()
                .filter(process -> process.pid() != 1 && !process.equals(ProcessHandle.current()))
                .map(process ->
                        process.pid() + " " + process.info().commandLine().orElse("?"))
                .toList();
    }

    /** Those that a process holds. The kernel's own, such as those in TIME_WAIT, have inode 0. */
    static List<String> sockets() throws IOException {
        Set<String> excused = new HashSet<>(Set.of("socket:[0]"));
        try (Stream<Path> descriptors = Files.list(Path.of("/proc/self/fd"))) {
            for (Path descriptor : descriptors.toList()) {
                try {
                    excused.add(Files.readSymbolicLink(descriptor).toString());
                } catch (NoSuchFileException closed) {
                    // It is no longer ours, nor anyone's.
                }
            }
        }
        List<String> sockets = new ArrayList<>();
        for (Map.Entry<String, Integer> column : INODE_COLUMNS.entrySet()) {
            Path table = Path.of("/proc/net", column.getKey());
            if (Files.exists(table)) {
                Files.readAllLines(table).stream()
                        .skip(1)
                        .filter(line ->
                                !excused.contains("socket:[" + line.strip().split(" +", -1)[column.getValue()] + "]"))
                        .forEach(line -> sockets.add(column.getKey() + " " + line.strip()));
            }
        }
        return sockets;
    }

    /** Relative paths, without the database's own files. */
    static Set<Path> files(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return new TreeSet<>(paths.map(folder::relativize)
                    .filter(path -> !path.startsWith("home/postgres/data"))
                    .toList());
        }
    }
}
