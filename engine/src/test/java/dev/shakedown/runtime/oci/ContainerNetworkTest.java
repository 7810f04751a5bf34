package dev.shakedown.runtime.oci;

import static dev.shakedown.runtime.oci.ContainerRuntimeTest.script;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.Guest;
import dev.shakedown.spi.FileTree;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.nio.ByteBuffer;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import org.junit.jupiter.api.Test;

class ContainerNetworkTest {
    private static ContainerGuest start(List<String> allowed, boolean network, Map<String, String> files)
            throws Exception {
        return TestingContainers.host(new ContainerSettings(Set.of(), Set.of(), allowed, null, null, 100))
                .runtime(new ContainerRequest(
                        files.containsKey("Dockerfile") ? null : TestingContainers.BASE_IMAGE,
                        FileTree.ofText(files),
                        ContainerCaps.DEFAULT,
                        network,
                        null,
                        null,
                        Map.of(),
                        null,
                        ContainerRequest.BUILD_LIMIT,
                        false))
                .start(TestingContainers.newTrial());
    }

    /** The host's own address on the containers' bridge. The kernel gives its bytes backwards. */
    private static InetAddress gateway(Guest guest) throws Exception {
        String hex = script(guest, "grep -P '^eth0\\t00000000' /proc/net/route | cut -f3");
        return InetAddress.getByAddress(ByteBuffer.allocate(4)
                .putInt(Integer.reverseBytes(Integer.parseUnsignedInt(hex, 16)))
                .array());
    }

    @Test
    void aServiceOfTheHostIsReachedOnlyByATaskWithANetworkAndTheUsersLeave() throws Exception {
        assumeTrue(!TestingContainers.host().connection().engine().rootless(), "a rootless bridge is not the host's");
        try (ContainerGuest usual = start(List.of(), true, Map.of());
                ServerSocket service = new ServerSocket(0, 10, gateway(usual))) {
            String address = service.getInetAddress().getHostAddress();
            String connect = ": </dev/tcp/" + address + "/" + service.getLocalPort() + " && echo reached";
            assertThat(script(usual, connect)).contains("refused");
            assertThat(script(usual, "cat /etc/hosts")).containsPattern("(?m)^[\\d.]+\\s.*\\bmain\\b");
            long rights = Long.parseLong(script(usual, "grep CapBnd /proc/self/status | cut -f2"), 16);
            assertThat(rights & (1 << 12 | 1 << 13)).as("NET_ADMIN and NET_RAW").isZero();

            try (ContainerGuest allowed = start(List.of(address), true, Map.of())) {
                assertThat(script(allowed, connect)).isEqualTo("reached");
                allowed.setNetwork(false);
                assertThat(script(allowed, connect)).contains("refused");
                allowed.setNetwork(true);
                assertThat(script(allowed, connect)).isEqualTo("reached");
            }
            String two = "services: {other: {image: '" + TestingContainers.BASE_IMAGE + "', command: sleep 600}}";
            try (ContainerGuest closed = start(List.of(address), false, Map.of("compose.yaml", two))) {
                closed.setNetwork(true);
                assertThat(script(closed, connect)).contains("refused");
            }
        }
    }

    @Test
    void aBuildReachesAServiceOfTheHostOnlyWithTheUsersLeaveAndHasACapOnMemory() throws Exception {
        ContainerEngine engine = TestingContainers.host().connection().engine();
        assumeTrue(!engine.rootless(), "a rootless bridge is not the host's");
        try (ContainerGuest usual = start(List.of(), true, Map.of());
                ServerSocket service = new ServerSocket(0, 10, gateway(usual))) {
            String address = service.getInetAddress().getHostAddress();
            for (List<String> allowed : List.of(List.<String>of(), List.of(address))) {
                String dockerfile =
                        """
                        FROM %s
                        RUN bash -c ': %s </dev/tcp/%s/%d && echo reached' >/seen 2>&1; \\
                          cat /sys/fs/cgroup/memory.max /sys/fs/cgroup/memory/memory.limit_in_bytes >/cap || true
                        """.formatted(TestingContainers.BASE_IMAGE, UUID.randomUUID(), address, service.getLocalPort());
                try (ContainerGuest built = start(allowed, false, Map.of("Dockerfile", dockerfile))) {
                    assertThat(script(built, "cat /seen")).contains(allowed.isEmpty() ? "refused" : "reached");
                    assertThat(script(built, "cat /cap"))
                            .isEqualTo(String.valueOf((engine.memoryMebibytes() / 2) << 20));
                }
            }
        }
    }
}
