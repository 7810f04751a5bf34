package dev.shakedown.engine.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.NoSuchFileException;
import java.nio.file.Path;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Optional;

/** What the server says of itself in {@code postmaster.pid}. After a crash, the file describes a server that is gone. */
record PidFile(long pid, Instant started, int port, String status) {
    static final String NAME = "postmaster.pid";

    /** Empty if there is no file, or one that its server had only begun. */
    static Optional<PidFile> read(Path data) throws IOException {
        try {
            List<String> lines = new String(Files.readAllBytes(data.resolve(NAME)), UTF_8)
                    .lines()
                    .map(String::strip)
                    .toList();
            if (lines.size() < 4) {
                return Optional.empty();
            }
            return Optional.of(new PidFile(
                    Long.parseLong(lines.get(0)),
                    Instant.ofEpochSecond(Long.parseLong(lines.get(2))),
                    Integer.parseInt(lines.get(3)),
                    lines.getLast()));
        } catch (NoSuchFileException | NumberFormatException e) {
            return Optional.empty();
        }
    }

    boolean ready() {
        return status.equals("ready");
    }

    boolean stopping() {
        return status.equals("stopping");
    }

    /**
     * Whether the process is still this server: not a zombie, which has no command line, and not a stranger that was
     * given the same id.
     *
     * @param label what our servers for this folder have on their command line
     */
    boolean isAlive(String label) {
        Optional<ProcessHandle.Info> process = ProcessHandle.of(pid).map(ProcessHandle::info);
        String command = process.flatMap(ProcessHandle.Info::commandLine).orElse("");
        if (command.contains(PostgresProcess.LABEL)) {
            return command.contains(label);
        }
        // The user may have started it by hand.
        return command.contains("postgres")
                && process.flatMap(ProcessHandle.Info::startInstant)
                        .filter(start -> Duration.between(start, started).abs().toSeconds() < 3)
                        .isPresent();
    }
}
