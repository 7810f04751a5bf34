package dev.shakedown.engine.store.postgres;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/** One installation of Postgres's server programs. */
record PostgresPrograms(Path folder, int major) {
    static final String INSTALL =
            "Run scripts/setup to install it, or set " + DatabaseUrl.VARIABLE + " to a server of your own.";

    private static final String VARIABLE = "SHAKEDOWN_POSTGRES_BIN";
    private static final Pattern VERSION = Pattern.compile("\\(PostgreSQL\\) (\\d+)");

    /** Folders that hold installations off PATH, each with the pattern of their names. */
    private static final Map<String, String> INSTALL_ROOTS = Map.of(
            "/usr/lib/postgresql", "*",
            "/usr", "pgsql-*",
            "/usr/lib", "postgresql[0-9]*",
            "/usr/lib64/pgsql", "postgresql-*",
            "/opt/homebrew/opt", "postgresql*",
            "/usr/local/opt", "postgresql*",
            "/home/linuxbrew/.linuxbrew/opt", "postgresql*");

    /** The newest installation, for a new cluster. */
    static PostgresPrograms newest(HostMachine host) {
        Optional<PostgresPrograms> newest = installed(host).max(Comparator.comparingInt(PostgresPrograms::major));
        return newest.filter(programs -> programs.major >= DatabaseSchema.OLDEST_POSTGRES)
                .orElseThrow(() -> new UserError("Found no Postgres " + DatabaseSchema.OLDEST_POSTGRES + " or later"
                        + host.variable(VARIABLE)
                                .map(named -> " in " + VARIABLE + ", " + named)
                                .orElse("")
                        + newest.map(old -> "; " + old.folder + " has version " + old.major)
                                .orElse("")
                        + ".\n" + INSTALL));
    }

    /** The installation that can read a data folder: only the major version that made it can. */
    static PostgresPrograms of(Path data, HostMachine host) throws IOException {
        String major = Files.readString(data.resolve("PG_VERSION")).strip();
        return installed(host)
                .filter(programs -> major.equals(Integer.toString(programs.major)))
                .findFirst()
                .orElseThrow(() -> new UserError("""
                        The database in %1$s was made by Postgres %2$s, which is no longer installed.
                        Install that version again, for example with:
                          micromamba create -p ~/postgres-%2$s -c conda-forge postgresql=%2$s
                          export %3$s=~/postgres-%2$s/bin
                        To upgrade after that, back it up and restore it as docs/operating.md shows. To start with an empty \
                        database instead, move that folder away.""".formatted(data, major, VARIABLE)));
    }

    /** The oldest copy of a client program that can talk to a server of this version. */
    static Optional<Path> client(String name, int serverMajor, HostMachine host) {
        return folders(name, host)
                .filter(folder -> Files.isExecutable(folder.resolve(name)))
                .flatMap(folder -> read(folder, name, host).stream())
                .filter(programs -> programs.major >= serverMajor)
                .min(Comparator.comparingInt(PostgresPrograms::major))
                .map(programs -> programs.folder.resolve(name));
    }

    String program(String name) {
        return folder.resolve(name).toString();
    }

    /** Lazy, since each folder costs a process. */
    private static Stream<PostgresPrograms> installed(HostMachine host) {
        return folders("pg_ctl", host)
                .filter(folder -> Stream.of("postgres", "initdb", "pg_ctl")
                        .allMatch(name -> Files.isExecutable(folder.resolve(name))))
                .flatMap(folder -> read(folder, "pg_ctl", host).stream());
    }

    /** Where a program of Postgres may be. */
    private static Stream<Path> folders(String program, HostMachine host) {
        return host.variable(VARIABLE)
                .map(named -> Stream.of(host.workingFolder().resolve(named)))
                .orElseGet(() -> Stream.of(
                                host.program(program).map(Path::getParent).stream(),
                                Stream.of(
                                        host.tools().resolve("bin"),
                                        Path.of("/usr/bin"),
                                        Path.of("/usr/local/pgsql/bin")),
                                INSTALL_ROOTS.entrySet().stream()
                                        .flatMap(root -> installationsIn(root.getKey(), root.getValue())))
                        .flatMap(Function.identity()))
                .distinct();
    }

    private static Stream<Path> installationsIn(String root, String pattern) {
        List<Path> folders = new ArrayList<>();
        try (DirectoryStream<Path> found = Files.newDirectoryStream(Path.of(root), pattern)) {
            found.forEach(installation -> folders.add(installation.resolve("bin")));
            return folders.stream();
        } catch (IOException e) {
            return Stream.empty();
        }
    }

    private static Optional<PostgresPrograms> read(Path folder, String program, HostMachine host) {
        try {
            List<String> line = List.of(folder.resolve(program).toString(), "--version");
            Matcher version = VERSION.matcher(
                    PostgresAccount.CURRENT.command(host, line).ask("").text());
            return version.find()
                    ? Optional.of(new PostgresPrograms(folder, Integer.parseInt(version.group(1))))
                    : Optional.empty();
        } catch (IOException e) {
            return Optional.empty();
        }
    }
}
