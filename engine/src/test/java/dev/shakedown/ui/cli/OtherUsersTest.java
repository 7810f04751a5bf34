package dev.shakedown.ui.cli;

import static dev.shakedown.ui.listening.CurlCalls.OWN_USER;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.runtime.bubblewrap.Sandbox;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.listening.CurlCalls;
import dev.shakedown.util.HostMachine;
import java.net.InetAddress;
import java.net.NetworkInterface;
import java.nio.file.Path;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Both servers as processes, called by the user who started them and by a real second user. */
@Timeout(300)
class OtherUsersTest {
    private static final String TOKEN = "0123456789abcdef0123";
    private static final String BEARER = "Authorization: Bearer " + TOKEN;
    private static final Pattern ADDRESS = Pattern.compile("ing on (http://\\S+)\n");

    private TestingCli cli;
    private CurlCalls other;
    private Process server;

    @BeforeEach
    void open(@TempDir Path folder) {
        other = CurlCalls.otherUser();
        cli = new TestingCli(folder);
    }

    @AfterEach
    void stop() throws InterruptedException {
        if (server != null) {
            server.destroy();
            server.waitFor();
        }
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void theServiceShowsOthersOnlyItsHealthAndMetrics(String host) throws Exception {
        String url = start("serve", host);

        assertThat(OWN_USER.status(url + "/api/v1/sweeps")).isEqualTo(200);
        assertThat(OWN_USER.status("--json", "{\"suites\": [\"absent\"]}", url + "/api/v1/estimates"))
                .as("the body outlasts the wait for the system's answer")
                .isIn(400, 422);
        assertThat(other.status(url + "/api/v1/sweeps")).isEqualTo(403);
        assertThat(other.status(url + "/api/v1/events")).isEqualTo(403);
        assertThat(other.status("--json", "{}", url + "/api/v1/sweeps")).isEqualTo(403);
        assertThat(other.status("--path-as-is", url + "/metrics/../api/v1/sweeps"))
                .isEqualTo(403);
        assertThat(other.status("-H", BEARER, url + "/api/v1/sweeps")).isEqualTo(403);
        assertThat(other.status(url + "/metrics")).isEqualTo(200);
        assertThat(other.status(url + "/healthz")).isEqualTo(200);
    }

    @ParameterizedTest
    @ValueSource(strings = {"127.0.0.1", "::1"})
    void theAgentShowsOthersOnlyItsHealth(String host) throws Exception {
        String url = startAgent(host);

        assertThat(OWN_USER.status(url + "/read?path=/data/note")).isEqualTo(200);
        assertThat(OWN_USER.status("-H", "Host: site.example", url + "/read?path=/data/note"))
                .isEqualTo(403);
        assertThat(other.status(url + "/read?path=/data/note")).isEqualTo(403);
        assertThat(other.status("-X", "POST", url + "/run")).isEqualTo(403);
        assertThat(other.status(url + "/published")).isEqualTo(403);
        assertThat(other.status(url + "/healthz")).isEqualTo(200);
    }

    @Test
    void aTokenLetsOthersUseTheAgent() throws Exception {
        cli.environment.put("SHAKEDOWN_TOKEN", TOKEN);
        String note = startAgent("127.0.0.1") + "/read?path=/data/note";

        assertThat(OWN_USER.status(note)).isEqualTo(200);
        assertThat(other.status(note)).isEqualTo(401);
        assertThat(other.status("-H", BEARER + "0", note)).isEqualTo(401);
        assertThat(other.status("-H", BEARER, note)).isEqualTo(200);
    }

    /** This is how the image starts it, and its callers come through the container engine. */
    @ParameterizedTest
    @CsvSource({"'', 200", TOKEN + ", 401"})
    void beyondLoopbackTheAgentAsksOnlyForATokenThatIsSet(String token, int status) throws Exception {
        cli.environment.put("SHAKEDOWN_TOKEN", token);
        String note = startAgent("0.0.0.0").replace("0.0.0.0", "127.0.0.1") + "/read?path=/data/note";

        assertThat(OWN_USER.status(note)).isEqualTo(status);
        assertThat(other.status("-H", "Host: agent.example", note)).isEqualTo(status);
        assertThat(other.status("-H", BEARER, note)).isEqualTo(200);
    }

    private String startAgent(String host) throws Exception {
        assumeTrue(
                Sandbox.roomy(new HostMachine(cli.environment, cli.folder))
                        .problem()
                        .isEmpty(),
                "there is no sandbox");
        cli.write("data/note", "private");
        return start("agent --data data --offline --model ollama/any", host);
    }

    private String start(String command, String host) throws Exception {
        assumeTrue(
                !host.equals("::1") || NetworkInterface.getByInetAddress(InetAddress.getByName(host)) != null,
                "this machine lacks " + host);
        server = cli.start(command + " --port 0 --host " + host);
        Eventually.holds(() -> !server.isAlive() || ADDRESS.matcher(cli.log()).find());
        Matcher printed = ADDRESS.matcher(cli.log());
        assertThat(printed.find()).as(cli.log()).isTrue();
        return printed.group(1);
    }
}
