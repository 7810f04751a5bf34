package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.web.ApiClient;
import dev.shakedown.ui.web.WebSocketWatcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.FutureTask;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Sweeps that are steered and watched while they run. The provider answers one call for each permit. */
class ServedSweepsTest {
    private static final String START = "{'suites': ['cases'], 'models': ['small'], 'concurrency': 2}";

    private final Semaphore replies = new Semaphore(0);
    private PaidModelCli paid;

    @BeforeEach
    void open(@TempDir Path folder) throws Exception {
        paid = new PaidModelCli(folder);
        paid.questions(6);
        paid.provider.script(request -> {
            replies.acquire();
            return PaidModelCli.right(request);
        });
    }

    @AfterEach
    void close() {
        paid.close();
    }

    @Test
    void aShippedSuiteThatIsNotValidStopsNoOther() throws Exception {
        Path task = paid.cli.write("installed/config/suites/broken/one/task.yaml", "promt: Say yes.");
        Files.copy(
                TestingCli.CHECKOUT.resolve("config/shakedown.yaml"),
                paid.cli.folder.resolve("installed/config/shakedown.yaml"));
        try (TestingService service =
                new TestingService(paid.cli, paid.cli.folder.resolve("installed"), "serve cases.jsonl")) {
            ApiClient api = service.api;
            Eventually.holds(() -> service.said().contains("suite 'broken' cannot be run"));
            JsonNode suites = api.get("/suites").path("items");
            assertThat(suites.at("/0/tasks").asInt()).isEqualTo(6);
            assertThat(suites.at("/1/obstacle").asString()).contains("promt");
            api.post("/sweeps", "{'suites': ['cases'], 'models': ['noop']}").expect(201);
            String broken = "{'suites': ['broken'], 'models': ['noop']}";
            assertThat(api.post("/sweeps", broken).expect(422).detail()).contains("promt");

            Files.writeString(task, "{prompt: Say yes., checks: [{contains: 'yes'}]}");
            api.post("/estimates", broken).expect(200);
        }
    }

    @Test
    void aSweepOfAnotherCommandIsShownLivePausedAndCancelled() throws Exception {
        try (TestingService service = serve();
                WebSocketWatcher list = service.api.watch("")) {
            ApiClient api = service.api;
            assertThat(list.await(state -> true).at("/sweeps/total").asInt()).isZero();
            FutureTask<TestingCli.Result> run = new FutureTask<>(() -> paid.cli.run("run cases.jsonl --concurrency 2"));
            Thread.ofPlatform().start(run);
            JsonNode sweep = list.await(state ->
                            state.at("/sweeps/items/0/activity/running").asInt(0) == 2)
                    .at("/sweeps/items/0");
            String trial = sweep.at("/activity/trials/0/id").asString();
            paid.provider.awaitRequests(2);

            try (WebSocketWatcher watcher = api.watch("?sweep=latest&trial=" + trial)) {
                JsonNode live = watcher.await(
                                state -> state.at("/trial/messages").size() == 1)
                        .path("trial");
                assertThat(live.path("status").asString()).isEqualTo("running");
                assertThat(live.at("/messages/0/parts/0/text").asString()).contains("is the number");

                JsonNode paused =
                        api.post("/sweeps/latest/pause", null).expect(200).json();
                assertThat(paused.path("status").asString()).isEqualTo("paused");
                api.await("/sweeps/latest", json -> json.at("/activity/halted").asBoolean());
                replies.release(2);
                JsonNode ended = watcher.await(
                        state -> state.at("/trial/status").asString().equals("passed"));
                assertThat(ended.at("/trial/messages")).hasSize(2);
            }
            api.await(
                    "/sweeps/latest",
                    json -> json.at("/counts/passed").asInt() == 2
                            && json.at("/activity/running").asInt() == 0);
            assertThat(paid.requests()).isEqualTo(2);
            assertThat(api.post("/sweeps/latest/resume", "{'concurrency': 5}")
                            .expect(409)
                            .detail())
                    .contains("cancel it first");

            api.post("/sweeps/latest/resume", null).expect(200);
            paid.provider.awaitRequests(4);
            // Until the next beat, the pause's halt would pass for the cancel's.
            api.await("/sweeps/latest", json -> !json.at("/activity/halted").asBoolean());
            assertThat(api.post("/sweeps/latest/cancel", null)
                            .expect(200)
                            .json()
                            .at("/activity/stopping")
                            .asBoolean())
                    .isTrue();
            api.post("/sweeps/latest/pause", null).expect(409);
            api.await("/sweeps/latest", json -> json.at("/activity/halted").asBoolean());
            replies.release(2);
            run.get().expect(ExitCode.INTERRUPTED);
            assertThat(api.awaitStatus("latest", "cancelled")
                            .at("/counts/passed")
                            .asInt())
                    .isEqualTo(4);

            replies.release(2);
            api.post("/sweeps/latest/resume", null).expect(200);
            assertThat(api.awaitStatus("latest", "finished")
                            .at("/counts/passed")
                            .asInt())
                    .isEqualTo(6);
            assertThat(paid.requests()).isEqualTo(6);
            api.post("/sweeps/latest/cancel", null).expect(409);
        }
    }

