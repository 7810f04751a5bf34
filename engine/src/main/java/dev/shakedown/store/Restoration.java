package dev.shakedown.store;

import dev.shakedown.core.UserError;
import dev.shakedown.store.postgres.Backups;
import dev.shakedown.store.postgres.Database;
import dev.shakedown.support.Host;
import io.vertx.sqlclient.Row;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** Replaces the database with a backup, without losing what it held or pulling it from under a running sweep. */
final class Restoration {
    private Restoration() {}

    /** @return the backup of what was replaced; empty if there were no sweeps */
    static Optional<Path> run(Database database, Path file, Host host) throws InterruptedException {
        Backups backups = database.backups(host);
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
        return Sql.patiently(database, sql -> {
            List<Row> sweeps = sql.rows("SELECT number, id FROM sweep");
            Set<Integer> held = Sweeps.held(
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
