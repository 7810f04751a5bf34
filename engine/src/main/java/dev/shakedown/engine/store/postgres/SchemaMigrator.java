package dev.shakedown.engine.store.postgres;

import dev.shakedown.spi.UserError;
import java.sql.Connection;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.sql.Statement;
import java.util.stream.Stream;
import javax.sql.DataSource;
import org.flywaydb.core.Flyway;
import org.flywaydb.core.api.FlywayException;

/** The only class that touches Flyway, which is slow to load. */
final class SchemaMigrator {
    private static final String NO_PRIVILEGE = "42501";

    private SchemaMigrator() {}

    static void migrate(PostgresServer server) {
        DataSource source = server.address().dataSource();
        try (Connection turn = source.getConnection();
                Statement statement = turn.createStatement()) {
            // Flyway's own lock does not cover its first steps. This one ends with the connection.
            statement.execute("SELECT pg_advisory_lock(hashtextextended('shakedown migrations', 0))");
            // Flyway would retry a refusal for ten seconds. IF NOT EXISTS asks for the right even if the schema exists.
            if (isMissing(statement)) {
                statement.execute("CREATE SCHEMA " + DatabaseSchema.NAME);
            }
            Flyway.configure(SchemaMigrator.class.getClassLoader())
                    .dataSource(source)
                    .loggers("slf4j")
                    .locations("classpath:" + DatabaseSchema.MIGRATIONS)
                    .schemas(DatabaseSchema.NAME)
                    .table(DatabaseSchema.HISTORY)
                    .placeholderReplacement(false)
                    .baselineOnMigrate(true)
                    .baselineVersion("0")
                    .load()
                    .migrate();
        } catch (SQLException | FlywayException e) {
            throw new UserError(
                    "Cannot migrate " + server.description() + ": " + PostgresErrors.reason(e) + ".\n"
                            + advice(server, e),
                    e);
        }
    }

    private static boolean isMissing(Statement statement) throws SQLException {
        try (ResultSet found =
                statement.executeQuery("SELECT FROM pg_namespace WHERE nspname = '" + DatabaseSchema.NAME + "'")) {
            return !found.next();
        }
    }

    private static String advice(PostgresServer server, Exception failure) {
        String state = PostgresErrors.causes(failure)
                .flatMap(cause -> Stream.ofNullable(cause instanceof SQLException sql ? sql.getSQLState() : null))
                .findFirst()
                .orElse("");
        if (state.equals(NO_PRIVILEGE)) {
            return "Have the database's owner run: CREATE SCHEMA " + DatabaseSchema.NAME + " AUTHORIZATION \""
                    + server.address().user() + "\"";
        }
        return state.startsWith("42")
                ? "Keep other tables out of the schema '" + DatabaseSchema.NAME + "', or choose another database."
                : server.advice(failure);
    }
}
