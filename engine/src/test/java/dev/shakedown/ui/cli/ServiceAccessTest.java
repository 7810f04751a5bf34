package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.ui.web.ApiClient;
import dev.shakedown.ui.web.WebSocketWatcher;
import java.io.InputStream;
import java.net.InetAddress;
import java.net.ServerSocket;
import java.net.http.HttpClient;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class ServiceAccessTest {
    private static final String TOKEN = "0123456789abcdef0123";
    private static final String SWEEPS = "GET /api/v1/sweeps HTTP/1.1";

    private TestingCli cli;

    @BeforeEach
    void open(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    @Test
    void withoutATokenOnlyThisMachinesOwnPageGetsIn() throws Exception {
        try (TestingService service = new TestingService(cli, "serve")) {
            ApiClient api = service.api;
            assertThat(api.status(SWEEPS, "Host: localhost:1", "Origin: http://localhost:1"))
                    .isEqualTo(200);
            assertThat(api.status(SWEEPS, "Host: [::1]:1")).isEqualTo(200);
            assertThat(api.status(SWEEPS, "Host: site.example")).isEqualTo(403);
            assertThat(api.status(SWEEPS, "Host: 127.0.0.1.site.example")).isEqualTo(403);
            assertThat(api.status(ApiClient.upgrade(""), "Origin: http://localhost"))
                    .isEqualTo(101);
            assertThat(api.status(ApiClient.upgrade("?sweep=absent"))).isEqualTo(404);
            for (String origin : new String[] {"https://site.example", "null", "http://localhost:2"}) {
                assertThat(api.status(ApiClient.upgrade(""), "Origin: " + origin))
                        .isEqualTo(403);
                api.headers.put("Origin", origin);
                api.ask("/sweeps").expect(403);
                api.post("/sweeps", "{'suites': ['shell'], 'models': ['noop']}").expect(403);
            }
            api.headers.clear();
            api.headers.put("Content-Type", "text/plain");
            api.post("/sweeps", "{'suites': ['shell'], 'models': ['noop']}").expect(415);
            assertThat(api.get("/sweeps").path("total").asInt()).isZero();
        }
    }

    @Test
    void aTokenGuardsAllButTheHealthCheckAndTheStaticFiles() throws Exception {
        cli.environment.put("SHAKEDOWN_TOKEN", TOKEN);
        try (TestingService service = new TestingService(cli, "serve")) {
            ApiClient api = service.api;
            api.send("GET", "/healthz", null).expect(200);
            api.send("GET", "/webjars/htm/3.1.1/dist/htm.module.js", null).expect(200);
            api.send("GET", "/metrics", null).expect(401);
            api.ask("/sweeps").expect(401);
            api.post("/sweeps", "{}").expect(401);
            api.post("/session", "{'token': 'wrong'}").expect(401);
            assertThat(api.status(ApiClient.upgrade(""))).isEqualTo(401);
            assertThat(api.status(SWEEPS, "Host: a.example", "Authorization: Bearer " + TOKEN + "0"))
                    .isEqualTo(401);
            assertThat(api.status(SWEEPS, "Host: a.example", "Authorization: Bearer " + TOKEN))
                    .isEqualTo(200);

            String cookie = api.post("/session", "{'token': '" + TOKEN + "'}")
                    .expect(204)
                    .header("Set-Cookie");
            assertThat(cookie)
                    .containsIgnoringCase("HttpOnly")
                    .contains("SameSite=Strict")
                    .doesNotContain(TOKEN);
            api.headers.put("Cookie", cookie.substring(0, cookie.indexOf(';')));
            try (WebSocketWatcher watcher = api.watch("")) {
                assertThat(watcher.await(state -> true).path("sweeps")).isEqualTo(api.get("/sweeps"));
            }
            assertThat(api.send("DELETE", "/api/v1/session", null).expect(204).header("Set-Cookie"))
                    .contains("Max-Age=0");
            api.headers.put("Origin", "https://site.example");
            api.ask("/sweeps").expect(403);
        }
    }

    @Test
    void whatCannotBeServedSafelyIsRefusedAtTheStart() throws Exception {
        assertThat(cli.run("serve --host 0.0.0.0 --port 0").expect(2).err())
                .contains("needs a token", "SHAKEDOWN_TOKEN");
        assertThat(cli.run("serve --tls-key key.pem").expect(2).err()).contains("go together");
        assertThat(cli.run("serve --port 65536").expect(2).err()).contains("--port must be");
        assertThat(cli.run("serve absent.jsonl --port 0").expect(2).err()).contains("absent.jsonl");
        cli.write("empty.pem", "");
        assertThat(cli.run("serve --port 0 --tls-cert empty.pem --tls-key empty.pem")
                        .expect(2)
                        .err())
                .contains("cannot listen");
        try (ServerSocket taken = new ServerSocket(0, 1, InetAddress.getLoopbackAddress())) {
            assertThat(cli.run("serve --port " + taken.getLocalPort()).expect(2).err())
                    .contains("choose another --port");
        }
        cli.environment.put("SHAKEDOWN_TOKEN", "short");
        assertThat(cli.run("serve --port 0").expect(2).err()).contains("16 to");
    }

    @Test
    void itSpeaksTls() throws Exception {
        Path file = cli.folder.resolve("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        String arguments =
                " -genkeypair -alias own -keyalg RSA -dname CN=own -ext san=ip:127.0.0.1 -storepass secret -keystore keys.p12";
        assertThat(new ProcessBuilder((keytool + arguments).split(" ", -1))
                        .directory(cli.folder.toFile())
                        .start()
                        .waitFor())
                .isZero();
        KeyStore keys = KeyStore.getInstance("PKCS12");
        try (InputStream stream = Files.newInputStream(file)) {
            keys.load(stream, "secret".toCharArray());
        }
        cli.write("cert.pem", pem("CERTIFICATE", keys.getCertificate("own").getEncoded()));
        cli.write(
                "key.pem",
                pem("PRIVATE KEY", keys.getKey("own", "secret".toCharArray()).getEncoded()));
        TrustManagerFactory trust = TrustManagerFactory.getInstance("PKIX");
        trust.init(keys);
        SSLContext context = SSLContext.getInstance("TLS");
        context.init(null, trust.getTrustManagers(), null);
        cli.environment.put("SHAKEDOWN_TOKEN", TOKEN);
        try (TestingService service = new TestingService(cli, "serve --tls-cert cert.pem --tls-key key.pem");
                ApiClient api =
                        new ApiClient(service.address, HttpClient.newBuilder().sslContext(context))) {
            assertThat(service.address).startsWith("https://");
            assertThat(api.post("/session", "{'token': '" + TOKEN + "'}")
                            .expect(204)
                            .header("Set-Cookie"))
                    .contains("Secure");
        }
    }

    private static String pem(String label, byte[] bytes) {
        return "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n"
                .formatted(label, Base64.getMimeEncoder().encodeToString(bytes));
    }
}
