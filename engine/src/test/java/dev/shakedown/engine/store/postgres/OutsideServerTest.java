package dev.shakedown.engine.store.postgres;

import static dev.shakedown.util.Await.await;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import ch.qos.logback.classic.Level;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.shakedown.spi.UserError;
import io.vertx.sqlclient.SqlClient;
import io.vertx.sqlclient.SqlConnection;
import io.vertx.sqlclient.Tuple;
import java.io.ByteArrayOutputStream;
import java.io.PrintStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

class OutsideServerTest extends WithVertx {
    @Test
    void explainsARefusalWithoutThePassword() {
        DatabaseAddress address = TestingDatabase.newDatabase("");
        String url = TestingDatabase.url(address);
        assertThatThrownBy(() -> open(url.replace(address.password(), "hunter2")))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("password authentication failed", "percent-encoded")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> open(url.replace(address.database(), "absent")))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("CREATE DATABASE \"absent\"")
                .hasMessageNotContaining(address.password());
        assertThatThrownBy(() -> open(url.replace("disable", "require")))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("sslmode");
    }

    @ParameterizedTest
    @CsvSource({"PGSSLMODE, require", "PGREQUIRESSL, 1", "PGCHANNELBINDING, require"})
    void neverConnectsInTheClearAgainstAVariable(String variable, String value) throws Exception {
        String url = TestingDatabase.newUrl().replace("sslmode=disable&", "");
        assertThatThrownBy(() -> open(TestingHosts.here(DatabaseUrl.VARIABLE, url, variable, value)))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("PGSSLMODE");
        open(url).close();
    }

    @Test
    void givesUpOnASilentServerAndOnAClosedPort() throws Exception {
        String url;
        try (ServerSocket silent = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            url = "postgres://me:secret@127.0.0.1:" + silent.getLocalPort() + "/results?connect_timeout=1";
            assertThatThrownBy(() -> open(url)).isInstanceOf(UserError.class).hasMessageContaining("within 1 second");
        }
        assertThatThrownBy(() -> open(url.replace("timeout=1", "timeout=60")))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("Connection refused", "Check that the server runs");
    }

    @Test
    void explainsAMissingPassword() {
        DatabaseAddress address = TestingDatabase.newDatabase("");
        assertThatThrownBy(() -> open(TestingHosts.here(DatabaseUrl.VARIABLE, address.toString(), "PGPASSWORD", "")))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("Check the user and password");
    }

    @Test
    void tellsAnOutageFromABadStatement() throws Exception {
        try (Database database = TestingDatabase.open(vertx)) {
            for (String bad : List.of("SELEC", "SELECT 1 / 0", "TABLE absent", "SELECT 'connection closed'::int")) {
                assertThatThrownBy(() -> ask(database, bad)).matches(failure -> !Database.isOutage(failure));
            }
            assertThatThrownBy(() -> await(
                            database.pool().preparedQuery("SELECT $1::int").execute(Tuple.of("one"))))
                    .matches(failure -> !Database.isOutage(failure));
            assertThatThrownBy(() -> ask(database, "SELECT pg_terminate_backend(pg_backend_pid())"))
                    .matches(Database::isOutage);
            assertThatThrownBy(() -> await(database.pool()
                            .withTransaction(connection -> connection
                                    .query("SELECT pg_terminate_backend(pg_backend_pid())")
                                    .execute())))
                    .matches(Database::isOutage);
        }
    }

    @Test
    void printsNoStackTraceWhenAConnectionBreaks() throws Exception {
        PrintStream original = System.err;
        ByteArrayOutputStream printed = new ByteArrayOutputStream();
        try (Database database = TestingDatabase.open(vertx)) {
            System.setErr(new PrintStream(printed, true, UTF_8));
            for (SqlClient client : List.of(
                    database.pool(),
                    await(database.connect()),
                    await(database.pool().getConnection()))) {
                assertThatThrownBy(() -> await(client.query("SELECT pg_terminate_backend(pg_backend_pid())")
                                .execute()))
                        .matches(Database::isOutage);
            }
        } finally {
            System.setErr(original);
        }
        assertThat(printed.toString(UTF_8)).doesNotContain("PgException");
    }

    @Test
    void holdsAnAdvisoryLockOnADedicatedConnection() throws Exception {
        try (Database database = TestingDatabase.open(vertx)) {
            SqlConnection dedicated = await(database.connect());
            await(dedicated
                    .query("SELECT pg_advisory_lock(7), count(*) FROM sweep")
                    .execute());
            assertThat(ask(database, "SELECT pg_try_advisory_lock(7)")).isEqualTo("false");
            await(dedicated.close());
            assertThatCode(() -> tell(database, "SELECT pg_advisory_lock(7)")).doesNotThrowAnyException();
        }
    }

    @Test
    void keepsMigrationsAndNoticesOutOfTheLog() throws Exception {
        String url = TestingDatabase.url(TestingDatabase.newDatabase(""));
        var root = (ch.qos.logback.classic.Logger) LoggerFactory.getLogger(Logger.ROOT_LOGGER_NAME);
        ListAppender<ILoggingEvent> log = new ListAppender<>();
        log.start();
        root.addAppender(log);
        try (Database database = open(url)) {
            tell(database, "DO $$ BEGIN RAISE WARNING 'look'; END $$; DROP TABLE IF EXISTS absent");
        } finally {
            root.detachAppender(log);
        }
        assertThat(log.list)
                .filteredOn(event -> event.getLoggerName().matches("(io.vertx.(pg|sql)client|org.flywaydb).*"))
                .noneMatch(event -> event.getLevel().isGreaterOrEqual(Level.WARN));
    }
}
