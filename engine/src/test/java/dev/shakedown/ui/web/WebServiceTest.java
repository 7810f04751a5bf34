package dev.shakedown.ui.web;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.app.Application;
import dev.shakedown.app.Installation;
import dev.shakedown.app.TrialSettings;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepAttempt;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepSettings;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.SweepTable;
import dev.shakedown.engine.sweep.StatusHeartbeat;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.trial.ExampleTasks;
import dev.shakedown.engine.trial.Transcript;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialResult;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialUsage;
import dev.shakedown.results.exports.TrialsExport;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.ModelRole;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.ui.listening.ListenAddress;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Secrets;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.junit5.VertxExtension;
import io.vertx.junit5.VertxTestContext;
import java.io.OutputStream;
import java.io.PrintWriter;
import java.io.StringWriter;
import java.net.InetAddress;
import java.net.Socket;
import java.net.SocketException;
import java.nio.file.Path;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.extension.ExtendWith;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** The service on a store that the test writes itself, as the processes of a sweep would. */
@ExtendWith(VertxExtension.class)
class WebServiceTest {
    private static final TrialKey FIRST = new TrialKey(0, 0, 1);
    private static final String HEALTH = "GET /healthz HTTP/1.1\r\nHost: localhost";
    private static final String KEY = "sk-0123456789";

    private Vertx vertx;
    private final SweepPlan plan = new SweepPlan(
            List.of(ExampleTasks.question("a")),
            List.of(ScriptedModels.ORACLE),
            null,
            new SweepSettings(new TrialRules(1, false, 1), 3, 3, null, null));

    private Application application;
    private SweepStore store;
    private StoredSweep sweep;
    private WebService service;
    private ApiClient api;

    @BeforeEach
    void open(Vertx vertx, @TempDir Path folder) throws Exception {
        this.vertx = vertx;
        Secrets secrets = new Secrets();
        secrets.add(KEY);
        HostMachine host = new HostMachine(new TestingCli(folder).environment, folder);
        application = new Application(
                new Installation(TestingCli.CHECKOUT), host, secrets, null, TrialSettings.USUAL, line -> {});
        store = application.store().get();
        sweep = store.sweeps()
                .create(new SweepTable.Draft(
                        null,
                        plan.settings(),
                        Map.of(),
                        List.of(StoredModel.of(ScriptedModels.ORACLE)),
                        List.of(),
                        plan.tasks()));
    }

    @AfterEach
    void close() throws Exception {
        api.close();
        service.close();
        application.close();
    }

    @Test
    void theDocumentNamesEveryRouteAndNoOther() throws Exception {
        serve(ServiceLimits.DEFAULT);
        List<String> documented = new ArrayList<>();
        api.get("/openapi.json")
                .path("paths")
                .forEachEntry((path, methods) -> methods.propertyNames()
                        .forEach(method -> documented.add(method.toUpperCase(Locale.ROOT) + " " + ApiRoutes.ROOT
                                + path.replaceAll("\\{(\\w+)}", ":$1"))));
        assertThat(service.router().getRoutes().stream()
                        .filter(route ->
                                route.getPath() != null && route.getPath().startsWith("/api"))
                        .flatMap(route -> route.methods().stream().map(method -> method + " " + route.getPath())))
                .isNotEmpty()
                .containsExactlyInAnyOrderElementsOf(documented);
    }

