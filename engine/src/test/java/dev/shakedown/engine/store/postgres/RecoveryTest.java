package dev.shakedown.engine.store.postgres;

import static dev.shakedown.util.Await.await;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatCode;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.UserError;
import io.vertx.core.Future;
import io.vertx.sqlclient.SqlConnection;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.Test;

class RecoveryTest extends WithCluster {
    @Test
    void adoptsAndStopsTheServerOfAKilledCommand() throws Exception {
        new OtherProcess(host).ready().kill();
        long pid = server().pid();
        try (Database database = open(host)) {
            assertThat(server().pid()).isEqualTo(pid);
        }
        assertThat(isRunning()).isFalse();
    }

    @Test
    void keepsCommitsWhenEverythingIsKilledAndItsPidAndPortAreTaken() throws Exception {
        OtherProcess other = new OtherProcess(host).ready();
        try (Database database = open(host)) {
            tell(database, "CREATE TABLE kept AS SELECT 'committed'");
        }
        PidFile dead = server();
        other.kill();
        killServer(true);

        Process stranger = new ProcessBuilder("sleep", "600").start();
        Path pidFile = folder.data().resolve(PidFile.NAME);
        Files.writeString(pidFile, Files.readString(pidFile).replaceFirst("\\d+", Long.toString(stranger.pid())));
        try (ServerSocket squatter = new ServerSocket(dead.port(), 1, InetAddress.getLoopbackAddress())) {
            try (Database database = open(host)) {
                assertThat(ask(database, "TABLE kept")).isEqualTo("committed");
            }
            assertThat(stranger.isAlive()).isTrue();
        } finally {
            stranger.destroy();
        }
    }

    @Test
    void revivesAKilledServerOrFollowsAnotherProcessThatDid() throws Exception {
        try (Database database = open(host)) {
            tell(database, "CREATE TABLE kept AS SELECT 'committed'");
            SqlConnection dedicated = await(database.connect());
            killServer(false);
            for (int i = 0; i < 2; i++) {
                assertThatThrownBy(() -> await(dedicated.query("SELECT 1").execute()))
                        .matches(Database::isOutage);
            }
            assertThatThrownBy(() -> await(database.connect())).matches(Database::isOutage);
            assertThatThrownBy(() -> ask(database, "SELECT 1")).matches(Database::isOutage);

            assertThat(together(4, () -> askWithRetries(database, "TABLE kept")))
                    .containsOnly("committed");

            killServer(true);
            try (OtherProcess other = new OtherProcess(host).ready()) {
                long pid = server().pid();
                database.revive();
                await(await(database.connect()).close());
                assertThat(askWithRetries(database, "TABLE kept")).isEqualTo("committed");
                assertThat(server().pid()).isEqualTo(pid);
            }
        }
        assertThat(isRunning()).isFalse();
    }

    @Test
    void ridesOutTheCrashOfOneBackend() throws Exception {
        try (Database database = open(host)) {
            long backend = Long.parseLong(ask(database, "SELECT pg_backend_pid()"));
            Future<?> running = database.pool().query("SELECT pg_sleep(100)").execute();
            ProcessHandle.of(backend).orElseThrow().destroyForcibly();
            assertThatThrownBy(() -> await(running)).matches(Database::isOutage);
            open(host).close();
            assertThat(askWithRetries(database, "SELECT 1")).isEqualTo("1");
        }
    }

    @Test
    void startsOverAfterAnUnfinishedInitdbAndMovesOnFromATakenPort() throws Exception {
        Path unfinished = Files.createDirectories(folder.prepare().resolve("unfinished-1/base"));
        Files.writeString(folder.passwordFile(), "stale");
        try (ServerSocket squatter = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            AtomicInteger tries = new AtomicInteger();
            PostgresProcess postmaster = new PostgresProcess(
                    folder, () -> tries.getAndIncrement() == 0 ? squatter.getLocalPort() : PostgresProcess.freePort());
            assertThat(postmaster.ensureRunning()).isNotEqualTo(squatter.getLocalPort());
        }
        assertThat(unfinished.getParent()).doesNotExist();
        assertThatCode(() -> open(host).close()).doesNotThrowAnyException();
    }

    @Test
    void mendsWhatItCanAndExplainsTheRest() throws Exception {
        open(host).close();

        Files.createFile(folder.data().resolve(PidFile.NAME));
        Files.writeString(folder.passwordFile(), "forgotten");
        assertThatThrownBy(() -> open(host))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("Delete " + folder.passwordFile());
        assertThat(isRunning()).isFalse();

        Files.delete(folder.passwordFile());
        assertThatCode(() -> open(host).close()).doesNotThrowAnyException();

        Files.writeString(folder.data().resolve("postgresql.auto.conf"), "work_mem = plenty\n");
        assertThatThrownBy(() -> open(host))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("did not start", "work_mem");
    }
}
