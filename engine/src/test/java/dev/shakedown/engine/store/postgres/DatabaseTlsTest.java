package dev.shakedown.engine.store.postgres;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.UserError;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostCommand;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.security.KeyStore;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Against a real server that takes only TLS, with a certificate for localhost and not for 127.0.0.1. */
class DatabaseTlsTest extends WithVertx {
    private static final AtomicInteger COUNT = new AtomicInteger();
    private static final String STORE_PASSWORD = "testing";

    @TempDir
    static Path home;

    private static PrivateCluster cluster;
    private static DatabaseAddress admin;

    @BeforeAll
    static void startServer() throws Exception {
        HostMachine host = TestingHosts.here("SHAKEDOWN_HOME", home.toString());
        ClusterFolder folder = new ClusterFolder(host);
        PrivateCluster.join(host, new Secrets()).close();

        certify("other");
        certify("server");
        for (String file : List.of("server.crt", "server.key")) {
            Path copy = Files.copy(home.resolve(file), folder.data().resolve(file));
            Files.setPosixFilePermissions(copy, PosixFilePermissions.fromString("rw-------"));
            Files.setOwner(copy, Files.getOwner(folder.data()));
        }
        Files.writeString(folder.data().resolve("postgresql.auto.conf"), "ssl = on\nfsync = off\n");
        Files.writeString(
                folder.data().resolve("pg_hba.conf"),
                "host postgres all all scram-sha-256\nhostssl all all all scram-sha-256\n");
        cluster = PrivateCluster.join(host, new Secrets());
        admin = cluster.address();
    }

    @AfterAll
    static void stopServer() {
        cluster.close();
    }

    /** Each gets an empty database, so that Flyway's driver has to connect too. */
    @ParameterizedTest
    @CsvSource({
        "127.0.0.1, ''",
        "127.0.0.1, sslmode=allow",
        "127.0.0.1, sslmode=require",
        "127.0.0.1, sslmode=require&channel_binding=require",
        "127.0.0.1, sslmode=require&sslrootcert=server.crt",
        "127.0.0.1, sslmode=verify-ca&sslrootcert=server.crt",
        "localhost, sslmode=verify-full&sslrootcert=server.crt"
    })
    void connects(String name, String query) throws Exception {
        try (Database database = open(name, query)) {
            assertThat(ask(database, "SELECT ssl FROM pg_stat_ssl WHERE pid = pg_backend_pid()"))
                    .isEqualTo("true");
            Await.await(Await.await(database.connect()).close());
        }
    }

    @ParameterizedTest
    @CsvSource({
        "localhost, sslmode=disable, no encryption",
        "localhost, sslmode=require&sslrootcert=other.crt, sslrootcert",
        "localhost, sslmode=verify-ca&sslrootcert=other.crt, sslrootcert",
        "localhost, sslrootcert=system, sslrootcert",
        "127.0.0.1, sslmode=verify-full&sslrootcert=server.crt, names the host"
    })
    void refuses(String name, String query, String reason) {
        assertThatThrownBy(() -> open(name, query))
                .isInstanceOf(UserError.class)
                .hasMessageStartingWith("Cannot use")
                .hasMessageContaining(reason);
    }

    @ParameterizedTest
    @CsvSource({"server.crt, localhost, true", "other.crt, localhost, false", "server.crt, 127.0.0.1, false"})
    void bothClientsVerifyAsTheVariablesSay(String roots, String name, boolean trusted) throws Exception {
        HostMachine host = new HostMachine(
                Map.of(DatabaseUrl.VARIABLE, url(name, ""), "PGSSLMODE", "verify-full", "PGSSLROOTCERT", roots), home);
        DatabaseAddress address = DatabaseUrl.parse(host.variables().get(DatabaseUrl.VARIABLE), host, secrets);
        if (trusted) {
            open(host).close();
        } else {
            assertThatThrownBy(() -> open(host)).hasMessageContaining("PGSSLROOTCERT");
            assertThatThrownBy(() -> address.dataSource().getConnection()).isInstanceOf(SQLException.class);
        }
    }

    private Database open(String name, String query) throws InterruptedException {
        return open(new HostMachine(Map.of(DatabaseUrl.VARIABLE, url(name, query), "HOME", home.toString()), home));
    }

    private static String url(String name, String query) {
        String database = "tls_" + COUNT.incrementAndGet();
        TestingDatabase.execute(admin, "CREATE DATABASE " + database);
        return "postgres://shakedown:" + admin.password() + "@" + name + ":" + admin.port() + "/" + database + "?"
                + query;
    }

    /** Writes a self-signed NAME.crt and its NAME.key. */
    private static void certify(String name) throws Exception {
        Path file = home.resolve(name + ".p12");
        List<String> command = new ArrayList<>(List.of(
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString(), "-keystore", file.toString()));
        command.addAll(List.of(("-genkeypair -keyalg EC -dname CN=localhost -ext san=dns:localhost -alias " + name
                        + " -storepass " + STORE_PASSWORD)
                .split(" ", -1)));
        HostCommand.Result keytool = HostCommand.of(command).ask("");
        assertThat(keytool.exitCode()).as(keytool.text()).isZero();

        KeyStore store = KeyStore.getInstance(file.toFile(), STORE_PASSWORD.toCharArray());
        writePem(name + ".crt", "CERTIFICATE", store.getCertificate(name).getEncoded());
        writePem(
                name + ".key",
                "PRIVATE KEY",
                store.getKey(name, STORE_PASSWORD.toCharArray()).getEncoded());
    }

    private static void writePem(String file, String kind, byte[] content) throws IOException {
        Files.writeString(
                home.resolve(file),
                "-----BEGIN " + kind + "-----\n" + Base64.getMimeEncoder().encodeToString(content) + "\n-----END "
                        + kind + "-----\n");
    }
}
