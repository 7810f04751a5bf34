package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Await;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.Texts;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlConnection;
import java.time.Duration;
import java.util.Optional;
import org.jspecify.annotations.Nullable;

/** This process's sole right to change a sweep, until it is closed or the process dies. */
public final class SweepAttempt implements AutoCloseable {
    /** No sweep has this number. */
    private static final int NO_SWEEP = 0;

    private final Database database;
    private final RetryingSql queries;
    private final Secrets secrets;
    private final int sweep;
    private final int number;
    private final Thread keeper;
    private volatile boolean superseded;

    private SweepAttempt(Database database, Secrets secrets, int sweep, int number, Holder holder) {
        this.database = database;
        queries = new RetryingSql(database);
        this.secrets = secrets;
        this.sweep = sweep;
        this.number = number;
        keeper = Thread.ofVirtual().name("attempt-lock").start(() -> keepLock(holder));
    }

    /** The connection that holds the lock. */
    private record Holder(SqlConnection connection, Future<Void> dropped) {
        static Holder connect(Database database) throws InterruptedException {
            Promise<Void> dropped = Promise.promise();
            SqlConnection connection =
                    Await.await(database.connect().map(opened -> opened.closeHandler(unused -> dropped.tryComplete())));
            return new Holder(connection, dropped.future());
        }
    }

    /** @throws UserError if another process is at work on the sweep */
    static SweepAttempt begin(Database database, Secrets secrets, StoredSweep sweep) throws InterruptedException {
        Holder holder = Holder.connect(database);
        try {
            int number = SqlRunner.transaction(holder.connection(), sql -> claim(sql, sweep));
            return new SweepAttempt(database, secrets, sweep.number(), number, holder);
        } catch (RuntimeException | InterruptedException e) {
            holder.connection().close();
            throw e;
        }
    }

    /** An attempt that only owns resources. */
    static SweepAttempt withoutSweep(Database database, Secrets secrets) throws InterruptedException {
        Holder holder = Holder.connect(database);
        try {
            int number = SqlRunner.transaction(holder.connection(), sql -> add(sql, null, null));
            return new SweepAttempt(database, secrets, NO_SWEEP, number, holder);
        } catch (RuntimeException | InterruptedException e) {
            holder.connection().close();
            throw e;
        }
    }

    private static int claim(SqlRunner sql, StoredSweep sweep) throws InterruptedException {
        if (sql.rows("SELECT 1 FROM sweep WHERE number = $1 FOR UPDATE", sweep.number())
                .isEmpty()) {
            throw new UserError("sweep " + sweep.id() + " has been deleted");
        }
        for (Row other : sql.rows(
                AttemptOwner.ATTEMPTS + "WHERE sweep = $1 AND " + AttemptOwner.AT_WORK + " ORDER BY number",
                sweep.number())) {
            if (AttemptOwner.isLive(other)) {
                AttemptOwner owner = AttemptOwner.of(other);
                throw new UserError("sweep " + sweep.id() + " is already running, in process " + owner.pid() + " on "
                        + owner.host() + "; wait for it, or stop it first");
            }
        }
        sql.run("DELETE FROM handover WHERE sweep = $1", sweep.number());
        return add(sql, sweep, null);
    }

    /** A worker's attempt, with its lease. Empty unless the handover is open. */
    static Optional<SweepAttempt> join(
            Database database, Secrets secrets, StoredSweep sweep, int lead, Duration heartbeat)
            throws InterruptedException {
        Holder holder = Holder.connect(database);
        Optional<Integer> number = Optional.empty();
        try {
            number = SqlRunner.transaction(holder.connection(), sql -> addLease(sql, sweep, lead, heartbeat));
            return number.map(added -> new SweepAttempt(database, secrets, sweep.number(), added, holder));
        } finally {
            if (number.isEmpty()) {
                holder.connection().close();
            }
        }
    }

    private static Optional<Integer> addLease(SqlRunner sql, StoredSweep sweep, int lead, Duration heartbeat)
            throws InterruptedException {
        sql.run("SELECT " + SqlRunner.IDLE_TIMEOUT + " FROM sweep WHERE number = $1 FOR KEY SHARE", sweep.number());
        if (sql.rows("SELECT 1 FROM handover WHERE lead = $1 AND state = 'open' FOR SHARE", lead)
                .isEmpty()) {
            return Optional.empty();
        }
        int number = add(sql, sweep, lead);
        sql.run(
                "INSERT INTO shift (attempt, lead, expires_at) VALUES ($1, $2, now() + $3::bigint * interval '1 ms')",
                number,
                lead,
                heartbeat.toMillis());
        return Optional.of(number);
    }

    private static int add(SqlRunner sql, @Nullable StoredSweep sweep, @Nullable Integer lead)
            throws InterruptedException {
        AttemptOwner owner = AttemptOwner.current();
        int number = sql.row(
                        "INSERT INTO attempt (sweep, lead, host, pid, pid_since) VALUES ($1, $2, $3, $4, $5) RETURNING number",
                        sweep == null ? null : sweep.number(),
                        lead,
                        owner.host(),
                        owner.pid(),
                        owner.since())
                .getInteger(0);
        lock(sql, number);
        return number;
    }

    int number() {
        return number;
    }

    /** The caller closes it, before it closes the attempt. */
    public SweepRecorder recorder() {
        return new SweepRecorder(new BatchWriter(database, sweep, number, false), secrets);
    }

    /** Whether another process took the sweep while the database was away. This one must stop then. */
    public boolean superseded() {
        return superseded;
    }

    /** Sets the sweep's state, unless a later attempt has taken over. */
    public void mark(StoredSweep.State state, @Nullable String reason) throws InterruptedException {
        queries.run(
                """
                UPDATE sweep SET status = $3, stop_reason = $4, ended_at = CASE WHEN $3 = 'running' THEN NULL ELSE now() END
                WHERE number = $1 AND NOT EXISTS (SELECT FROM attempt WHERE sweep = $1 AND number > $2 AND lead IS NULL)""", sweep, number, Texts.label(state), reason == null ? null : SqlRunner.text(secrets.mask(reason)));
    }

    @Override
    public void close() throws InterruptedException {
        try {
            queries.run("UPDATE attempt SET ended_at = now() WHERE number = $1", number);
        } finally {
            keeper.interrupt();
            keeper.join();
        }
    }

    private void keepLock(Holder first) {
        Holder holder = first;
        try {
            while (true) {
                Await.await(holder.dropped());
                holder = SqlRunner.retrying(database, pool -> lockAgain());
            }
        } catch (InterruptedException closed) {
            holder.connection().close();
        }
    }

    private Holder lockAgain() throws InterruptedException {
        Holder holder = Holder.connect(database);
        SqlRunner sql = new SqlRunner(holder.connection());
        lock(sql, number);
        superseded = sql.row(
                        "SELECT max(number) IS DISTINCT FROM $2 FROM attempt WHERE sweep = $1 AND lead IS NULL",
                        sweep,
                        number)
                .getBoolean(0);
        return holder;
    }

    /** Shared, so that it never waits for a dropped connection of ours that the server has not noticed yet. */
    private static void lock(SqlRunner sql, int number) throws InterruptedException {
        sql.run("SELECT pg_try_advisory_lock_shared($1, $2)", AttemptOwner.LOCK_SPACE, number);
    }
}
