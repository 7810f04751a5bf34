package dev.shakedown.engine.model;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Contestant;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpVersion;
import io.vertx.core.net.PfxOptions;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.net.Socket;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CountDownLatch;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** TLS, proxies, and servers that are barely there. */
class ConnectionsTest extends ClientTestBase {
    private static final String PASSWORD = "throwaway";

    @TempDir
    static Path folder;

    @BeforeAll
    static void makeCertificate() throws IOException, InterruptedException {
        keytool("-genkeypair -keyalg EC -dname CN=models.test -ext san=dns:models.test,ip:127.0.0.1");
        keytool("-exportcert -rfc -file ca.pem");
    }

    private static void keytool(String arguments) throws IOException, InterruptedException {
        List<String> command = new ArrayList<>();
        command.add(Path.of(System.getProperty("java.home"), "bin", "keytool").toString());
        command.addAll(List.of((arguments + " -alias test -keystore keys.p12 -storepass " + PASSWORD).split(" ")));
        assertThat(new ProcessBuilder(command)
                        .directory(folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
    }

    private static MockProvider secure(boolean http2, MockProvider.Script script) {
        PfxOptions keys =
                new PfxOptions().setPath(folder.resolve("keys.p12").toString()).setPassword(PASSWORD);
        return new MockProvider(
                new HttpServerOptions().setSsl(true).setUseAlpn(http2).setKeyCertOptions(keys), script);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void holdsManyCallsOpenOverTls(boolean http2) throws Exception {
        CountDownLatch together = new CountDownLatch(130);
        try (MockProvider server = secure(http2, request -> {
            together.countDown();
            together.await();
            return MockReply.chat(request, "fine");
        })) {
            Contestant contestant = contestant(
                    "base_url: '%s', ca_file: '%s', max_concurrency: 130"
                            .formatted(server.url(), folder.resolve("ca.pem")),
                    "");

            assertThat(atOnce(130, () -> ask(contestant).message().text())).containsOnly("fine");
            assertThat(server.requests())
                    .extracting(MockProvider.Sent::version)
                    .containsOnly(http2 ? HttpVersion.HTTP_2 : HttpVersion.HTTP_1_1);
        }
    }

    @Test
    void stopsAtACertificateThatIsNotTrusted() {
        try (MockProvider server = secure(true, request -> MockReply.chat(request, "fine"))) {
            Contestant contestant = contestant("base_url: '" + server.url() + "'", "");

            assertThat(failure(contestant).reason()).contains("not trusted", "ca_file");
            assertThat(contestant.stopped()).isPresent();
            assertThat(meter.settled).containsExactly("refused");
        }
    }

    @Test
    void refusesACertificateForAnotherName() {
        variables.put("SSL_CERT_FILE", folder.resolve("ca.pem").toString());
        try (MockProvider server = secure(true, request -> MockReply.chat(request, "fine"))) {
            Contestant contestant = contestant("base_url: 'https://localhost:" + server.port() + "/v1'", "");

            assertThat(failure(contestant).reason()).contains("not trusted");
            assertThat(server.requests()).isEmpty();
        }
    }

    @Test
    void namesACertificateFileThatCannotBeUsed() throws IOException {
        Path text = Files.writeString(folder.resolve("text.pem"), "not a certificate");
        String entries = "base_url: 'https://models.test', ca_file: '%s'";

        assertThatThrownBy(() -> contestant(entries.formatted(text), "")).hasMessageContaining("PEM");
        assertThatThrownBy(() -> contestant(entries.formatted(text + "x"), "")).hasMessageContaining("no such file");
    }

    @Test
    void tunnelsThroughAProxyWithoutLookingTheServerUp() throws Exception {
        try (MockProvider server = secure(true, request -> MockReply.chat(request, "fine"));
                ServerSocket proxy = listen()) {
            var head = new CompletableFuture<String>();
            trials.execute(() -> tunnel(proxy, server.port(), head));
            variables.put("HTTPS_PROXY", "http://me:p%40ss@127.0.0.1:" + proxy.getLocalPort());
            variables.put("SSL_CERT_FILE", folder.resolve("ca.pem").toString());

            assertThat(ask(contestant("base_url: 'https://models.test/v1'", ""))
                            .message()
                            .text())
                    .isEqualTo("fine");
            assertThat(head.get())
                    .startsWith("CONNECT models.test:443")
                    .contains("Basic bWU6cEBzcw==")
                    .doesNotContain(KEY);
        }
    }

    @Test
    void sendsPlainHttpThroughItsProxy() throws InterruptedException {
        variables.put("http_proxy", "127.0.0.1:" + provider.port());

        ask(contestant("base_url: 'http://model_server.test:8000/v1'", ""));

        assertThat(provider.requests().getFirst().uri()).isEqualTo("http://model_server.test:8000/v1/chat/completions");
    }

    @Test
    void stopsAtAnUnknownHost() {
        Contestant contestant = contestant("base_url: 'http://models.test/v1'", "");

        assertThat(failure(contestant).reason()).contains("http://models.test/v1", "host name is unknown");
        assertThat(contestant.stopped()).isPresent();
    }

    @Test
    void stopsWhenNothingListens() throws IOException {
        try (Socket reserved = new Socket()) {
            reserved.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0));
            Contestant contestant = contestant(
                    "base_url: 'http://127.0.0.1:" + reserved.getLocalPort() + "', retries: 1000, retry_delay: 100ms",
                    "");

            assertThat(failure(contestant).reason()).contains("cannot be reached", "the server is running");
            assertThat(contestant.stopped()).isPresent();
            assertThat(meter.settled).containsOnly("refused");
        }
    }

    @Test
    void worksWithAServerThatSendsBareJsonAndHangsUp() throws Exception {
        try (ServerSocket server = listen()) {
            var served = trials.submit(() -> {
                for (int count = 0; count < 20; count++) {
                    try (Socket client = server.accept()) {
                        String length = readHead(client).replaceFirst("(?si).*content-length: (\\d+).*", "$1");
                        client.getInputStream().skipNBytes(Long.parseLong(length));
                        client.getOutputStream()
                                .write("HTTP/1.0 200 OK\r\n\r\n{\"choices\":[{\"message\":{\"content\":\"4\"}}]}"
                                        .getBytes(UTF_8));
                    }
                }
                return true;
            });
            Contestant contestant = contestant(
                    "base_url: 'http://127.0.0.1:" + server.getLocalPort() + "', retries: 0, max_concurrency: 2",
                    "price: {input: 1, output: 1}");

            assertThat(atOnce(20, () -> ask(contestant))).allSatisfy(reply -> {
                assertThat(reply.message().text()).isEqualTo("4");
                assertThat(reply.cost())
                        .as("unknown without usage, and never zero")
                        .isNull();
            });
            assertThat(served.get()).isTrue();
        }
    }

    private static ServerSocket listen() throws IOException {
        return new ServerSocket(0, 50, InetAddress.getLoopbackAddress());
    }

    private static String readHead(Socket client) throws IOException {
        StringBuilder head = new StringBuilder();
        int next = 0;
        while (head.indexOf("\r\n\r\n") < 0 && (next = client.getInputStream().read()) >= 0) {
            head.append((char) next);
        }
        return head.toString();
    }

    private void tunnel(ServerSocket proxy, int port, CompletableFuture<String> head) {
        try (Socket client = proxy.accept();
                Socket server = new Socket(InetAddress.getLoopbackAddress(), port)) {
            head.complete(readHead(client));
            client.getOutputStream().write("HTTP/1.1 200 OK\r\n\r\n".getBytes(UTF_8));
            trials.execute(() -> copy(server, client));
            copy(client, server);
        } catch (IOException e) {
            head.completeExceptionally(e);
        }
    }

    private static void copy(Socket from, Socket to) {
        try {
            from.getInputStream().transferTo(to.getOutputStream());
        } catch (IOException e) {
            // Either side has hung up.
        }
    }
}
