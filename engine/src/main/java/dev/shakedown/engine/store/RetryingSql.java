package dev.shakedown.engine.store;

import dev.shakedown.engine.store.postgres.Database;
import io.vertx.sqlclient.Row;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** Single statements, each tried until the database is back. They may run more than once, so they must be idempotent. */
record RetryingSql(Database database) {
    List<Row> rows(String statement, @Nullable Object... values) throws InterruptedException {
        return SqlRunner.retrying(database, sql -> sql.rows(statement, values));
    }

    Row row(String statement, @Nullable Object... values) throws InterruptedException {
        return rows(statement, values).getFirst();
    }

    void run(String statement, @Nullable Object... values) throws InterruptedException {
        rows(statement, values);
    }
}