    @Test
    void aClientThatStaysAndOneThatReconnectsBothEndUpRight() throws Exception {
        try (TestingService service = serve()) {
            ApiClient api = service.api;
            ApiClient.Answer started = api.post("/sweeps", START).expect(201);
            String path = "/sweeps/" + started.json().path("id").asString();
            assertThat(started.header("Location")).endsWith(path);
            try (WebSocketWatcher stays = api.watch("?sweep=latest")) {
                try (WebSocketWatcher leaves = api.watch("?sweep=latest")) {
                    replies.release(1);
                    leaves.await(state -> state.path("recent").size() == 1);
                }
                replies.release(5);
                JsonNode last = stays.await(
                        state -> state.at("/sweep/status").asString().equals("finished"));
                assertThat(last.path("sweep")).isEqualTo(api.get(path));
                assertThat(last.path("summary")).isEqualTo(api.get(path + "/summary"));
                assertThat(last.at("/summary/models/0/passed").asInt()).isEqualTo(6);
                assertThat(last.at("/sweep/spent_usd").asDouble()).isEqualTo(0.00084);
                assertThat(stays.messages.getFirst().path("type").asString()).isEqualTo("snapshot");
                assertThat(stays.messages.getLast().path("type").asString()).isEqualTo("update");
                try (WebSocketWatcher back = api.watch("?sweep=latest")) {
                    JsonNode snapshot = back.await(state -> true);
                    for (String part : new String[] {"sweep", "summary", "timeline", "recent"}) {
                        assertThat(snapshot.path(part)).isEqualTo(last.path(part));
                    }
                }
            }
        }
    }

    @Test
    void itSaysWhatASweepWaitsFor() throws Exception {
        Path configuration = paid.cli.folder.resolve("shakedown.yaml");
        Files.writeString(
                configuration, Files.readString(configuration).replace("max_concurrency: 1000", "max_concurrency: 1"));
        try (TestingService service = serve()) {
            ApiClient api = service.api;
            api.post("/sweeps", START).expect(201);
            JsonNode wait = api.await(
                            "/sweeps/latest",
                            json -> !json.at("/activity/waiting").isEmpty())
                    .at("/activity/waiting/0");
            assertThat(wait.toString()).contains("rate_limit", "small", "1 call in flight");
            assertThat(wait.path("count").asInt()).isEqualTo(1);

            api.post("/sweeps", START.replace("}", ", 'budget_usd': 0.002}")).expect(201);
            api.await(
                    "/sweeps/latest",
                    json -> json.at("/activity/waiting").toString().contains("budget"));
            replies.release(12);
        }
    }

