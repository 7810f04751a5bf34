package dev.shakedown.engine.store.postgres;

import io.vertx.core.Future;
import io.vertx.sqlclient.Pool;
import io.vertx.sqlclient.PrepareOptions;
import io.vertx.sqlclient.PreparedQuery;
import io.vertx.sqlclient.Query;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.RowSet;
import io.vertx.sqlclient.SqlConnection;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Vert.x prints a stack trace when a connection with no exception handler breaks, so each borrowed one gets one. */
record QuietPool(Pool pool) implements Pool {
    private static final Logger LOG = LoggerFactory.getLogger(QuietPool.class);

    /** The connection's statements still fail. */
    static SqlConnection quiet(SqlConnection connection) {
        return connection.exceptionHandler(failure -> LOG.debug("A database connection broke", failure));
    }

    @Override
    public Future<SqlConnection> getConnection() {
        return pool.getConnection().map(QuietPool::quiet);
    }

    @Override
    public Query<RowSet<Row>> query(String sql) {
        return pool.query(sql);
    }

    @Override
    public PreparedQuery<RowSet<Row>> preparedQuery(String sql) {
        return pool.preparedQuery(sql);
    }

    @Override
    public PreparedQuery<RowSet<Row>> preparedQuery(String sql, PrepareOptions options) {
        return pool.preparedQuery(sql, options);
    }

    @Override
    public int size() {
        return pool.size();
    }

    @Override
    public Future<Void> close() {
        return pool.close();
    }
}
