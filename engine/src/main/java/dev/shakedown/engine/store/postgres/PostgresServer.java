package dev.shakedown.engine.store.postgres;

import java.util.Optional;

/** A Postgres server, as one {@link Database} uses it. */
interface PostgresServer extends AutoCloseable {
    /** Where the server was last seen. It never blocks. */
    DatabaseAddress address();

    /** Starts the server again if it is ours and has died, and brings {@link #address} up to date. */
    void revive() throws InterruptedException;

    /** Empty unless the server's files are ours. */
    default Optional<ReservedDiskSpace> spareRoom() {
        return Optional.empty();
    }

    /** Names the server, without its password. */
    String description();

    /** What the user can do about a failure to connect. */
    String advice(Throwable failure);

    @Override
    void close();
}
