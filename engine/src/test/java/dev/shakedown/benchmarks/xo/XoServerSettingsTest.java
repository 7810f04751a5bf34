package dev.shakedown.benchmarks.xo;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.benchmarks.xo.proxy.OwnershipMark;
import dev.shakedown.benchmarks.xo.rpc.XoAccount;
import dev.shakedown.benchmarks.xo.rpc.XoNames;
import dev.shakedown.benchmarks.xo.simulator.SimulatedHardware;
import dev.shakedown.benchmarks.xo.simulator.XoSimulator;
import dev.shakedown.plugin.TestingContexts;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.ResourceReaper;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Secrets;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.net.PfxOptions;
import io.vertx.core.net.SocketAddress;
import io.vertx.junit5.VertxExtension;
import java.io.IOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.KeyStore;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;

/** The simulator over a socket, and the configuration that leads to a server. */
@Timeout(300)
@ExtendWith(VertxExtension.class)
class XoServerSettingsTest {
    static final String BASE_RESOURCES =
            "pool: lab, template: Ubuntu 22.04, network: " + XoNames.NETWORK + ", storage: Local storage";

    private Vertx vertx;
    private final XoSimulator simulator = new XoSimulator(SimulatedHardware.DEFAULT, 1);
    private final XoAccount account = new XoAccount(XoNames.USER, XoNames.PASSWORD);

    @TempDir
    Path folder;

    @BeforeEach
    void takeVertx(Vertx vertx) {
        this.vertx = vertx;
    }

    private int listen(HttpServerOptions options) {
        return simulator.server(vertx, options, account).listen(SocketAddress.inetSocketAddress(0, "127.0.0.1"));
    }

    private XoBenchmark configure(String section) {
        HostMachine host = new HostMachine(
                Map.of("TOKEN", account.newToken(), "PASSWORD", XoNames.PASSWORD, "WRONG", "not the password"), folder);
        return XoTrials.read(
                section, node -> new XoBenchmark(node, TestingContexts.of(host, () -> vertx, node), false));
    }

    private XoBenchmark real(String server) {
        return configure("{target: real, server: {" + server + "}}");
    }

    @Test
    void servesXenOrchestrasOwnClient() throws Exception {
        HostMachine host = new HostMachine(System.getenv(), folder);
        Path modules = host.tools().resolve("xo-lib/node_modules");
        assumeTrue(
                host.program("node").isPresent() && Files.isDirectory(modules.resolve("xo-lib")),
                "node or xo-lib is missing; scripts/setup --tests installs xo-lib");
        Path script = Files.writeString(
                folder.resolve("client.cjs"), JarResources.text(XoServerSettingsTest.class, "xo-lib-client.cjs"));
        ProcessBuilder node = new ProcessBuilder(
                        host.program("node").orElseThrow().toString(),
                        script.toString(),
                        "ws://127.0.0.1:" + listen(new HttpServerOptions()))
                .redirectError(ProcessBuilder.Redirect.DISCARD);
        node.environment().put("NODE_PATH", modules.toString());

        assertThat(new String(node.start().getInputStream().readAllBytes(), UTF_8))
                .isEqualToIgnoringWhitespace("""
            {"user": "admin@admin.net", "anonymous": "2 not enough permissions", "wrongPassword": "3 invalid credentials",
             "start": "7 no hosts available", "states": ["Halted"], "left": 0, "notified": ["all enter", "all exit"]}
            """);
    }

    @Test
    void pagesNeedTheTokenAndSayThatTheyAreSimulated() throws Exception {
        try (XoTarget.Share share = new SimulatedTarget(() -> vertx)
                        .open(
                                new TestingTrial(TestingTrial.newTask(Environment.NONE, null, Map.of())),
                                XoTrials.read("type: xo", XoOptions::read));
                HttpClient browser = HttpClient.newBuilder()
                        .proxy(HttpClient.Builder.NO_PROXY)
                        .build()) {
            XoWebAccess webAccess = share.webAccess();
            HttpRequest.Builder page =
                    HttpRequest.newBuilder(webAccess.address().resolve("v5/"));
            HttpRequest link = HttpRequest.newBuilder(webAccess.address().resolve("signin?token=" + webAccess.token()))
                    .build();

            assertThat(browser.send(page.build(), HttpResponse.BodyHandlers.discarding())
                            .headers()
                            .firstValue("Location"))
                    .contains("/signin");
            assertThat(browser.send(link, HttpResponse.BodyHandlers.discarding())
                            .headers()
                            .allValues("Set-Cookie"))
                    .singleElement()
                    .asString()
                    .startsWith("token=" + webAccess.token());
            assertThat(browser.send(
                                    page.header("Cookie", "token=" + webAccess.token())
                                            .build(),
                                    HttpResponse.BodyHandlers.ofString())
                            .body())
                    .contains("SIMULATED");
            assertThat(webAccess.toString()).doesNotContain(webAccess.token());
        }
    }

