package dev.shakedown.runtime.incus;

import static dev.shakedown.benchmarks.incus.TestingIncus.assertFault;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.benchmarks.incus.IncusPlugin;
import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.MachineSession;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Await;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.SocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** The real daemon over HTTPS, through a relay on loopback whose end stands for the death of the host. */
@Timeout(600)
class RemoteHostTest {
    @TempDir
    Path folder;

    private final NetClient client = TestingIncus.VERTX.createNetClient();
    private Path daemon;
    private NetServer relay;

    @BeforeEach
    void start() throws Exception {
        daemon = TestingIncus.require();
        relay = Await.await(TestingIncus.VERTX
                .createNetServer()
                .connectHandler(near -> {
                    near.pause();
                    client.connect(SocketAddress.domainSocketAddress(
                                    daemon.resolve("https.socket").toString()))
                            .onSuccess(far -> {
                                near.pipeTo(far);
                                far.pipeTo(near);
                            });
                })
                .listen(0, "127.0.0.1"));
        String openssl =
                "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:secp384r1 -sha384 -nodes -subj /CN=test -keyout key -out certificate";
        assertThat(new ProcessBuilder(openssl.split(" ", -1))
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (relay != null) {
            Await.await(relay.close());
        }
        Await.await(client.close());
    }

    @Test
    void eachSideMustKnowTheOthersCertificate() throws InterruptedException {
        assertThat(TestingIncus.incus(hosts(daemon.resolve("server.crt")), folder)
                        .examine()
                        .getLast()
                        .detail())
                .contains("does not trust this certificate");
        assertThat(TestingIncus.incus(hosts(folder.resolve("certificate")), folder)
                        .examine()
                        .getLast()
                        .detail())
                .contains("'far'", "SSL");
        assertThat(TestingIncus.incus(hosts(folder.resolve("missing")), folder)
                        .examine()
                        .getLast()
                        .detail())
                .contains("'far'", "missing");
    }

    @Test
    void whenAHostDiesItsTrialIsAnErrorAndTheNextOneMoves() throws Exception {
        String certificate = Files.readString(folder.resolve("certificate")).replaceAll("-----.*-----|\n", "");
        TestingIncus.api().post("/certificates", Map.of("type", "client", "name", "test", "certificate", certificate));
        List<String> atFirst = TestingIncus.contents();
        IncusPlugin incus = TestingIncus.incus(hosts(daemon.resolve("server.crt")), folder);
        TestingTrial doomed = TestingIncus.trial(incus, "{}", Map.of());
        MachineSession machine = TestingIncus.open(doomed);
        assertThat(machine.call("shell", Map.of("command", "echo over TLS"))).startsWith("over TLS\n");

        Await.await(relay.close());
        assertFault(() -> machine.call("shell", Map.of("command", "true")), FailureCause.ENVIRONMENT_LOST, "'far'");
        assertFault(() -> machine.read("etc/hostname"), FailureCause.ENVIRONMENT_LOST, "'far'");
        assertFault(machine::observe, FailureCause.ENVIRONMENT_LOST, "'far'");
        assertFault(machine::close, FailureCause.ENVIRONMENT_LOST, "'far'");
        String left = doomed.leases.iterator().next();

        TestingTrial next = TestingIncus.trial(incus, "instances: {box: {running: false}}", Map.of());
        try (MachineSession moved = TestingIncus.open(next)) {
            assertThat(next.leases).singleElement().asString().endsWith("unix.socket");
        }
        ResourceReaper reaper = incus.reapers().get(ProjectLease.LEASE_KIND);
        String byTheOtherWay = left.replaceFirst("@.*", "@" + daemon.resolve("unix.socket"));
        reaper.remove(byTheOtherWay);
        reaper.remove(byTheOtherWay);
        assertThat(TestingIncus.contents()).isEqualTo(atFirst);
    }

    private String hosts(Path serverCertificate) {
        return """
                hosts:
                  near: {socket: %s/unix.socket, capacity: 1}
                  far: {url: "https://127.0.0.1:%d", certificate: certificate, key: key, server_certificate: %s, capacity: 9}
                """.formatted(daemon, relay.actualPort(), serverCertificate);
    }
}