    @Test
    void theWorkOfSeveralProcessesIsAddedUp() throws Exception {
        serve(ServiceLimits.DEFAULT);
        ResourcePool pool = new ResourcePool("lab", 1);
        try (SweepAttempt attempt = store.begin(sweep);
                ResourcePool.Permit taken = pool.acquire(1, 0);
                StatusHeartbeat one = new StatusHeartbeat(
                        store, sweep, plan, List::of, desire -> desire != StoredSweep.DesiredState.RUNNING);
                StatusHeartbeat other = new StatusHeartbeat(
                        store, sweep, plan, List::of, desire -> desire != StoredSweep.DesiredState.RUNNING)) {
            one.on(new TrialEvent.Started(FIRST));
            one.on(new TrialEvent.Attached(FIRST, "turn-1/plan.log", "key " + KEY));
            Thread.ofVirtual().start(() -> {
                other.on(new TrialEvent.Started(new TrialKey(0, 0, 2)));
                try {
                    pool.acquire(1, 1).close();
                } catch (InterruptedException e) {
                    throw new AssertionError(e);
                }
            });
            JsonNode activity = api.await(
                            "/sweeps/latest",
                            json -> json.at("/activity/running").asInt() == 2
                                    && !json.at("/activity/waiting").isEmpty())
                    .path("activity");
            assertThat(activity.path("processes").asInt()).isEqualTo(2);
            assertThat(activity.path("waiting").toString())
                    .isEqualTo("[{\"kind\":\"pool\",\"name\":\"lab\",\"detail\":\"1 of 1 in use\",\"count\":1}]");
            JsonNode live = api.await(
                    "/sweeps/latest/trials/0-0-1",
                    json -> json.path("status").asString().equals("running"));
            assertThat(live.at("/artifacts/0/text").asString()).isEqualTo("key [secret]");
            assertThat(api.get("/sweeps/latest/trials/0-0-3").path("status").asString())
                    .isEqualTo("pending");
            api.post("/sweeps/latest/pause", null).expect(200);
            Eventually.holds(() -> one.desired() == StoredSweep.DesiredState.PAUSED
                    && other.desired() == StoredSweep.DesiredState.PAUSED);
        }
    }

    @Test
    void artifactsAreNeverServedAsPages() throws Exception {
        serve(ServiceLimits.DEFAULT);
        record(
                FIRST,
                new Transcript(
                        List.of(),
                        Map.of("turn-1/a b&c.html", "<script>1</script>"),
                        Map.of(
                                "shot.png",
                                new MessagePart.Image("image/png", "AQI="),
                                "shot.svg",
                                new MessagePart.Image("image/svg+xml", "AQID"))));
        List<String> served = new ArrayList<>();
        for (JsonNode artifact : api.get("/sweeps/latest/trials/0-0-1").path("artifacts")) {
            ApiClient.Answer answer =
                    api.send("GET", artifact.path("url").asString(), null).expect(200);
            assertThat(answer.response().body()).hasSize(artifact.path("size").asInt());
            assertThat(answer.header("X-Content-Type-Options")).isEqualTo("nosniff");
            served.add(answer.header("Content-Type"));
        }
        assertThat(served)
                .containsExactlyInAnyOrder("text/plain; charset=utf-8", "image/png", "application/octet-stream");
    }

    @Test
    void theDashboardComesWithAStrictPolicyAndNothingElseOfTheJar() throws Exception {
        serve(ServiceLimits.DEFAULT);
        ApiClient.Answer page = api.send("GET", "/", null).expect(200);
        assertThat(page.header("Content-Security-Policy"))
                .contains("default-src 'none'", "script-src 'self' 'sha256-")
                .doesNotContain("unsafe");
        api.headers.put("If-None-Match", page.header("ETag"));
        api.send("GET", "/", null).expect(304);
        api.send("GET", "/absent.js", null).expect(404);
        api.send("GET", "/webjars/preact/10.26.4/package.json", null).expect(404);
    }

    @Test
    void aLargeBodyIsRefusedBeforeItIsSent() throws Exception {
        serve(ServiceLimits.DEFAULT);
        assertThat(api.status("POST /api/v1/sweeps HTTP/1.1", "Host: localhost", "Content-Length: 65537"))
                .isEqualTo(413);
    }

    @Test
    void oddRequestsAreProblemsOfTheClient() throws Exception {
        serve(ServiceLimits.DEFAULT);
        assertThat(api.send("PUT", "/api/v1/sweeps", null).expect(405).header("Allow"))
                .isEqualTo("GET, POST");
        assertThat(api.ask("/sweeps?staus=running").expect(400).detail()).contains("did you mean 'status'");
        assertThat(api.status("GET /api/v1/sweeps?q=%zz HTTP/1.1", "Host: localhost"))
                .isEqualTo(400);
        api.send("GET", "/a".repeat(2_000), null).expect(404);
        api.send("GET", "/a".repeat(2_100), null).expect(414);
        api.send("HEAD", "/healthz", null).expect(200);
        api.headers.put("Cookie", "a".repeat(8_200));
        api.ask("/sweeps").expect(431);
    }

