package dev.shakedown.engine.store.postgres;

import static dev.shakedown.util.Await.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.spi.UserError;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.HostMachine;
import io.vertx.sqlclient.SqlConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Optional;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** Through a real PgBouncer with its default settings, to an empty database. */
class PgBouncerTest extends WithVertx {
    @TempDir
    Path folder;

    private Process bouncer;

    @AfterEach
    void stop() throws InterruptedException {
        if (bouncer != null) {
            bouncer.destroyForcibly().waitFor();
        }
    }

    @Test
    void aSweepRunsInSessionMode() throws Exception {
        TestingCli cli = new TestingCli(folder);
        cli.environment.put(DatabaseUrl.VARIABLE, start("session"));
        cli.write("cases.jsonl", "{\"prompt\": \"Say yes.\", \"expected\": \"yes\"}\n");

        cli.run("run cases.jsonl --models oracle --repeats 20").expect(0);

        assertThat(cli.model("oracle").path("passed").asInt()).isEqualTo(20);
    }

    @Test
    void everyConnectionHasItsSettingsAndALockEndsWithItsClient() throws Exception {
        try (Database database = open(start("session"))) {
            assertThat(together(8, () -> ask(database, "SELECT count(*), pg_sleep(0.05) FROM sweep")))
                    .containsOnly("0");
            SqlConnection holder = await(database.connect());
            await(holder.query("SELECT pg_advisory_lock(7), count(*) FROM sweep")
                    .execute());
            assertThat(ask(database, "SELECT pg_try_advisory_lock(7)")).isEqualTo("false");
            await(holder.close());
            Eventually.holds(
                    () -> ask(database, "SELECT pg_try_advisory_lock(7)").equals("true"));
        }
    }

    @Test
    void transactionModeIsRefused() throws Exception {
        String url = start("transaction");
        assertThatThrownBy(() -> open(url)).isInstanceOf(UserError.class).hasMessageContaining("pool_mode = session");
    }

    private String start(String mode) throws Exception {
        HostMachine host = TestingHosts.here();
        Optional<Path> program = host.program("pgbouncer");
        assumeTrue(program.isPresent(), "pgbouncer is missing; scripts/setup --tests unpacks it");
        DatabaseAddress server = TestingDatabase.newDatabase("");
        int port;
        try (ServerSocket free = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            port = free.getLocalPort();
        }
        Path users = Files.writeString(
                folder.resolve("users.txt"), "\"%s\" \"%s\"\n".formatted(server.user(), server.password()));
        Path settings = Files.writeString(
                folder.resolve("pgbouncer.ini"), """
                [databases]
                * = host=%s port=%d
                [pgbouncer]
                listen_addr = 127.0.0.1
                listen_port = %d
                unix_socket_dir =
                auth_type = scram-sha-256
                auth_file = %s
                pool_mode = %s
                """.formatted(server.host(), server.port(), port, users, mode));
        Path log = folder.resolve("pgbouncer.log");
        // Like Postgres, it does not run as root.
        bouncer = PostgresAccount.choose(host)
                .command(host, List.of(program.get().toString(), settings.toString()))
                .start(log);
        Eventually.holds(() -> !bouncer.isAlive() || Files.readString(log).contains("process up"));
        assertThat(bouncer.isAlive()).as(Files.readString(log)).isTrue();
        return TestingDatabase.url(server).replace(":" + server.port() + "/", ":" + port + "/");
    }
}
