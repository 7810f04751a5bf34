package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Await;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.math.BigDecimal;
import java.time.Duration;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Statements on a pool, or on one connection in a transaction. */
final class SqlRunner {
    private static final Logger LOG = LoggerFactory.getLogger(SqlRunner.class);
    private static final Duration PAUSE = Duration.ofMillis(500);

    /** Ends the transaction if its process stops answering, so that a frozen worker's locks do not hold up the others. */
    static final String IDLE_TIMEOUT = "set_config('idle_in_transaction_session_timeout', '5s', true)";

    private final SqlClient client;

    SqlRunner(SqlClient client) {
        this.client = client;
    }

    interface Steps<T> {
        T run(SqlRunner sql) throws InterruptedException;
    }

    static <T> T transaction(Database database, Steps<T> steps) throws InterruptedException {
        SqlConnection connection = Await.awaitUninterruptibly(database.pool().getConnection());
        try {
            return transaction(connection, steps);
        } finally {
            connection.close();
        }
    }

    static <T> T transaction(SqlConnection connection, Steps<T> steps) throws InterruptedException {
        Await.awaitUninterruptibly(connection.query("BEGIN").execute());
        boolean committed = false;
        try {
            T result = steps.run(new SqlRunner(connection));
            Await.await(connection.query("COMMIT").execute());
            committed = true;
            return result;
        } finally {
            if (!committed) {
                Await.awaitUninterruptibly(
                        connection.query("ROLLBACK").execute().otherwiseEmpty());
            }
        }
    }

    /** Tries until the database is back. The steps may run more than once, so they must be idempotent. */
    static <T> T retrying(Database database, Steps<T> steps) throws InterruptedException {
        while (true) {
            try {
                return steps.run(new SqlRunner(database.pool()));
            } catch (RuntimeException e) {
                if (!Database.isOutage(e) && !database.makeRoomAfter(e)) {
                    throw e;
                }
            }
            Thread.sleep(PAUSE);
            try {
                database.revive();
            } catch (UserError e) {
                LOG.debug("the database could not be started", e);
            }
        }
    }

    List<Row> rows(String statement, @Nullable Object... values) throws InterruptedException {
        return Await.await(client.preparedQuery(statement).execute(Tuple.wrap(values))).stream()
                .toList();
    }

    Row row(String statement, @Nullable Object... values) throws InterruptedException {
        return rows(statement, values).getFirst();
    }

    void run(String statement, @Nullable Object... values) throws InterruptedException {
        Await.await(client.preparedQuery(statement).execute(Tuple.wrap(values)));
    }

    /** Runs the statement once for each set of values. */
    void each(String statement, List<Tuple> values) throws InterruptedException {
        if (!values.isEmpty()) {
            Await.await(client.preparedQuery(statement).executeBatch(values));
        }
    }

    /** Postgres text cannot hold NUL. */
    static String text(String text) {
        return text.replace('\0', '\uFFFD');
    }

    /** Amounts travel as text, which is exact in both directions. */
    static @Nullable String amount(@Nullable BigDecimal amount) {
        return amount == null ? null : amount.toPlainString();
    }

    static @Nullable BigDecimal amount(Row row, String column) {
        String text = row.getString(column);
        return text == null ? null : new BigDecimal(text);
    }
}
