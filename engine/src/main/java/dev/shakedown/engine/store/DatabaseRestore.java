package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.engine.store.postgres.DatabaseBackups;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import io.vertx.sqlclient.Row;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replaces the database with a backup, without losing what it held or pulling it from under a running sweep. */
final class DatabaseRestore {
    private DatabaseRestore() {}

    /** @return the backup of what was replaced; empty if there were no sweeps */
    static Optional<Path> run(Database database, Path file, HostMachine host) throws InterruptedException {
        DatabaseBackups backups = database.backups(host);
        Optional<Path> kept = Optional.empty();
        if (idleSweeps(database) > 0) {
            String time = Instant.now().toString().replace(":", "");
            kept = Optional.of(host.home().resolve("backups").resolve("before-restore-" + time + ".sql.gz"));
            backups.write(kept.get());
            // One may have started meanwhile.
            idleSweeps(database);
        }
        backups.restore(file);
        return kept;
    }

    /** @throws UserError if any is not idle */
    private static int idleSweeps(Database database) throws InterruptedException {
        return SqlRunner.retrying(database, sql -> {
            List<Row> sweeps = sql.rows("SELECT number, id FROM sweep");
            Set<Integer> held = SweepTable.held(
                    sql, sweeps.stream().map(row -> row.getInteger(0)).toArray(Integer[]::new));
            for (Row sweep : sweeps) {
                if (held.contains(sweep.getInteger(0))) {
                    throw new UserError("sweep " + sweep.getString(1)
                            + " is running; wait for it, or stop it first.\nNothing was changed.");
                }
            }
            return sweeps.size();
        });
    }
}