    @Test
    void connectionsAreBoundedAndWebsocketsCount() throws Exception {
        serve(new ServiceLimits(1_000, 3, 1, Duration.ofMinutes(5), Duration.ofMinutes(5)));
        try (Socket first = api.open(ApiClient.upgrade(""));
                Socket second = api.open(HEALTH)) {
            assertThat(ApiClient.status(first)).isEqualTo(101);
            assertThat(ApiClient.status(second)).isEqualTo(200);
            try (Socket third = api.open(ApiClient.upgrade("?sweep=latest"))) {
                assertThat(ApiClient.status(third)).as("a second topic").isEqualTo(503);
                assertThat(api.status(HEALTH)).isZero();
            }
        }
        Eventually.holds(() -> api.status(ApiClient.upgrade("?sweep=latest")) == 101);
    }

    @Test
    void aClientThatDoesNotReadIsDropped() throws Exception {
        serve(new ServiceLimits(1_000, 1, 1, Duration.ofMinutes(5), Duration.ofMillis(200)));
        // More than the kernel will buffer.
        int size = 8 << 20;
        record(
                FIRST,
                new Transcript(
                        List.of(new Transcript.Entry(ModelRole.SOLVER, Message.user("x".repeat(size)), null)),
                        Map.of()));
        try (Socket slow = api.open(ApiClient.upgrade("?sweep=latest&trial=0-0-1"))) {
            assertThat(ApiClient.status(slow)).isEqualTo(101);
            // It has the only place, so another client gets in only once it is gone.
            Eventually.holds(() -> api.status(HEALTH) == 200);
            assertThat(remainder(slow)).isLessThan(size);
        }
    }

    @Test
    void aTopicThatCannotBeReadTakesNoMoreClients(VertxTestContext test) throws Exception {
        serve(ServiceLimits.DEFAULT);
        Promise<WatchedTopic> closed = Promise.promise();
        WatchedTopic topic = new WatchedTopic(
                vertx.getOrCreateContext(),
                () -> {
                    throw HttpProblem.notFound("deleted");
                },
                new Semaphore(1),
                Duration.ofMinutes(1),
                closed::complete);
        closed.future()
                .onComplete(test.succeeding(dropped -> test.verify(() -> {
                    assertThat(dropped).isSameAs(topic);
                    test.completeNow();
                })));
    }

    @Test
    void anExportLeavesOutWhatTheSweepGainedMeanwhile() throws Exception {
        serve(ServiceLimits.DEFAULT);
        StoredSweep grown = store.sweeps().change(sweep, plan.settings(), List.of(StoredModel.of(ScriptedModels.NOOP)));
        record(FIRST, new Transcript(List.of(), Map.of()));
        record(new TrialKey(1, 0, 1), new Transcript(List.of(), Map.of()));
        for (StoredSweep read : List.of(sweep, grown)) {
            StringWriter out = new StringWriter();
            TrialsExport.write(store, TestingCli.PLUGINS.reportParts(), read, false, new PrintWriter(out));
            assertThat(out.toString()).hasLineCount(read.models().size());
        }
    }

    private static long remainder(Socket socket) throws Exception {
        try {
            return socket.getInputStream().transferTo(OutputStream.nullOutputStream());
        } catch (SocketException reset) {
            return 0;
        }
    }

    private void record(TrialKey key, Transcript transcript) throws InterruptedException {
        try (SweepAttempt attempt = store.begin(sweep);
                SweepRecorder recorder = attempt.recorder()) {
            TrialUsage effort = new TrialUsage(0, TokenUsage.NONE, null, Duration.ZERO, "");
            recorder.on(new TrialEvent.Finished(
                    key,
                    new TrialResult(
                            new TrialOutcome(null, Map.of(), List.of()), null, effort, transcript, Duration.ZERO)));
        }
    }

    private void serve(ServiceLimits limits) throws InterruptedException {
        service = new WebService(
                vertx,
                store,
                TestingCli.PLUGINS.reportParts(),
                application.sweeps(),
                null,
                application.archives(),
                null,
                limits,
                "test");
        api = new ApiClient(
                service.listen(new ServiceBinding(new ListenAddress(InetAddress.getLoopbackAddress(), 0), null, null)));
    }
}
