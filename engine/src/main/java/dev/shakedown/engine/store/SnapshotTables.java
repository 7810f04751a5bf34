package dev.shakedown.engine.store;

import dev.shakedown.spi.FileTree;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.util.Hashes;
import io.vertx.core.buffer.Buffer;
import io.vertx.sqlclient.Row;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.ArrayList;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.SortedMap;
import java.util.TreeMap;

/** Suites by content hash: a file that many sweeps share is stored once. */
final class SnapshotTables {
    private SnapshotTables() {}

    /** Adds the sweep's next version. */
    static void add(SqlRunner sql, int sweep, List<SuiteSnapshot> snapshots) throws InterruptedException {
        int version = sql.row("SELECT coalesce(max(version), 0) + 1 FROM snapshot WHERE sweep = $1", sweep)
                .getInteger(0);
        for (int position = 0; position < snapshots.size(); position++) {
            SuiteSnapshot snapshot = snapshots.get(position);
            int number = sql.row("""
                    INSERT INTO snapshot (sweep, version, position, name, origin, entry) VALUES ($1, $2, $3, $4, $5, $6)
                    RETURNING number""", sweep, version, position, snapshot.name(), snapshot.origin(), snapshot.entry())
                    .getInteger(0);
            Collection<FileTree.Entry> files = snapshot.files().entries().values();
            String[] hashes =
                    files.stream().map(file -> Hashes.hex(file.content())).toArray(String[]::new);
            // In one order, so that two sweeps that start at once cannot deadlock on the files that they share.
            sql.run(
                    "INSERT INTO blob SELECT * FROM unnest($1::text[], $2::bytea[]) ORDER BY 1 ON CONFLICT DO NOTHING",
                    hashes,
                    files.stream().map(file -> Buffer.buffer(file.content())).toArray(Buffer[]::new));
            sql.run(
                    """
                    INSERT INTO snapshot_file (snapshot, path, blob, mode, modified)
                    SELECT $1, * FROM unnest($2::text[], $3::text[], $4::int[], $5::timestamptz[])""",
                    number,
                    snapshot.files().entries().keySet().toArray(String[]::new),
                    hashes,
                    files.stream().map(FileTree.Entry::mode).toArray(Integer[]::new),
                    files.stream()
                            .map(file -> file.modified().atOffset(ZoneOffset.UTC))
                            .toArray(OffsetDateTime[]::new));
        }
    }

    static List<List<SuiteSnapshot>> read(SqlRunner sql, int sweep) throws InterruptedException {
        Map<Integer, List<SuiteSnapshot>> versions = new TreeMap<>();
        for (Row snapshot : sql.rows("SELECT * FROM snapshot WHERE sweep = $1 ORDER BY position", sweep)) {
            SortedMap<String, FileTree.Entry> files = new TreeMap<>();
            for (Row file : sql.rows(
                    "SELECT path, content, mode, modified FROM snapshot_file JOIN blob ON hash = blob WHERE snapshot = $1",
                    snapshot.getInteger("number"))) {
                files.put(
                        file.getString("path"),
                        new FileTree.Entry(
                                file.getBuffer("content").getBytes(),
                                file.getInteger("mode"),
                                file.getOffsetDateTime("modified").toInstant()));
            }
            versions.computeIfAbsent(snapshot.getInteger("version"), unused -> new ArrayList<>())
                    .add(new SuiteSnapshot(
                            snapshot.getString("name"),
                            snapshot.getString("origin"),
                            snapshot.getString("entry"),
                            new FileTree(files)));
        }
        return List.copyOf(versions.values());
    }

    /** The lock waits for sweeps that are being created, which may be about to refer to a blob that they found here. */
    static void removeUnusedBlobs(SqlRunner sql) throws InterruptedException {
        sql.run("LOCK TABLE blob IN SHARE ROW EXCLUSIVE MODE");
        sql.run("DELETE FROM blob WHERE NOT EXISTS (SELECT FROM snapshot_file WHERE snapshot_file.blob = hash)");
    }
}
