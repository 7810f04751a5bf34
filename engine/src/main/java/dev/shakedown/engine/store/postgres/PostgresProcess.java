package dev.shakedown.engine.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Hashes;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.BasicFileAttributes;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.function.IntSupplier;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Starts and stops the cluster's server. The caller holds the {@link ClusterLock}'s turn. */
final class PostgresProcess {
    static final Duration POLL = Duration.ofMillis(4);
    static final String LABEL = "cluster_name=shakedown-";

    private static final Duration START_TIMEOUT = Duration.ofMinutes(10);
    private static final Duration RETRYING = Duration.ofSeconds(30);
    private static final Duration STOPPING = Duration.ofSeconds(15);
    private static final long LONGEST_LOG = 1 << 20;

    /** Someone took the port first, or a killed server's last processes have not left yet. */
    private static final Pattern PASSING = Pattern.compile(
            "Address already in use|shared memory block.* is still in use|lock file .* (already exists|is empty)");

    private final ClusterFolder folder;
    private final IntSupplier ports;
    private @Nullable Control control;

    private record Control(PostgresPrograms programs, PostgresAccount account) {}

    PostgresProcess(ClusterFolder folder, IntSupplier ports) {
        this.folder = folder;
        this.ports = ports;
    }

    static int freePort() {
        try (ServerSocket socket = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            return socket.getLocalPort();
        } catch (IOException e) {
            throw new UserError("Cannot listen on the loopback interface: " + PostgresErrors.reason(e) + ".", e);
        }
    }

    /** Starts the server unless it runs, and returns its port once it takes connections. */
    int ensureRunning() throws IOException, InterruptedException {
        Instant begun = Instant.now();
        while (true) {
            Optional<PidFile> server = running();
            if (server.isEmpty()) {
                Optional<String> failure = start();
                if (failure.isPresent() && !(PASSING.matcher(failure.get()).find() && within(RETRYING, begun))) {
                    throw new UserError("Postgres did not start in " + folder.path() + ":\n"
                            + Texts.abridge(failure.get(), 2000).indent(2)
                            + "Fix that, or move the folder away to start with an empty database.");
                }
            } else if (server.get().stopping() || !Files.exists(folder.passwordFile())) {
                stop();
            } else if (server.get().ready()) {
                return server.get().port();
            } else {
                pause(begun);
            }
        }
    }

    /** Ends every session, and waits for the last checkpoint. */
    void stop() throws IOException, InterruptedException {
        // A fast shutdown can hang for good if it meets a crash recovery. An immediate one loses no commit either.
        if (!stop("fast") && !stop("immediate")) {
            throw new UserError("Postgres does not stop; see " + folder.log() + ".");
        }
    }

    private boolean stop(String mode) throws IOException, InterruptedException {
        if (running().isPresent()) {
            control("stop", "--mode=" + mode, "--no-wait").waitFor();
        }
        Instant begun = Instant.now();
        while (running().isPresent()) {
            if (!within(STOPPING, begun)) {
                return false;
            }
            Thread.sleep(POLL);
        }
        return true;
    }

    private Optional<PidFile> running() throws IOException {
        Optional<PidFile> file = PidFile.read(folder.data());
        return file.isPresent() && file.get().isAlive(label()) ? file : Optional.empty();
    }

    /** Returns what the server said if it did not start. */
    private Optional<String> start() throws IOException, InterruptedException {
        // Postgres would believe a stale file whose process id is in use again. It still refuses to start while any
        // process of an earlier server is attached to the shared memory.
        Files.deleteIfExists(folder.data().resolve(PidFile.NAME));
        folder.spareRoom().releaseIfNeeded();
        control = new Control(folder.programs(), PostgresAccount.choose(folder.host()));
        folder.complete(control.programs(), control.account());
        long logged = trimLog();
        // pg_ctl gives the server a session of its own, and exits if the server does. It looks for success only ten
        // times a second, so we watch for that ourselves.
        Process starter = control(
                "start",
                "--silent",
                "--timeout=" + START_TIMEOUT.toSeconds(),
                "--options=-p " + ports.getAsInt() + " -c " + label());
        try {
            while (running().filter(PidFile::ready).isEmpty()) {
                if (starter.waitFor(POLL.toMillis(), TimeUnit.MILLISECONDS)) {
                    return running().isPresent() ? Optional.empty() : Optional.of(logSince(logged));
                }
            }
            return Optional.empty();
        } finally {
            // While it waits, pg_ctl would pass a Ctrl-C on to the server.
            starter.destroyForcibly();
        }
    }

    private Process control(String... arguments) throws IOException, InterruptedException {
        if (control == null) {
            control = new Control(folder.programs(), PostgresAccount.choose(folder.host()));
        }
        List<String> command = new ArrayList<>(List.of(control.programs().program("pg_ctl")));
        command.addAll(List.of(arguments));
        // As an argument, the path would pass through a shell.
        Map<String, String> data = Map.of("PGDATA", folder.data().toString());
        return control.account().command(folder.host(), command).with(data).start(folder.log());
    }

    /** Follows the folder's inode, so that a copy is another cluster and a moved folder is the same one. */
    private String label() throws IOException {
        Object key =
                Files.readAttributes(folder.data(), BasicFileAttributes.class).fileKey();
        return LABEL + Hashes.hex(String.valueOf(key)).substring(0, 12);
    }

    /** Returns the length of the log. */
    private long trimLog() throws IOException {
        if (folder.log().toFile().length() > LONGEST_LOG) {
            Files.move(folder.log(), folder.path().resolve("server.log.old"), StandardCopyOption.REPLACE_EXISTING);
        }
        return folder.log().toFile().length();
    }

    private String logSince(long offset) throws IOException {
        try (InputStream log = Files.newInputStream(folder.log())) {
            log.skipNBytes(offset);
            return new String(log.readAllBytes(), UTF_8).strip();
        }
    }

    private void pause(Instant begun) throws InterruptedException {
        if (!within(START_TIMEOUT, begun)) {
            throw new UserError("Postgres has been starting for " + START_TIMEOUT.toMinutes() + " minutes; see "
                    + folder.log() + ".");
        }
        Thread.sleep(POLL);
    }

    private static boolean within(Duration limit, Instant begun) {
        return Instant.now().isBefore(begun.plus(limit));
    }
}
