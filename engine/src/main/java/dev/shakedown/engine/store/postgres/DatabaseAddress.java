package dev.shakedown.engine.store.postgres;

import io.vertx.pgclient.PgConnectOptions;
import java.time.Duration;
import org.postgresql.ds.PGSimpleDataSource;

/** All that a connection needs. The engine's client and Flyway's JDBC driver both get their settings here. */
record DatabaseAddress(
        String host, int port, String database, String user, String password, DatabaseTls tls, Duration timeout) {
    static final Duration DEFAULT_TIMEOUT = Duration.ofSeconds(10);

    PgConnectOptions options() {
        PgConnectOptions options = new PgConnectOptions()
                .setHost(host)
                .setPort(port)
                .setDatabase(database)
                .setUser(user)
                .setPassword(password)
                .setCachePreparedStatements(true)
                .setPreparedStatementCacheSqlLimit(16_384)
                .addProperty("application_name", "shakedown");
        // A pooler refuses start-up parameters beyond a few standard ones; see PostgresSessions.
        options.getProperties().remove("extra_float_digits");
        tls.configure(options);
        return options;
    }

    PGSimpleDataSource dataSource() {
        PGSimpleDataSource source = new PGSimpleDataSource();
        source.setServerNames(new String[] {hostInUrl()});
        source.setPortNumbers(new int[] {port});
        source.setDatabaseName(database);
        source.setUser(user);
        source.setPassword(password);
        source.setApplicationName("shakedown");
        source.setConnectTimeout((int) timeout.toSeconds());
        tls.configure(source);
        return source;
    }

    /** Leaves the password out. */
    @Override
    public String toString() {
        return "postgres://" + user + "@" + hostInUrl() + ":" + port + "/" + database;
    }

    private String hostInUrl() {
        return host.contains(":") ? "[" + host + "]" : host;
    }
}
