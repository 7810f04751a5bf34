package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.spi.Measurements;
import dev.shakedown.util.HeapUsage;
import io.vertx.core.Future;
import io.vertx.core.Promise;
import java.time.Duration;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Writes rows in the order given, many to a transaction. Rows stay in memory until they are committed, so an outage
 * loses nothing; writers are held back when too much is waiting.
 */
final class BatchWriter implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(BatchWriter.class);

    /** How long a batch gathers rows. Longer saves CPU, and delays each call by as much. */
    private static final Duration LINGER = Duration.ofMillis(5);

    private static final Duration STALL = Duration.ofSeconds(3);

    /** Rows outlive the trials that were admitted for them, and a batch is held three times over while it is written. */
    private static final long MOST_BYTES_WAITING = Math.min(16 << 20, HeapUsage.size() / 32);

    private final Database database;
    private final int sweep;
    private final int attempt;
    private final boolean leased;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition changed = lock.newCondition();
    private final Thread thread;
    private Batch open = new Batch();
    private boolean closing;
    private volatile boolean stalled;
    private volatile boolean revoked;
    private volatile @Nullable Long writingSince;
    private volatile @Nullable String refusal;

    /** Each group of rows is written whole or not at all. */
    private static final class Batch {
        final List<List<InsertStatement.Values>> groups = new ArrayList<>();
        final Promise<Void> committed = Promise.promise();
        long bytes;
        boolean urgent;
    }

    /** @param leased whether the attempt is a worker's, whose results count only while it has its {@link WorkerLease} */
    BatchWriter(Database database, int sweep, int attempt, boolean leased) {
        this.leased = leased;
        this.database = database;
        this.sweep = sweep;
        this.attempt = attempt;
        thread = Thread.ofPlatform().name("store-writer").daemon().start(this::writeUntilClosed);
    }

    /** @return completes when the rows are durable, and fails if the database refused any row of their batch */
    Future<Void> add(InsertStatement.Values... rows) {
        lock.lock();
        try {
            while (open.bytes > MOST_BYTES_WAITING) {
                changed.awaitUninterruptibly();
            }
            if (open.groups.isEmpty()) {
                changed.signalAll();
            }
            open.groups.add(List.of(rows));
            for (InsertStatement.Values row : rows) {
                open.bytes += row.size();
            }
            return open.committed.future();
        } finally {
            lock.unlock();
        }
    }

    /** Has the rows that are waiting written now, without gathering more. */
    void hurry() {
        lock.lock();
        try {
            open.urgent = !open.groups.isEmpty();
            changed.signalAll();
        } finally {
            lock.unlock();
        }
    }

    /** Whether the database is away, or has stopped answering. */
    boolean stalled() {
        Long since = writingSince;
        return stalled || (since != null && System.nanoTime() - since > STALL.toNanos());
    }

    /** Whether a batch found the worker's lease gone. Its calls and replies are still written, but no result. */
    boolean revoked() {
        return revoked;
    }

    /** Why the database turned a row down, if it did. */
    Optional<String> refusal() {
        return Optional.ofNullable(refusal);
    }

    /** Returns when everything is written. */
    @Override
    public void close() throws InterruptedException {
        lock.lock();
        try {
            closing = true;
            changed.signalAll();
        } finally {
            lock.unlock();
        }
        thread.join();
    }

    private void writeUntilClosed() {
        try {
            while (awaitRows()) {
                linger();
                Batch batch = take();
                writingSince = System.nanoTime();
                boolean written = write(batch.groups) || writeOneByOne(batch.groups);
                writingSince = null;
                if (written) {
                    batch.committed.complete();
                } else {
                    batch.committed.fail(refusal);
                }
            }
        } catch (InterruptedException e) {
            throw new AssertionError("nobody interrupts the writer", e);
        }
    }

    private void linger() throws InterruptedException {
        lock.lock();
        try {
            long left = LINGER.toNanos();
            while (left > 0 && !open.urgent) {
                left = changed.awaitNanos(left);
            }
        } finally {
            lock.unlock();
        }
    }

    private boolean awaitRows() throws InterruptedException {
        lock.lock();
        try {
            while (open.groups.isEmpty() && !closing) {
                changed.await();
            }
            return !open.groups.isEmpty();
        } finally {
            lock.unlock();
        }
    }

    private Batch take() {
        lock.lock();
        try {
            Batch batch = open;
            open = new Batch();
            changed.signalAll();
            return batch;
        } finally {
            lock.unlock();
        }
    }

    /** So that one bad row does not take the others with it. */
    private boolean writeOneByOne(List<List<InsertStatement.Values>> groups) throws InterruptedException {
        boolean all = groups.size() > 1;
        for (int i = 0; groups.size() > 1 && i < groups.size(); i++) {
            all &= write(groups.subList(i, i + 1));
        }
        return all;
    }

    private boolean write(List<List<InsertStatement.Values>> groups) throws InterruptedException {
        Map<InsertStatement, List<InsertStatement.Values>> tables = new EnumMap<>(InsertStatement.class);
        groups.forEach(group -> group.forEach(row -> tables.computeIfAbsent(row.insert(), unused -> new ArrayList<>())
                .add(row)));
        try {
            return SqlRunner.retrying(database, pool -> commit(tables));
        } catch (RuntimeException e) {
            if (groups.size() == 1) {
                refusal = "the database refused a write: " + e.getMessage();
            }
            return false;
        }
    }

    /** The lock keeps the lease from being revoked until the batch is in, so whoever takes over sees all of it. */
    private boolean hasLease(SqlRunner sql) throws InterruptedException {
        return sql.row(
                        "SELECT EXISTS (SELECT FROM shift WHERE attempt = $1 FOR KEY SHARE), " + SqlRunner.IDLE_TIMEOUT,
                        attempt)
                .getBoolean(0);
    }

    private boolean commit(Map<InsertStatement, List<InsertStatement.Values>> tables) throws InterruptedException {
        int rows = tables.values().stream().mapToInt(List::size).sum();
        long start = System.nanoTime();
        try {
            SqlRunner.transaction(database, sql -> {
                if (leased && !hasLease(sql)) {
                    revoked = true;
                    tables.remove(InsertStatement.TRIAL);
                    tables.remove(InsertStatement.BODY);
                }
                for (Map.Entry<InsertStatement, List<InsertStatement.Values>> table : tables.entrySet()) {
                    table.getKey().run(sql, sweep, attempt, table.getValue());
                }
                return true;
            });
        } catch (RuntimeException e) {
            Measurements.publish(new WriteMeasurement(rows, Duration.ofNanos(System.nanoTime() - start), false));
            if (Database.isOutage(e) && !stalled) {
                stalled = true;
                LOG.warn(
                        "{}; no new trial starts, and results wait in memory until they can be written",
                        Database.describeOutage(e));
            }
            throw e;
        }
        Measurements.publish(new WriteMeasurement(rows, Duration.ofNanos(System.nanoTime() - start), true));
        if (stalled) {
            stalled = false;
            LOG.warn("results are being written again");
        }
        return true;
    }
}
