package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.spi.UserError;
import io.vertx.sqlclient.Row;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import org.jspecify.annotations.Nullable;

/** Removes the outside resources of attempts that are no longer live. */
public final class OrphanReaper {
    private OrphanReaper() {}

    /** @param kept what could not be removed from here, each with the reason */
    public record Report(int removed, List<String> kept) {}

    static Report remove(Database database, Map<String, ResourceReaper> reapers, Set<String> spared)
            throws InterruptedException {
        SqlRunner sql = new SqlRunner(database.pool());
        int removed = 0;
        List<String> kept = new ArrayList<>();
        for (Row attempt : sql.rows(AttemptOwner.ATTEMPTS + "WHERE number IN (SELECT attempt FROM resource)")) {
            if (AttemptOwner.isLive(attempt)) {
                continue;
            }
            int number = attempt.getInteger("number");
            for (Row resource :
                    sql.rows("SELECT kind, handle FROM resource WHERE attempt = $1 ORDER BY created_at DESC", number)) {
                String kind = resource.getString("kind");
                if (spared.contains(kind)) {
                    continue;
                }
                String handle = resource.getString("handle");
                Optional<String> obstacle = remove(reapers.get(kind), AttemptOwner.of(attempt), handle);
                if (obstacle.isPresent()) {
                    kept.add(kind + " " + handle + ": " + obstacle.get());
                } else {
                    sql.run("DELETE FROM resource WHERE (attempt, kind, handle) = ($1, $2, $3)", number, kind, handle);
                    removed++;
                }
            }
        }
        return new Report(removed, kept);
    }

    private static Optional<String> remove(@Nullable ResourceReaper reaper, AttemptOwner owner, String handle)
            throws InterruptedException {
        if (reaper == null) {
            return Optional.of("this version does not know its kind");
        }
        if (!owner.isHere()) {
            return Optional.of("it belongs to " + owner.host() + "; run 'shakedown clean' there");
        }
        try {
            reaper.remove(handle);
            return Optional.empty();
        } catch (IOException | UncheckedIOException | TrialFault | UserError e) {
            return Optional.of(String.valueOf(e.getMessage()));
        }
    }
}