    @Test
    void signsInWithATokenOrAPasswordAndSaysWhatIsWrong() throws Exception {
        String url = "url: 'http://127.0.0.1:" + listen(new HttpServerOptions()) + "/', ";

        assertThat(real(url + "token_env: TOKEN, " + BASE_RESOURCES).examine()).contains("real", "19 GiB");
        assertThat(real(url + "username: admin@admin.net, password_env: PASSWORD, reserve_gib: 0, " + BASE_RESOURCES)
                        .examine())
                .contains("20 GiB");
        assertThatThrownBy(real(url + "username: admin@admin.net, password_env: WRONG, " + BASE_RESOURCES)::examine)
                .isInstanceOf(UserError.class)
                .hasMessageContaining("invalid credentials")
                .hasMessageNotContaining("not the password");
        assertThatThrownBy(real(url + "token_env: UNSET, " + BASE_RESOURCES)::examine)
                .hasMessageContaining("UNSET, which xo.server names, is not set");
        assertThatThrownBy(real(url + "token_env: TOKEN, " + BASE_RESOURCES.replace("22.04", "9"))::examine)
                .hasMessageContainingAll("xo.server.template", "It has: Other install media, Ubuntu 22.04");
        assertThat(configure("server: {" + url + "token_env: TOKEN, " + BASE_RESOURCES + "}")
                        .isSimulated())
                .isTrue();
    }

    @Test
    void checksTheCertificateUnlessToldNotTo() throws Exception {
        Path keys = folder.resolve("keys.p12");
        String keytool =
                Path.of(System.getProperty("java.home"), "bin", "keytool").toString();
        assertThat(new ProcessBuilder(
                                keytool,
                                "-genkeypair",
                                "-keyalg",
                                "EC",
                                "-alias",
                                "xo",
                                "-dname",
                                "CN=xo",
                                "-ext",
                                "san=ip:127.0.0.1",
                                "-storepass",
                                "for-tests",
                                "-keystore",
                                keys.toString())
                        .start()
                        .waitFor())
                .isZero();
        byte[] certificate = KeyStore.getInstance(keys.toFile(), "for-tests".toCharArray())
                .getCertificate("xo")
                .getEncoded();
        Files.writeString(
                folder.resolve("ca.pem"),
                "-----BEGIN CERTIFICATE-----\n" + Base64.getMimeEncoder().encodeToString(certificate)
                        + "\n-----END CERTIFICATE-----\n");
        int port = listen(new HttpServerOptions()
                .setSsl(true)
                .setKeyCertOptions(new PfxOptions().setPath(keys.toString()).setPassword("for-tests")));
        String server = "url: 'wss://127.0.0.1:" + port + "', token_env: TOKEN, " + BASE_RESOURCES;

        assertThatThrownBy(real(server)::examine).isInstanceOf(UserError.class).hasMessageContaining("cert");
        assertThat(real(server + ", ca_file: ca.pem").examine()).startsWith("real");
        assertThat(real(server + ", insecure: true").examine()).startsWith("real");
        assertThatThrownBy(real(server.replace("127.0.0.1", "localhost") + ", ca_file: ca.pem")::examine)
                .hasMessageContaining("localhost");
    }

    @Test
    void theReaperTrustsOnlyItsOwnServerAndMarks() throws Exception {
        String url = "ws://127.0.0.1:" + listen(new HttpServerOptions());
        XoCalls calls = new XoCalls(simulator);
        OwnershipMark mark = OwnershipMark.random();
        calls.on("tag.add", calls.boot("precious", 1), "tag", "production");
        calls.on("tag.add", calls.create("left", 1), "tag", mark.tag());
        ResourceReaper reaper = real("url: '" + url + "', token_env: TOKEN, " + BASE_RESOURCES)
                .reapers()
                .get("xo");

        assertThatThrownBy(() -> reaper.remove("production at " + url)).isInstanceOf(IOException.class);
        assertThatThrownBy(() -> reaper.remove(mark.tag() + " at " + url + "/other"))
                .hasMessageContaining("other server");
        assertThat(calls.names()).hasSize(2);
        reaper.remove(mark.tag() + " at " + url);
        assertThat(calls.names()).containsExactly("precious");
    }

    @Test
    void onlyAFinishedTrialIsKept() throws Exception {
        String url = "url: 'ws://127.0.0.1:" + listen(new HttpServerOptions()) + "', token_env: TOKEN, ";
        HostMachine host = new HostMachine(Map.of("TOKEN", account.newToken()), folder);
        RealTarget target = new RealTarget(
                XoTrials.read(
                        "{" + url + BASE_RESOURCES + "}", node -> XoServerSettings.read(node, host, new Secrets())),
                () -> vertx,
                true,
                RealTarget.POOL_WAIT);

        for (String name : List.of("finished", "interrupted")) {
            TestingTrial trial = new TestingTrial(TestingTrial.newTask(Environment.NONE, null, Map.of()));
            try (XoTarget.Share share = target.open(trial, XoTrials.read("quota_gib: 2", XoOptions::read))) {
                new XoCalls(share.api()).boot(name, 1);
                if (name.equals("finished")) {
                    share.finish();
                }
            }
        }

        assertThat(new XoCalls(simulator).names()).containsExactly("finished");
    }

    @Test
    void badSettingsAreNamed() {
        assertThatThrownBy(() -> configure("{target: real, provider_version: '~> 0.26'}"))
                .hasMessageContainingAll("server", "exact version");
        assertThatThrownBy(() -> real("url: 'ws://me:hunter2@127.0.0.1', " + BASE_RESOURCES))
                .hasMessageContainingAll("no user, password", "either token_env")
                .hasMessageNotContaining("hunter2");
        assertThatThrownBy(() -> XoTrials.read(
                        "{quota_gib: 30, uses: [vms], scenarios: {a: {}}, networks: [{name: a, vlan: 5000}], vms: [{memory: 1}]}",
                        XoOptions::read))
                .hasMessageContainingAll("30", "vms", "scenarios", "4094", "memory", "name");
    }
}
