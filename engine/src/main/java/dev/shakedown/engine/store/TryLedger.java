package dev.shakedown.engine.store;

import dev.shakedown.spi.Trial;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** Records the outside resources of a trial that is part of no sweep, where {@link OrphanReaper} finds them. */
public final class TryLedger implements AutoCloseable {
    private final SweepAttempt attempt;
    private final RetryingSql queries;

    /** Struck off at the end, since a lease may be closed on an interrupted thread. A reaper minds no stale row. */
    private final Set<Resource> released = ConcurrentHashMap.newKeySet();

    private record Resource(String kind, String handle) {}

    TryLedger(SweepAttempt attempt, RetryingSql queries) {
        this.attempt = attempt;
        this.queries = queries;
    }

    /** As {@link Trial#lease}. */
    public Trial.Lease lease(String kind, String handle) throws InterruptedException {
        Resource resource = new Resource(kind, handle);
        released.remove(resource);
        queries.run(
                "INSERT INTO resource (attempt, kind, handle, model, task, repeat) VALUES ($1, $2, $3, 0, 0, 1)"
                        + " ON CONFLICT DO NOTHING",
                attempt.number(),
                kind,
                handle);
        return () -> released.add(resource);
    }

    @Override
    public void close() throws InterruptedException {
        Thread.interrupted();
        try (attempt) {
            for (Resource resource : released) {
                queries.run(
                        "DELETE FROM resource WHERE (attempt, kind, handle) = ($1, $2, $3)",
                        attempt.number(),
                        resource.kind(),
                        resource.handle());
            }
        }
    }
}
