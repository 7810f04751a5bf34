package dev.shakedown.engine.store.postgres;

import com.sun.security.auth.module.UnixSystem;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.DiskSpace;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.channels.FileChannel;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystemException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.SecureRandom;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Stream;

/** The private cluster on disk. Whoever changes it holds the {@link ClusterLock}'s turn. */
final class ClusterFolder {
    static final String USER = "shakedown";
    static final String SETTINGS = "shakedown.conf";

    private static final String UNFINISHED = "unfinished-";

    private final HostMachine host;
    private final Path path;

    ClusterFolder(HostMachine host) {
        this.host = host;
        this.path = host.home().resolve("postgres");
    }

    HostMachine host() {
        return host;
    }

    Path path() {
        return path;
    }

    Path data() {
        return path.resolve("data");
    }

    Path log() {
        return path.resolve("server.log");
    }

    Path passwordFile() {
        return path.resolve("password");
    }

    ReservedDiskSpace spareRoom() {
        return new ReservedDiskSpace(new DiskSpace(path));
    }

    /** Makes the folder, closed to other users, and returns its real path. */
    Path prepare() throws IOException {
        checkOwner();
        Files.createDirectories(path);
        Files.setPosixFilePermissions(path, PosixFilePermissions.fromString("rwx------"));
        return path.toRealPath();
    }

    /** Says which programs would run the cluster, and changes nothing. */
    String examine() throws InterruptedException {
        try {
            checkOwner();
            PostgresPrograms programs = programs();
            PostgresAccount.choose(host);
            return "Postgres " + programs.major() + " in " + programs.folder();
        } catch (IOException e) {
            throw unusable(e);
        }
    }

    PostgresPrograms programs() throws IOException {
        return Files.exists(data()) ? PostgresPrograms.of(data(), host) : PostgresPrograms.newest(host);
    }

    /** Makes what is missing, and readies the data folder for a start. */
    void complete(PostgresPrograms programs, PostgresAccount account) throws IOException, InterruptedException {
        if (!Files.exists(data())) {
            create(programs, account);
        }
        Files.writeString(data().resolve(SETTINGS), JarResources.text(ClusterFolder.class, SETTINGS) + "\n");
        // Postgres refuses a folder that a copy has opened up.
        Files.setPosixFilePermissions(data(), PosixFilePermissions.fromString("rwx------"));
        account.adopt(data());
        if (!Files.exists(passwordFile())) {
            resetPassword(programs, account);
        }
    }

    String password() throws IOException {
        return Files.readString(passwordFile()).strip();
    }

    UserError unusable(IOException failure) {
        return new UserError(
                "Cannot keep the database in " + path + ": " + PostgresErrors.reason(failure)
                        + ".\nSet SHAKEDOWN_HOME to a folder that you can write to, on a local disk with free space.",
                failure);
    }

    static List<Path> deepestFirst(Path folder) throws IOException {
        try (Stream<Path> paths = Files.walk(folder)) {
            return paths.toList().reversed();
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** Another user's configuration could run commands as us, and our files would lock that user out. */
    private void checkOwner() throws IOException {
        if (Files.exists(path) && (int) Files.getAttribute(path, "unix:uid") != new UnixSystem().getUid()) {
            throw new UserError("The database in " + path + " belongs to "
                    + Files.getOwner(path).getName()
                    + ".\nRun Shakedown as that user, or set SHAKEDOWN_HOME to a folder of your own.");
        }
    }

    /** The data folder gets its name last, so one that exists is whole. */
    private void create(PostgresPrograms programs, PostgresAccount account) throws IOException, InterruptedException {
        removeUnfinished();
        Path unfinished = Files.createTempDirectory(path, UNFINISHED);
        account.adopt(unfinished);
        keep(newPassword());
        run(
                account,
                List.of(
                        programs.program("initdb"),
                        "--pgdata=" + unfinished,
                        "--username=" + USER,
                        "--pwfile=" + passwordFile(),
                        "--auth=scram-sha-256",
                        "--encoding=UTF8",
                        "--locale=C"),
                "");
        Files.writeString(
                unfinished.resolve("postgresql.conf"),
                "\ninclude '" + SETTINGS + "'\n",
                StandardOpenOption.APPEND,
                StandardOpenOption.SYNC);
        rename(unfinished, data());
    }

    private void resetPassword(PostgresPrograms programs, PostgresAccount account)
            throws IOException, InterruptedException {
        String password = newPassword();
        run(
                account,
                List.of(programs.program("postgres"), "--single", "-D", data().toString(), "postgres"),
                "ALTER ROLE " + USER + " PASSWORD '" + password + "'\n");
        keep(password);
    }

    private static String newPassword() {
        byte[] random = new byte[24];
        new SecureRandom().nextBytes(random);
        return HexFormat.of().formatHex(random);
    }

    private void keep(String password) throws IOException {
        // A temporary file is 0600 from the start.
        Path unfinished = Files.createTempFile(path, UNFINISHED, "");
        Files.writeString(unfinished, password + "\n", StandardOpenOption.WRITE, StandardOpenOption.SYNC);
        rename(unfinished, passwordFile());
    }

    private void rename(Path from, Path to) throws IOException {
        Files.move(from, to, StandardCopyOption.ATOMIC_MOVE);
        try (FileChannel folder = FileChannel.open(path)) {
            folder.force(true);
        }
    }

    private void removeUnfinished() throws IOException {
        try (DirectoryStream<Path> leftovers = Files.newDirectoryStream(path, UNFINISHED + "*")) {
            for (Path leftover : leftovers) {
                try {
                    for (Path file : deepestFirst(leftover)) {
                        Files.delete(file);
                    }
                } catch (FileSystemException e) {
                    // The initdb of a killed command may still be writing there. It is in nobody's way.
                }
            }
        }
    }

    private void run(PostgresAccount account, List<String> command, String input) throws IOException {
        HostCommand.Result result = account.command(host, command).ask(input);
        if (result.exitCode() != 0) {
            throw new UserError("Cannot set up the database in " + path + "; " + command.getFirst() + " said:\n"
                    + Texts.abridge(result.text().strip(), 2000).indent(2) + "Fix that, or set " + DatabaseUrl.VARIABLE
                    + ".");
        }
    }
}
