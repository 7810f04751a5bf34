package dev.shakedown.engine.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import org.junit.jupiter.api.Test;

class PrivateClusterTest extends WithCluster {
    @Test
    void isDurableAndClosedToOthers() throws Exception {
        try (Database database = open(host)) {
            assertThat(
                            ask(
                                    database,
                                    "SELECT concat_ws('|', current_setting('fsync'), current_setting('synchronous_commit'),"
                                            + " current_setting('listen_addresses'), current_setting('unix_socket_directories'))"))
                    .isEqualTo("on|on|127.0.0.1|");
            assertThat(ask(database, "SELECT string_agg(DISTINCT auth_method, ',') FROM pg_hba_file_rules"))
                    .isEqualTo("scram-sha-256");
            assertThat(mode(folder.path())).isEqualTo("rwx------");
            assertThat(mode(folder.passwordFile())).isEqualTo("rw-------");
            assertThat(secrets.mask(folder.password())).isEqualTo("[secret]");
            assertThatThrownBy(() -> open("postgres://shakedown:guess@127.0.0.1:" + server().port() + "/postgres"))
                    .hasMessageContaining("password authentication failed");
            tell(database, "CREATE TABLE kept AS SELECT 'still here'");
        }
        assertThat(isRunning()).isFalse();
        try (Database database = open(host)) {
            assertThat(ask(database, "TABLE kept")).isEqualTo("still here");
        }
    }

    @Test
    void sharesNoSessionKeyOrPipeWithTheCommand() throws Exception {
        assumeTrue(Files.exists(Path.of("/proc/self/stat")), "it looks at the server through /proc");
        try (OtherProcess other = new OtherProcess(host).ready();
                Database database = open(host)) {
            String pid = Long.toString(server().pid());
            String[] stat = Files.readString(Path.of("/proc", pid, "stat")).split(" ", -1);
            assertThat(List.of(stat[4], stat[5]))
                    .as("process group and session")
                    .containsOnly(pid);
            tell(database, "CREATE TABLE seen (line text)");
            tell(database, "COPY seen FROM PROGRAM 'env; readlink /proc/" + pid + "/fd/[012]'");
            assertThat(ask(database, "SELECT string_agg(line, ' ') FROM seen"))
                    .contains("PGDATA=", "/dev/null", "server.log")
                    .doesNotContain("sk-private", "pipe:");
        }
    }

    @Test
    void usersInOneProcessShareAServerThatTheLastStops() throws Exception {
        List<Database> users = together(3, () -> open(host));
        Path link = Files.createSymbolicLink(scratch.resolve("link"), host.home());
        try (Database last = open(TestingHosts.here("SHAKEDOWN_HOME", link.toString()))) {
            long pid = server().pid();
            users.forEach(Database::close);
            users.forEach(Database::close);
            new OtherProcess(host).ready().close();
            assertThat(ask(last, "SELECT 1")).isEqualTo("1");
            assertThat(server().pid()).isEqualTo(pid);
        }
        assertThat(isRunning()).isFalse();
        users.getFirst().revive();
        assertThat(isRunning()).as("a closed database stays closed").isFalse();
    }

    @Test
    void processesThatStartTogetherShareAServerThatTheLastStops() throws Exception {
        try (OtherProcess first = new OtherProcess(host);
                OtherProcess second = new OtherProcess(host)) {
            first.ready();
            second.ready();
            open(host).close();
            first.close();
            assertThat(isRunning()).isTrue();
        }
        assertThat(isRunning()).isFalse();
        assertThat(Files.readString(folder.log())).containsOnlyOnce("ready to accept connections");
    }

    @Test
    void stopsEvenForAnInterruptedThread() throws Exception {
        Database database = open(host);
        Thread.currentThread().interrupt();
        database.close();
        assertThat(Thread.interrupted()).isTrue();
        assertThat(isRunning()).isFalse();
    }

    @Test
    void rootNeedsNoUserNamespace() throws Exception {
        assumeTrue(host.isRoot() && host.program("setpriv").isPresent(), "it needs root and setpriv");
        try (Database database = open(host)) {
            tell(database, "CREATE TABLE kept AS SELECT 'still here'");
        }
        Path bin = script("unshare", "exit 1").getParent();
        HostMachine confined = with("PATH", bin + ":" + host.variable("PATH").orElseThrow());
        for (HostMachine next : List.of(confined, host)) {
            try (Database database = open(next)) {
                assertThat(ask(database, "TABLE kept")).isEqualTo("still here");
            }
            assertThat(isRunning()).isFalse();
        }

        Files.move(folder.data(), scratch.resolve("earlier"));
        open(confined).close();
        assertThat(Files.getAttribute(folder.data(), "unix:uid")).isNotEqualTo(0);

        script("setpriv", "exit 1");
        assertThatThrownBy(() -> open(confined)).isInstanceOf(UserError.class).hasMessageContaining("ordinary user");
    }

    @Test
    void rootLeavesAnotherUsersDatabaseAlone() throws Exception {
        assumeTrue(host.isRoot(), "only root can give a folder away");
        Files.setAttribute(Files.createDirectories(folder.path()), "unix:uid", 12_345);
        assertThatThrownBy(() -> open(host)).isInstanceOf(UserError.class).hasMessageContaining("belongs to");
        assertThat(folder.path()).isEmptyDirectory();
    }

    @Test
    void refusesADatabaseThatAnotherContainerUses() throws Exception {
        try (OtherProcess other = new OtherProcess(host).ready()) {
            Files.write(folder.path().resolve("lock"), new byte[] {0, 1, 'x'});
            assertThatThrownBy(() -> open(host))
                    .isInstanceOf(UserError.class)
                    .hasMessageContaining("another container");
            assertThat(isRunning()).isTrue();
        }
    }

    @Test
    void saysHowToGetTheVersionThatMadeTheData() throws Exception {
        Files.writeString(Files.createDirectories(folder.data()).resolve("PG_VERSION"), "99\n");
        assertThatThrownBy(() -> open(host))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("made by Postgres 99", "postgresql=99", "upgrade");
    }

    @Test
    void takesTheNewestProgramsButKeepsToThoseThatMadeTheData() throws Exception {
        int major = PostgresPrograms.newest(host).major();
        HostMachine upgraded = with("SHAKEDOWN_TOOLS", scratch);
        open(host).close();
        fakePrograms(99);
        assertThat(PostgresPrograms.newest(upgraded).major()).isEqualTo(99);
        assertThat(PostgresPrograms.of(
                                folder.data(), with("PATH", scratch.resolve("bin") + ":" + System.getenv("PATH")))
                        .major())
                .isEqualTo(major);
    }

    @Test
    void refusesOldPrograms() throws Exception {
        fakePrograms(14);
        assertThatThrownBy(() -> open(with("SHAKEDOWN_POSTGRES_BIN", scratch.resolve("bin"))))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("15 or later", "has version 14", "scripts/setup");
    }

    @Test
    void namesAHomeThatIsNoFolder() throws Exception {
        Files.createFile(host.home());
        assertThatThrownBy(() -> open(host))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll(host.home().toString(), "SHAKEDOWN_HOME");
        Files.delete(host.home());
    }

    private void fakePrograms(int major) throws IOException {
        for (String name : List.of("pg_ctl", "initdb", "postgres")) {
            script(name, "echo '" + name + " (PostgreSQL) " + major + ".1'");
        }
    }

    private static String mode(Path path) throws IOException {
        return PosixFilePermissions.toString(Files.getPosixFilePermissions(path));
    }
}
