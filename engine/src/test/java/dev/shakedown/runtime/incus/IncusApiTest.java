package dev.shakedown.runtime.incus;

import static dev.shakedown.benchmarks.incus.TestingIncus.assertFault;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.testing.QuickTier;
import java.nio.file.Path;
import java.util.ArrayDeque;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

@QuickTier
class IncusApiTest {
    private static final Map<String, Object> FAILED = Map.of("status_code", 400, "err", "no root disk");
    private FakeDaemon daemon;
    private IncusApi api;

    @BeforeEach
    void start(@TempDir Path folder) throws InterruptedException {
        daemon = new FakeDaemon(folder.resolve("s"), "lxc", "zfs");
        daemon.bodies.put("/1.0/instances", "{\"type\": \"async\", \"metadata\": {\"id\": \"7\"}}");
        api = TestingIncus.api(folder.resolve("s"));
    }

    @AfterEach
    void stop() {
        daemon.close();
    }

    @Test
    void readsAFailedOperationAsLxdReportsIt() {
        daemon.answer("/1.0/operations/7/wait", FAILED);
        assertThatThrownBy(() -> api.post("/instances", Map.of()))
                .isInstanceOf(IncusRefusal.class)
                .hasMessage("no root disk");
    }

    @Test
    void readsAFailedOperationAsIncusReportsIt() {
        daemon.bodies.put("/1.0/operations/7/wait", FakeDaemon.error(500, "something"));
        daemon.answer("/1.0/operations/7", FAILED);
        assertThatThrownBy(() -> api.post("/instances", Map.of()))
                .isInstanceOf(IncusRefusal.class)
                .hasMessage("no root disk");
    }

    @Test
    void anOperationThatNeverEndsIsNoSuccess() {
        daemon.answer("/1.0/operations/7/wait", Map.of("status_code", 103));
        assertFault(() -> api.post("/instances", Map.of()), FailureCause.ENVIRONMENT_LOST, "did not end");
    }

    @Test
    void troubleOfTheDaemonsOwnIsNoRefusal() {
        daemon.bodies.put("/1.0/a", FakeDaemon.error(503, "Daemon is shutting down"));
        daemon.bodies.put("/1.0/b", "<html>");
        assertFault(() -> api.get("/a"), FailureCause.ENVIRONMENT_LOST, "shutting down");
        assertFault(() -> api.get("/b"), FailureCause.ENVIRONMENT_LOST, "not that of Incus");
    }

    @Test
    void asksAgainForABridgeThatMetAVanishingLink() throws InterruptedException {
        String vanished = FakeDaemon.error(
                500,
                "Failed to delete bridge children interfaces: Failed to run: ip -d -j link show veth1: exit status 1");
        daemon.answer("/1.0/network-acls", Map.of());
        daemon.answer("/1.0/networks", Map.of());
        daemon.firstBodies.put("/1.0/networks", new ArrayDeque<>(List.of(vanished, vanished)));
        new IncusProject(api).createBridge("test");
        assertThat(daemon.requests).hasValue(4);

        daemon.bodies.put("/1.0/networks", vanished);
        assertThatThrownBy(() -> new IncusProject(api).createBridge("test")).isInstanceOf(IncusRefusal.class);

        daemon.firstBodies.put("/1.0/networks", new ArrayDeque<>(List.of(FakeDaemon.error(500, "no dnsmasq"))));
        assertThatThrownBy(() -> new IncusProject(api).createBridge("test")).hasMessage("no dnsmasq");
    }
}
