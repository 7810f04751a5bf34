package dev.shakedown.engine.store.postgres;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.UserError;
import io.vertx.core.Future;
import io.vertx.sqlclient.Row;
import io.vertx.sqlclient.SqlClient;
import java.io.IOException;
import java.net.JarURLConnection;
import java.net.URISyntaxException;
import java.net.URL;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import java.util.zip.ZipEntry;

/** Compares a database with the migrations that ship in the jar. Our tables have a schema to themselves. */
final class DatabaseSchema {
    static final String NAME = "shakedown";
    static final String HISTORY = "schema_history";
    static final String MIGRATIONS = "dev/shakedown/store/migrations";
    static final int OLDEST_POSTGRES = 15;

    private static final Pattern MIGRATION = Pattern.compile(MIGRATIONS + "/V(\\d+)__[^/]+\\.sql$");

    private final PostgresServer server;
    private final int newest = newest();

    DatabaseSchema(PostgresServer server) {
        this.server = server;
    }

    /** Fails with a {@link UserError} if the server or its schema is one that we cannot use. */
    Future<Boolean> isBehind(SqlClient client) {
        return row(
                        client,
                        "SELECT current_setting('server_version_num')::integer / 10000, getdatabaseencoding()::text,"
                                + " pg_is_in_recovery(), to_regclass('" + NAME + "." + HISTORY + "') IS NOT NULL")
                .compose(facts -> {
                    check(facts.getInteger(0), facts.getString(1), facts.getBoolean(2));
                    return facts.getBoolean(3) ? applied(client) : Future.succeededFuture(0);
                })
                .map(applied -> {
                    if (applied > newest) {
                        throw refusal("a newer Shakedown has brought its schema to version " + applied
                                + ", and this one knows only version " + newest + ".\nUpgrade Shakedown, or choose"
                                + " another database with SHAKEDOWN_HOME or " + DatabaseUrl.VARIABLE + ".");
                    }
                    return applied < newest;
                });
    }

    /** Such as "Postgres 15.4". Fails like {@link #isBehind}. */
    Future<String> version(SqlClient client) {
        return isBehind(client)
                .compose(behind -> row(client, "SELECT split_part(current_setting('server_version'), ' ', 1)"))
                .map(row -> "Postgres " + row.getString(0));
    }

    void migrate() {
        SchemaMigrator.migrate(server);
    }

    /** Read from the names of the migration files, which costs far less than asking Flyway. */
    static int newest() {
        URL folder = requireNonNull(DatabaseSchema.class.getResource("/" + MIGRATIONS));
        try (Stream<String> names = folder.openConnection() instanceof JarURLConnection jar
                ? jar.getJarFile().stream().map(ZipEntry::getName)
                : Files.list(Path.of(folder.toURI())).map(Path::toString)) {
            return names.map(MIGRATION::matcher)
                    .filter(Matcher::find)
                    .mapToInt(name -> Integer.parseInt(name.group(1)))
                    .max()
                    .orElseThrow();
        } catch (IOException | URISyntaxException e) {
            throw new IllegalStateException("cannot list " + folder, e);
        }
    }

    private void check(int major, String encoding, boolean standby) {
        if (major < OLDEST_POSTGRES) {
            throw refusal("it is Postgres " + major + ".\nUse version " + OLDEST_POSTGRES + " or later.");
        }
        if (!encoding.equals("UTF8")) {
            throw refusal("its encoding is " + encoding + ", which cannot hold all that models write.\n"
                    + "Make another with: CREATE DATABASE shakedown ENCODING 'UTF8' LOCALE 'C' TEMPLATE template0");
        }
        if (standby) {
            throw refusal("it is a read-only standby.\nPoint " + DatabaseUrl.VARIABLE + " at the primary server.");
        }
    }

    private UserError refusal(String reason) {
        return new UserError("Cannot use " + server.description() + ": " + reason);
    }

    private static Future<Integer> applied(SqlClient client) {
        return row(client, "SELECT coalesce(max(version::integer), 0) FROM " + NAME + "." + HISTORY + " WHERE success")
                .map(row -> row.getInteger(0));
    }

    private static Future<Row> row(SqlClient client, String query) {
        return client.query(query).execute().map(rows -> rows.iterator().next());
    }
}
