package dev.shakedown.engine.store.postgres;

import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.Connection;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.concurrent.atomic.AtomicInteger;

/** Fresh databases, which last as long as their test class, on one real cluster that starts on first use. */
public final class TestingDatabase {
    private static final String TEMPLATE = "migrated";
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final DatabaseAddress ADMIN = start();

    private TestingDatabase() {}

    /** A value for {@code SHAKEDOWN_DATABASE_URL}: a new database with the current schema and no rows. */
    public static String newUrl() {
        return url(newDatabase("TEMPLATE " + TEMPLATE));
    }

    /** Like {@link #newUrl}, with no schema. */
    public static String emptyUrl() {
        return url(newDatabase(""));
    }

    public static int newestSchema() {
        return DatabaseSchema.newest();
    }

    /** Opens a new database. The caller closes it. */
    public static Database open(Vertx vertx) throws InterruptedException {
        return Database.open(vertx, TestingHosts.here(DatabaseUrl.VARIABLE, newUrl()), new Secrets());
    }

    /** Makes a database with these options of {@code CREATE DATABASE}. */
    static DatabaseAddress newDatabase(String options) {
        String name = "test_" + COUNT.incrementAndGet();
        execute(ADMIN, "CREATE DATABASE " + name + " " + options);
        DatabaseCleanup.DROPS.add(() -> execute(ADMIN, "DROP DATABASE IF EXISTS " + name + " WITH (FORCE)"));
        return database(ADMIN, name);
    }

    static String url(DatabaseAddress address) {
        return address.toString().replace("@", ":" + address.password() + "@") + "?sslmode=disable&connect_timeout="
                + address.timeout().toSeconds();
    }

    /** Runs statements on the database behind one of {@link #newUrl}'s values. */
    public static void execute(String url, String... statements) {
        execute(DatabaseUrl.parse(url, TestingHosts.here(DatabaseUrl.VARIABLE, url), new Secrets()), statements);
    }

    static void execute(DatabaseAddress address, String... statements) {
        try (Connection connection = address.dataSource().getConnection();
                Statement statement = connection.createStatement()) {
            for (String sql : statements) {
                statement.execute(sql);
            }
        } catch (SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static DatabaseAddress database(DatabaseAddress server, String name) {
        return new DatabaseAddress(
                server.host(), server.port(), name, server.user(), server.password(), server.tls(), server.timeout());
    }

    private static DatabaseAddress start() {
        try {
            Path home = Files.createTempDirectory("shakedown-test-");
            PrivateCluster cluster =
                    PrivateCluster.join(TestingHosts.here("SHAKEDOWN_HOME", home.toString()), new Secrets());
            Runtime.getRuntime().addShutdownHook(new Thread(() -> remove(cluster, home)));
            DatabaseAddress admin = cluster.address();
            execute(admin, "ALTER SYSTEM SET fsync = off", "SELECT pg_reload_conf()", "CREATE DATABASE " + TEMPLATE);
            SchemaMigrator.migrate(new OutsideServer(database(admin, TEMPLATE)));
            return admin;
        } catch (IOException | InterruptedException e) {
            throw new IllegalStateException(e);
        }
    }

    private static void remove(PrivateCluster cluster, Path home) {
        cluster.close();
        try {
            for (Path path : ClusterFolder.deepestFirst(home)) {
                Files.delete(path);
            }
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