    @Test
    void aKilledServiceGoesOnWithItsSweepsButNotWithOnesThatWerePaused() throws Exception {
        Process killed = paid.cli.start("serve cases.jsonl --port 0");
        String paused;
        try {
            Eventually.holds(() -> !killed.isAlive() || paid.cli.log().matches("(?s).*Serving on \\S+\n.*"));
            try (ApiClient api = new ApiClient(TestingService.addressIn(paid.cli.log()))) {
                replies.release(3);
                api.post("/sweeps", START).expect(201);
                api.await("/sweeps/latest", json -> json.at("/counts/passed").asInt() == 3);
                paused = api.post("/sweeps", START.replace("}", ", 'name': 'second'}"))
                        .expect(201)
                        .json()
                        .path("id")
                        .asString();
                api.post("/sweeps/second/pause", null).expect(200);
            }
        } finally {
            killed.destroyForcibly().waitFor();
        }
        paid.provider.script(PaidModelCli::right);
        Eventually.holds(() -> paid.cli.run("list sweeps").out().contains("interrupted"));
        try (TestingService service = serve()) {
            JsonNode finished = service.api.await(
                    "/sweeps?status=finished", json -> json.path("total").asInt() == 1);
            assertThat(finished.at("/items/0/counts/passed").asInt()).isEqualTo(6);
            assertThat(service.api.get("/sweeps/" + paused).path("status").asString())
                    .isEqualTo("paused");
            service.api.post("/sweeps/second/resume", null).expect(200);
            service.api.awaitStatus(paused, "finished");
        }
    }

    @Test
    void aStoppedServiceKeepsPaidRepliesAndGoesOnWhenItIsBack() throws Exception {
        try (TestingService service = serve()) {
            service.api.post("/sweeps", START).expect(201);
            paid.provider.awaitRequests(2);
            FutureTask<Integer> stopped = new FutureTask<>(service::stop);
            Thread.ofPlatform().start(stopped);
            service.api.await(
                    "/sweeps/latest", json -> json.at("/activity/halted").asBoolean());
            replies.release(6);
            assertThat(stopped.get()).isZero();
        }
        assertThat(paid.cli.report().at("/sweep/status").asString()).isEqualTo("interrupted");
        try (TestingService service = serve()) {
            service.api.awaitStatus("latest", "finished");
        }
        assertThat(paid.requests()).isEqualTo(6);
    }

    @Test
    void aQuotaThatWasSpentIsTriedAgainOnResume() throws Exception {
        paid.provider.script(request -> MockReply.error(429, "insufficient_quota", "No credit"));
        try (TestingService service = serve()) {
            service.api.post("/sweeps", START).expect(201);
            service.api.awaitStatus("latest", "incomplete");
            paid.provider.script(PaidModelCli::right);
            service.api.post("/sweeps/latest/resume", "{'retry_errors': true}").expect(200);
            assertThat(service.api
                            .awaitStatus("latest", "finished")
                            .at("/counts/errors")
                            .asInt())
                    .isZero();
        }
    }

    @Test
    void runServesUntilItsSweepEndsOrOnATerminalUntilCtrlC() throws Exception {
        assertThat(paid.cli
                        .run("run cases.jsonl --models oracle --serve --port 0")
                        .expect(0)
                        .err())
                .containsPattern("Dashboard: http://127.0.0.1:\\d+/#/sweeps/\\w{12}");
        assertThat(paid.cli.run("run cases.jsonl --port 0").expect(2).err()).contains("--serve");
        paid.cli.typed = "";
        try (TestingService service = new TestingService(paid.cli, "run cases.jsonl --models noop --serve")) {
            Eventually.holds(() -> service.said().contains("until Ctrl-C"));
            assertThat(service.api.get("/sweeps").path("total").asInt()).isEqualTo(2);
            assertThat(service.stop()).isZero();
        }
    }

    private TestingService serve() throws Exception {
        return new TestingService(paid.cli, "serve cases.jsonl").beforeClosing(() -> replies.release(100));
    }
}
