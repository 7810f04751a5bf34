package dev.shakedown.engine.store.postgres;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** Runs {@code pg_dump} and {@code psql} against one database, connected as the engine is. */
record ClientPrograms(HostMachine host, DatabaseAddress address, int serverMajor) {
    private static final int LONGEST_COMPLAINT = 1_000;

    /** Feeds or drains a program. */
    interface Exchange {
        void with(Process process) throws IOException;
    }

    /**
     * The program is killed if the exchange fails or the thread is interrupted.
     *
     * @throws IOException with the program's own complaint, if it has one
     */
    void run(String name, List<String> arguments, Exchange exchange) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>(List.of(find(name).toString(), "--no-password"));
        command.addAll(arguments);
        Path complaints = Files.createTempFile("shakedown-", ".log");
        Process process = PostgresAccount.CURRENT
                .command(host, command)
                .with(connection())
                .builder()
                .redirectError(complaints.toFile())
                .start();
        try {
            // Pipes do not notice an interruption, so another thread works them.
            FutureTask<Boolean> exchanged = new FutureTask<>(() -> {
                exchange.with(process);
                return true;
            });
            Thread.ofPlatform().name(name).daemon().start(exchanged);
            exchanged.get();
            if (process.waitFor() != 0) {
                throw new IOException(complaint(complaints, name + " ended with status " + process.exitValue()));
            }
        } catch (ExecutionException e) {
            throw new IOException(complaint(complaints, PostgresErrors.reason(e)), e);
        } finally {
            process.destroyForcibly();
            Files.deleteIfExists(complaints);
        }
    }

    private static String complaint(Path log, String otherwise) throws IOException {
        String text = new String(Files.readAllBytes(log), UTF_8).strip();
        return text.isEmpty() ? otherwise : Texts.abridge(text, LONGEST_COMPLAINT);
    }

    private Path find(String name) {
        return PostgresPrograms.client(name, serverMajor, host)
                .orElseThrow(() -> new UserError("Found no " + name + " for Postgres " + serverMajor
                        + ". Install the client programs of that version or a later one."));
    }

    /** In the environment, where other users cannot read the password. */
    private Map<String, String> connection() {
        DatabaseTls tls = address.tls();
        String mode = Texts.label(tls.mode()).replace('_', '-');
        // libpq verifies the server whenever the file of roots exists.
        String noRoots = mode.startsWith("verify") ? "system" : "/nonexistent";
        return Map.of(
                "PGHOST", address.host(),
                "PGPORT", Integer.toString(address.port()),
                "PGDATABASE", address.database(),
                "PGUSER", address.user(),
                "PGPASSWORD", address.password(),
                "PGCONNECT_TIMEOUT", Long.toString(address.timeout().toSeconds()),
                "PGAPPNAME", "shakedown",
                "PGSSLMODE", mode,
                "PGSSLROOTCERT", tls.roots() == null ? noRoots : tls.roots().toString(),
                "PGCHANNELBINDING", Texts.label(tls.binding()));
    }
}
