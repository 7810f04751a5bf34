package dev.shakedown.ui.listening;

import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.util.HostMachine;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.NetworkInterface;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@Timeout(120)
class OwnSocketsTest {
    @ParameterizedTest
    @CsvSource({"system, 127.0.0.1", "system, ::1", "lsof, 127.0.0.1", "lsof, ::1"})
    void anOpenSocketOfThisUserIsOwn(String source, String host) throws Exception {
        try (ServerSocket server = listen(host);
                Socket client = new Socket(server.getInetAddress(), server.getLocalPort());
                Socket accepted = server.accept()) {
            assertThat(isOwn(source, accepted)).isTrue();
        }
    }

    /** Linux lists a closed socket as root's, and root is who runs this test. */
    @ParameterizedTest
    @CsvSource({"system, 127.0.0.1", "system, ::1", "lsof, 127.0.0.1", "lsof, ::1"})
    void anotherUsersSocketIsNotOwnEvenOnceItIsClosed(String source, String host) throws Exception {
        List<String> command = new ArrayList<>(CurlCalls.otherUser().prefix());
        try (ServerSocket server = listen(host)) {
            command.addAll(List.of("bash", "-c", "exec 3<>/dev/tcp/" + host + "/" + server.getLocalPort() + "; read"));
            Process client = new ProcessBuilder(command).start();
            try (Socket accepted = server.accept()) {
                assertThat(isOwn(source, accepted)).isFalse();
                client.getOutputStream().close();
                client.waitFor();
                assertThat(isOwn(source, accepted)).isFalse();
            } finally {
                client.destroy();
            }
        }
    }

    private static ServerSocket listen(String host) throws IOException {
        InetAddress address = InetAddress.getByName(host);
        assumeTrue(NetworkInterface.getByInetAddress(address) != null, "this machine lacks " + host);
        return new ServerSocket(0, 1, address);
    }

    private static boolean isOwn(String source, Socket accepted) throws IOException {
        boolean lsof = source.equals("lsof");
        assumeTrue(
                !lsof
                        || new HostMachine(System.getenv(), Path.of("/"))
                                .program("lsof")
                                .isPresent(),
                "lsof is missing");
        return (lsof ? new LsofSockets() : OwnSockets.ofThisSystem())
                .has((InetSocketAddress) accepted.getRemoteSocketAddress(), (InetSocketAddress)
                        accepted.getLocalSocketAddress());
    }
}
