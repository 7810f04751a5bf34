package dev.shakedown.engine.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.shakedown.engine.store.postgres.Database;
import io.vertx.core.buffer.Buffer;
import java.util.Optional;

/** Keeps texts that took a pass over all of a sweep's trials to make: one edition of each kind. */
public final class StoredDigests {
    private final RetryingSql queries;

    StoredDigests(Database database) {
        queries = new RetryingSql(database);
    }

    public Optional<String> find(StoredSweep sweep, String kind, String edition) throws InterruptedException {
        return queries
                .rows(
                        "SELECT body FROM digest WHERE (sweep, kind, edition) = ($1, $2, $3)",
                        sweep.number(),
                        kind,
                        edition)
                .stream()
                .map(row -> row.getBuffer(0).toString(UTF_8))
                .findFirst();
    }

    public void keep(StoredSweep sweep, String kind, String edition, String body) throws InterruptedException {
        queries.run("""
                INSERT INTO digest SELECT number, $2, $3, $4 FROM sweep WHERE number = $1
                ON CONFLICT (sweep, kind) DO UPDATE SET (edition, body) = (excluded.edition, excluded.body)""", sweep.number(), kind, edition, Buffer.buffer(body));
    }
}
