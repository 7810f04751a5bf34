package dev.shakedown.engine.store.postgres;

import static dev.shakedown.util.Await.await;
import static dev.shakedown.util.Await.awaitUninterruptibly;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.DiskSpace;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.vertx.core.Future;
import io.vertx.core.Vertx;
import io.vertx.core.net.NetClientOptions;
import io.vertx.pgclient.PgBuilder;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PoolOptions;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.time.Instant;
import java.util.Optional;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.function.Function;

/**
 * A Postgres database with the current schema: the one that {@code SHAKEDOWN_DATABASE_URL} names, or else the private
 * cluster, which runs for as long as any process has it open. Close it before its {@link Vertx}.
 */
public final class Database implements AutoCloseable {
    private static final int CONNECTIONS = 8;
    private static final Duration RETRY_PAUSE = Duration.ofMillis(50);

    private final Vertx vertx;
    private final PostgresServer server;
    private final Pool pool;
    private final AtomicBoolean closed = new AtomicBoolean();

    private Database(Vertx vertx, PostgresServer server) {
        this.vertx = vertx;
        this.server = server;
        this.pool = new QuietPool(PgBuilder.pool()
                .using(vertx)
                .with(new PoolOptions().setMaxSize(CONNECTIONS))
                .with(new NetClientOptions().setTcpKeepAlive(true).setConnectTimeout((int)
                        server.address().timeout().toMillis()))
                .connectingTo(() -> Future.succeededFuture(server.address().options()))
                .withConnectHandler(
                        connection -> PostgresSessions.prepare(connection).onComplete(done -> connection.close()))
                .build());
    }

    /** @throws UserError with a fix, if the database cannot be started, reached or used */
    public static Database open(Vertx vertx, HostMachine host, Secrets secrets) throws InterruptedException {
        Optional<PostgresServer> outside = outsideServer(host, secrets);
        PostgresServer server = outside.isPresent() ? outside.get() : PrivateCluster.join(host, secrets);
        Database database = new Database(vertx, server);
        try {
            DatabaseSchema schema = new DatabaseSchema(server);
            if (database.first(schema::isBehind)) {
                schema.migrate();
            }
            return database;
        } catch (InterruptedException | RuntimeException e) {
            database.close();
            throw e;
        }
    }

    /**
     * Tells which Postgres {@link #open} would use, and creates, starts and migrates nothing.
     *
     * @throws UserError with a fix, if it is plain that opening would fail
     */
    public static String examine(Vertx vertx, HostMachine host, Secrets secrets) throws InterruptedException {
        Optional<PostgresServer> outside = outsideServer(host, secrets);
        if (outside.isEmpty()) {
            return new ClusterFolder(host).examine();
        }
        try (Database database = new Database(vertx, outside.get())) {
            return database.first(new DatabaseSchema(outside.get())::version) + " at " + database.description();
        }
    }

    /** Whether the server was out of reach, so that the same statement may succeed later. */
    public static boolean isOutage(Throwable failure) {
        return PostgresErrors.isOutage(failure);
    }

    /** Says why the database cannot be reached, for a failure that {@link #isOutage is an outage}. */
    public static String describeOutage(Throwable failure) {
        return PostgresErrors.describeOutage(failure);
    }

    public Pool pool() {
        return pool;
    }

    /** A connection outside the pool, for session state such as advisory locks. The caller closes it. */
    public Future<SqlConnection> connect() {
        return PgConnection.connect(vertx, server.address().options())
                .compose(connection -> PostgresSessions.prepare(connection).onFailure(failure -> connection.close()));
    }

    /**
     * Starts the private cluster if it has died, or follows it to the port where another process started it. Blocks.
     *
     * @throws UserError if it cannot be started
     */
    public void revive() throws InterruptedException {
        server.revive();
    }

    /** Readies the private cluster for a disk that fills up, and returns that disk. Another server's is out of sight. */
    public Optional<DiskSpace> guardDisk() {
        server.spareRoom().ifPresent(ReservedDiskSpace::keep);
        return server.spareRoom().map(ReservedDiskSpace::disk);
    }

    /** Whether the failure came from a full disk, on which there is now some room. */
    public boolean makeRoomAfter(Throwable failure) {
        return PostgresErrors.isDiskFull(failure)
                && server.spareRoom().filter(ReservedDiskSpace::releaseIfNeeded).isPresent();
    }

    public DatabaseBackups backups(HostMachine host) throws InterruptedException {
        int major = first(client -> client.query("SELECT current_setting('server_version_num')::integer / 10000")
                .execute()
                .map(rows -> rows.iterator().next().getInteger(0)));
        return new DatabaseBackups(host, server.address(), major);
    }

    /** Names the database, without its password. */
    public String description() {
        return server.description();
    }

    @Override
    public void close() {
        if (closed.compareAndSet(false, true)) {
            try (server) {
                // A connection that is stuck in its handshake must not hold the command up.
                awaitUninterruptibly(pool.close().timeout(2, TimeUnit.SECONDS).otherwiseEmpty());
            }
        }
    }

    private static Optional<PostgresServer> outsideServer(HostMachine host, Secrets secrets) {
        return host.variable(DatabaseUrl.VARIABLE).map(url -> new OutsideServer(DatabaseUrl.parse(url, host, secrets)));
    }

    /** Asks the first question, whose failure is the user's to fix. */
    private <T> T first(Function<SqlClient, Future<T>> question) throws InterruptedException {
        long seconds = server.address().timeout().toSeconds();
        Instant deadline = Instant.now().plusSeconds(seconds);
        while (true) {
            try {
                return await(pool.withConnection(
                                connection -> PostgresSessions.requireOwn(connection, this::connect, description())
                                        .compose(own -> question.apply(connection)))
                        .timeout(seconds, TimeUnit.SECONDS));
            } catch (UserError e) {
                throw e;
            } catch (RuntimeException e) {
                // Our own server says that it is ready even while it recovers from the crash of a backend.
                if (!(server instanceof PrivateCluster
                        && isOutage(e)
                        && Instant.now().isBefore(deadline))) {
                    String reason = e.getCause() instanceof TimeoutException
                            ? "no answer within " + Texts.count(seconds, "second")
                            : PostgresErrors.reason(e);
                    throw new UserError("Cannot use " + description() + ": " + reason + ".\n" + server.advice(e), e);
                }
                Thread.sleep(RETRY_PAUSE);
                server.revive();
            }
        }
    }
}
