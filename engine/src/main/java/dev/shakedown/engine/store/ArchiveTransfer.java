package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.util.Secrets;
import io.vertx.sqlclient.DatabaseException;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.Tuple;
import java.io.IOException;
import java.io.OutputStream;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.EnumSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Moves sweeps between the database and archives. An archive is loaded whole or not at all. */
public final class ArchiveTransfer {
    private static final int ROWS_A_BATCH = 1_000;
    private static final int BYTES_A_BATCH = 4 << 20;

    /** Postgres's classes of error for bad values, broken constraints, and values too long for an index. */
    private static final Pattern BAD_DATA = Pattern.compile("(22|23|54)...");

    private final Database database;
    private final Secrets secrets;

    ArchiveTransfer(Database database, Secrets secrets) {
        this.database = database;
        this.secrets = secrets;
    }

    /** @param added false if the database had a sweep of that id, which stays as it is */
    public record Imported(StoredSweep sweep, boolean added) {}

    /** An archive's sweep, which only its holder can find, and which is gone once it is closed. */
    public final class Opened implements AutoCloseable {
        private final SweepAttempt reader;
        private final StoredSweep sweep;

        private Opened(SweepAttempt reader, StoredSweep sweep) {
            this.reader = reader;
            this.sweep = sweep;
        }

        public StoredSweep sweep() {
            return sweep;
        }

        @Override
        public void close() throws InterruptedException {
            try (reader) {
                new SweepTable(database).delete(sweep.number());
            }
        }
    }

    /**
     * @param hidden what must not be in the file
     * @return how many values held one of those
     */
    public long write(StoredSweep sweep, Secrets hidden, OutputStream out) throws IOException, InterruptedException {
        ArchiveMask mask = new ArchiveMask(hidden);
        try {
            return SqlRunner.transaction(database, sql -> {
                try {
                    new ArchiveWriter(sql, sweep, mask, out).write();
                    return mask.masked();
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            });
        } catch (UncheckedIOException e) {
            throw e.getCause();
        }
    }

    /** @param name what messages call the file */
    public Imported load(Path file, String name) throws InterruptedException {
        return load(file, name, null);
    }

    public Opened open(Path file, String name) throws InterruptedException {
        removeAbandoned();
        SweepAttempt reader = SweepAttempt.withoutSweep(database, secrets);
        try {
            return new Opened(reader, load(file, name, reader.number()).sweep());
        } catch (InterruptedException | RuntimeException e) {
            reader.close();
            throw e;
        }
    }

    /** Removes the copies that killed commands had open. */
    void removeAbandoned() throws InterruptedException {
        RetryingSql queries = new RetryingSql(database);
        for (Row copy : queries.rows("SELECT number, reader FROM sweep WHERE reader IS NOT NULL")) {
            if (queries.rows(AttemptOwner.ATTEMPTS + "WHERE number = $1", copy.getInteger("reader")).stream()
                    .noneMatch(AttemptOwner::isLive)) {
                new SweepTable(database).delete(copy.getInteger("number"));
            }
        }
    }

    private Imported load(Path file, String name, @Nullable Integer reader) throws InterruptedException {
        try (ArchiveReader archive = ArchiveReader.open(file, name)) {
            try {
                return SqlRunner.transaction(database, sql -> load(sql, archive, reader));
            } catch (DatabaseException e) {
                if (BAD_DATA.matcher(String.valueOf(e.getSqlState())).matches()) {
                    throw archive.damaged("a row is there twice, belongs to nothing, or cannot be stored (SQLSTATE "
                            + e.getSqlState() + ")");
                }
                throw e;
            }
        }
    }

    private static Imported load(SqlRunner sql, ArchiveReader archive, @Nullable Integer reader)
            throws InterruptedException {
        Map<String, @Nullable Object> head = new LinkedHashMap<>();
        archive.read(ArchiveSection.SWEEP, (row, bytes) -> head.putAll(row));
        if (reader == null) {
            sql.run(
                    "SELECT pg_advisory_xact_lock(hashtextextended('shakedown import ' || $1::text, 0))",
                    head.get("id"));
            List<Row> known = sql.rows(SweepTable.LISTED + "AND id = $1", head.get("id"));
            if (!known.isEmpty()) {
                for (ArchiveSection section : ArchiveSection.values()) {
                    archive.read(section, (row, bytes) -> {});
                }
                return new Imported(SweepTable.read(sql, known).getFirst(), false);
            }
        }
        if ("running".equals(head.get("status"))) {
            head.putAll(Map.of("status", "interrupted", "stop_reason", "it had not ended when it was exported"));
        }
        int number =
                sql.row(ArchiveSection.SWEEP.insert(), values(reader, head)).getInteger(0);
        for (ArchiveSection section : EnumSet.complementOf(EnumSet.of(ArchiveSection.SWEEP))) {
            copy(sql, archive, section, number);
        }
        Optional<String> contradiction = ArchiveChecks.contradiction(sql, number);
        if (contradiction.isPresent()) {
            throw archive.damaged(contradiction.get());
        }
        return new Imported(
                SweepTable.read(sql, sql.rows(SweepTable.SELECT + "WHERE number = $1", number))
                        .getFirst(),
                true);
    }

    private static void copy(SqlRunner sql, ArchiveReader archive, ArchiveSection section, int sweep)
            throws InterruptedException {
        if (section == ArchiveSection.FILES) {
            // Files come in no agreed order, so this could otherwise deadlock with a new sweep that shares them.
            sql.run("LOCK TABLE blob IN SHARE ROW EXCLUSIVE MODE");
        }
        String insert = section.insert();
        List<Tuple> batch = new ArrayList<>();
        long[] waiting = {0};
        archive.read(section, (row, bytes) -> {
            batch.add(Tuple.wrap(values(sweep, row)));
            waiting[0] += bytes;
            if (batch.size() == ROWS_A_BATCH || waiting[0] >= BYTES_A_BATCH) {
                sql.each(insert, batch);
                batch.clear();
                waiting[0] = 0;
            }
        });
        sql.each(insert, batch);
    }

    private static Object[] values(@Nullable Integer first, Map<String, @Nullable Object> row) {
        return Stream.concat(Stream.of(first), row.values().stream()).toArray();
    }
}
