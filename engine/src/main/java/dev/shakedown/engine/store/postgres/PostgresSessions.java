package dev.shakedown.engine.store.postgres;

import dev.shakedown.spi.UserError;
import io.vertx.core.Future;
import io.vertx.pgclient.PgConnection;
import io.vertx.sqlclient.SqlConnection;
import java.util.function.Supplier;

/** Gives each connection its settings, in a way that also works through a pooler such as PgBouncer. */
final class PostgresSessions {
    private static final String SETTINGS = "SET search_path = " + DatabaseSchema.NAME
            + "; SET client_min_messages = error; SET extra_float_digits = 2";

    private PostgresSessions() {}

    static Future<SqlConnection> prepare(SqlConnection connection) {
        return QuietPool.quiet(connection).query(SETTINGS).execute().map(connection);
    }

    /**
     * Fails with a {@link UserError} if a pooler gives the connection's session to another client too. A pooler shows
     * itself by announcing a process id that is not the server's, so a direct connection is spared the second one.
     */
    static Future<Void> requireOwn(SqlConnection connection, Supplier<Future<SqlConnection>> another, String database) {
        return process(connection)
                .compose(own -> own == PgConnection.cast(connection).processId()
                        ? Future.succeededFuture()
                        : another.get()
                                .compose(second -> process(second)
                                        .compose(other -> other.equals(own)
                                                ? refuse(second, database)
                                                : Future.<Void>succeededFuture())
                                        .eventually(second::close)));
    }

    /** Our settings must not stay on a session that other programs get. */
    private static Future<Void> refuse(SqlConnection shared, String database) {
        return shared.query("RESET ALL")
                .execute()
                .transform(reset -> Future.failedFuture(new UserError("Cannot use "
                        + database
                        + ": its pooler shares sessions between clients, so a sweep could not hold its lock.\n"
                        + "Set pool_mode = session for this database, or connect to Postgres directly.")));
    }

    private static Future<Integer> process(SqlConnection connection) {
        return connection
                .query("SELECT pg_backend_pid()")
                .execute()
                .map(rows -> rows.iterator().next().getInteger(0));
    }
}
