package dev.shakedown.engine.store.postgres;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.input.TextFiles;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStream;
import java.io.OutputStreamWriter;
import java.io.Writer;
import java.nio.channels.FileChannel;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.StandardOpenOption;
import java.util.List;
import java.util.zip.GZIPOutputStream;

/** Copies the whole database to a file and back. Each method does all of its job or none, and else throws a {@link UserError}. */
public final class DatabaseBackups {
    private static final int BUFFER = 1 << 16;

    /** The schema itself stays, since its owner may lack the right to make it again. With no CASCADE, so do users' views. */
    private static final String CLEAR = """
            BEGIN;
            SET client_min_messages = error;
            DO $$ BEGIN
                EXECUTE (SELECT 'DROP TABLE ' || string_agg(format('%%I.%%I', schemaname, tablename), ', ')
                    FROM pg_tables WHERE schemaname = '%s');
            END $$;
            """.formatted(DatabaseSchema.NAME);

    private static final String CONFIRM =
            """
            DO $$ DECLARE found integer := (SELECT max(version::integer) FROM %1$s.%2$s WHERE success); BEGIN
                IF found IS NULL THEN RAISE 'the file holds tables, but none of their rows'; END IF;
                IF found > %3$d THEN RAISE 'a newer Shakedown made this backup; upgrade first'; END IF;
                PERFORM FROM %1$s.sweep LIMIT 1;
            END $$;
            COMMIT;
            """.formatted(DatabaseSchema.NAME, DatabaseSchema.HISTORY, DatabaseSchema.newest());

    private final ClientPrograms programs;

    DatabaseBackups(HostMachine host, DatabaseAddress address, int serverMajor) {
        programs = new ClientPrograms(host, address, serverMajor);
    }

    /** Writes one moment's state, readable by the user alone. It replaces an earlier backup, and no other file. */
    public void write(Path file) throws InterruptedException {
        try {
            Path target = Files.exists(file) ? file.toRealPath() : file;
            if (Files.exists(target)
                    && !(Files.isRegularFile(target)
                            && (Files.size(target) == 0 || new DumpFile(target).resemblesOne()))) {
                throw new IOException("it exists, and is not a backup; choose another name");
            }
            Path partial = Files.createTempFile(
                    Files.createDirectories(requireNonNull(target.getParent()).toAbsolutePath()), ".", ".partial");
            try {
                dump(partial);
                Files.move(partial, target, StandardCopyOption.ATOMIC_MOVE);
            } finally {
                Files.deleteIfExists(partial);
            }
        } catch (IOException e) {
            throw new UserError("cannot back up to " + file + ": " + TextFiles.explain(e), e);
        }
    }

    /** Reads the whole file, and needs no database. */
    public static void verify(Path file) {
        try {
            if (Files.exists(file) && !Files.isRegularFile(file)) {
                throw new IOException("it is not a regular file");
            }
            new DumpFile(file).verify();
        } catch (IOException e) {
            throw refusal(file, e);
        }
    }

    /** Replaces every table in one transaction. The next command migrates the backup of an earlier release. */
    public void restore(Path file) throws InterruptedException {
        List<String> arguments = List.of("--no-psqlrc", "--quiet", "--output=/dev/null", "--set=ON_ERROR_STOP=1");
        try {
            programs.run("psql", arguments, psql -> {
                // Should the text break off, psql never meets the COMMIT.
                try (Writer out = new BufferedWriter(new OutputStreamWriter(psql.getOutputStream(), ISO_8859_1))) {
                    out.write(CLEAR);
                    new DumpFile(file).copyTo(out);
                    out.write(CONFIRM);
                }
            });
        } catch (IOException e) {
            throw refusal(file, e);
        }
    }

    private void dump(Path file) throws IOException, InterruptedException {
        List<String> arguments =
                List.of("--schema=" + DatabaseSchema.NAME, "--no-owner", "--no-privileges", "--encoding=UTF8");
        try (OutputStream out = new GZIPOutputStream(Files.newOutputStream(file), BUFFER)) {
            programs.run("pg_dump", arguments, dump -> dump.getInputStream().transferTo(out));
        }
        try (FileChannel written = FileChannel.open(file, StandardOpenOption.WRITE)) {
            written.force(true);
        }
        new DumpFile(file).verify();
    }

    private static UserError refusal(Path file, IOException e) {
        return new UserError("cannot restore " + file + ": " + TextFiles.explain(e) + "\nNothing was changed.", e);
    }
}
