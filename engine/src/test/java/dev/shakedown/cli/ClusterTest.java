package dev.shakedown.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.cluster.TestingTemporal;
import dev.shakedown.core.Eventually;
import dev.shakedown.core.Wait;
import dev.shakedown.model.MockReply;
import dev.shakedown.store.Activity;
import dev.shakedown.store.Sweep;
import dev.shakedown.web.ApiClient;
import dev.shakedown.web.Watcher;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Semaphore;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** Sweeps on a real Temporal server, with workers in this process. */
@Timeout(300)
class ClusterTest {
    private final Semaphore answers = new Semaphore(0);
    private Lab lab;
    private TestingCli cli;
    private Fleet fleet;

    @BeforeEach
    void setUp(@TempDir Path folder) throws Exception {
        TestingTemporal temporal = TestingTemporal.get();
        lab = new Lab(folder);
        cli = lab.cli;
        fleet = new Fleet(temporal, lab);
        lab.questions(12);
    }

    @AfterEach
    void tearDown() throws InterruptedException {
        if (fleet != null) {
            answers.release(1_000);
            fleet.close();
            lab.close();
        }
    }

    private void holdAnswers() {
        lab.provider.script(request -> {
            answers.acquire();
            return Lab.right(request);
        });
    }

    private CompletableFuture<TestingCli.Result> start(String line) {
        return fleet.inBackground(cli, line + fleet.option());
    }

    private TestingCli.Result run(String line) {
        return cli.run(line + fleet.option());
    }

    private long results() throws InterruptedException {
        return fleet.store.tallies().count(fleet.latest()).results();
    }

    @Test
    void eachTrialGoesToAWorkerThatCanHostIt() throws Exception {
        lab.questions(2);
        cli.write("jobs/one/task.yaml", "{prompt: 7 is the number., environment: sandbox, checks: [{contains: '7'}]}");
        cli.write(
                "jobs/two/task.yaml",
                "{prompt: 8 is the number., environment: {type: sandbox}, checks: [{contains: '8'}]}");
        lab.provider.script(request -> MockReply.chat(request, "1 2 7 8"));
        fleet.worker("talker", "--environments none");
        TestingCli keyless = fleet.machine("keyless");
        keyless.environment.remove("LAB_KEY");
        fleet.worker(keyless, "--slots 2");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl jobs");

        lab.provider.awaitRequests(2);
        Eventually.holds(() -> results() == 2
                && fleet.waits().stream().anyMatch(wait -> wait.detail().equals("no worker hosts 'sandbox'"))
                && fleet.hands().stream()
                        .anyMatch(hand -> hand.obstacles().toString().contains("LAB_KEY")));
        fleet.worker("host", "--environments sandbox");
        run.get().expect(0);

        assertThat(lab.provider.requests().stream().map(Fleet::sender))
                .containsExactly("talker", "talker", "host", "host");
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(4);
    }

    @Test
    void aWorkerWithNoIncusLeavesItsTrialsToOthersAndSaysWhy() throws Exception {
        fleet.worker("plain", "--slots 2");
        CompletableFuture<TestingCli.Result> run = start("run incus --models oracle");
        Eventually.holds(() -> fleet.hands().stream()
                .anyMatch(hand -> hand.obstacles().toString().contains("cannot host 'incus'")));
        cli.interrupt();
        run.get().expect(130);
        assertThat(cli.trials()).isEmpty();
    }

    @Test
    void aProvidersLimitHoldsForAllWorkersTogether() throws Exception {
        cli.write(
                "shakedown.yaml",
                Files.readString(cli.folder.resolve("shakedown.yaml")).replace("1000", "3"));
        holdAnswers();
        // A worker's own configuration of the provider does not lift the sweep's limit.
        TestingCli one = fleet.machine("one");
        one.write(
                "shakedown.yaml",
                "providers: {lab: {base_url: '%s', api_key_env: LAB_KEY}}".formatted(lab.provider.url()));
        fleet.worker(one, "--slots 3");
        fleet.worker("two", "--slots 3");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl");

        lab.provider.awaitRequests(3);
        Eventually.holds(() -> fleet.waits().stream()
                        .filter(wait -> wait.detail().contains("all workers share"))
                        .mapToInt(Wait::count)
                        .sum()
                == 3);
        assertThat(lab.requests()).isEqualTo(3);
        answers.release(12);
        run.get().expect(0);
        assertThat(lab.requests()).isEqualTo(12);
    }

    @Test
    void anAllowanceAMinuteIsSpentByAllWorkersTogether() throws Exception {
        // One call uses up two hours of it.
        cli.write(
                "shakedown.yaml",
                Files.readString(cli.folder.resolve("shakedown.yaml")).replace("retries: 1", "tokens_per_minute: 1"));
        fleet.worker("one", "--slots 1");
        fleet.worker("two", "--slots 1");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl");
        lab.provider.awaitRequests(1);
        Eventually.holds(() -> results() > 0
                && fleet.hands().size() == 2
                && fleet.waits().stream()
                                .filter(wait -> wait.kind() == Wait.Kind.RATE_LIMIT)
                                .count()
                        >= 2);
        cli.interrupt();
        run.get().expect(130);
        assertThat(lab.requests()).isEqualTo(1);
    }

    @Test
    void theServiceHandsSweepsOverAndShowsThemLive() throws Exception {
        holdAnswers();
        fleet.worker("one", "--slots 2");
        try (TestingService service = new TestingService(cli, "serve cases.jsonl" + fleet.option())) {
            ApiClient api = service.api;
            assertThat(api.get("/suites").findValues("obstacle")).isNotEmpty().allMatch(JsonNode::isNull);
            api.post("/sweeps", "{'suites': ['cases'], 'models': ['small']}").expect(201);
            try (Watcher watcher = api.watch("?sweep=latest")) {
                watcher.await(state -> state.at("/sweep/activity/trials").size() == 2);
                lab.provider.awaitRequests(2);
                api.post("/sweeps/latest/pause", null).expect(200);
                watcher.await(state -> state.at("/sweep/activity/halted").asBoolean());
                answers.release(12);
                watcher.await(state -> state.at("/sweep/counts/passed").asInt(0) == 2);
                assertThat(lab.requests()).isEqualTo(2);
            }
            api.post("/sweeps/latest/resume", null).expect(200);
            assertThat(api.awaitStatus("latest", "finished")
                            .at("/counts/passed")
                            .asInt())
                    .isEqualTo(12);
        }
        assertThat(lab.provider.requests().stream().map(Fleet::sender))
                .hasSize(12)
                .containsOnly("one");
    }

    @Test
    void theBudgetHoldsForAllWorkersAndOverResumeAndExtend() throws Exception {
        fleet.worker("one", "--slots 4");
        fleet.worker("two", "--slots 4");
        TestingCli.Result stopped = run("run cases.jsonl --budget 0.001").expect(3);
        assertThat(stopped.err()).contains("--budget USD (a higher total)");
        assertThat(stopped.out()).contains("what is left of the budget of $0.001 does not cover them");
        int paidFor = lab.requests();
        assertThat(paidFor * 0.00014).isBetween(0.0004, 0.001);

        run("resume latest").expect(3);
        assertThat(lab.requests()).isEqualTo(paidFor);

        run("extend latest --repeats 2 --budget 1").expect(0);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(24);
        assertThat(lab.requests()).isEqualTo(24);
    }

    @Test
    void itPausesIsCancelledAndGoesOnHereWithinItsConcurrency() throws Exception {
        holdAnswers();
        fleet.worker("one", "--slots 4");
        fleet.worker("two", "--slots 4");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl --concurrency 3");
        lab.provider.awaitRequests(3);
        Sweep sweep = fleet.latest();
        Eventually.holds(() -> fleet.hands().size() == 2 && underWay(sweep) == 3);

        fleet.store.controls().desire(sweep, Sweep.Desire.PAUSED);
        Eventually.holds(() -> fleet.waits().stream()
                        .filter(wait -> wait.detail().contains("paused"))
                        .count()
                == 2);
        answers.release(3);
        Eventually.holds(() -> results() == 3 && underWay(sweep) == 0);
        assertThat(lab.requests()).isEqualTo(3);

        fleet.store.controls().desire(sweep, Sweep.Desire.RUNNING);
        lab.provider.awaitRequests(6);
        Eventually.holds(() -> fleet.store.live().activities(sweep).stream().noneMatch(Activity::halted));
        fleet.store.controls().desire(sweep, Sweep.Desire.CANCELLED);
        Eventually.holds(() -> isHalted(sweep));
        answers.release(100);
        run.get().expect(130);
        assertThat(fleet.latest().status()).isEqualTo(Sweep.State.CANCELLED);
        assertThat(results()).isEqualTo(lab.requests()).isEqualTo(6);
        Eventually.holds(() -> fleet.temporal.isDoneWith(sweep.id()));

        cli.environment.put("LAB_KEY", Lab.KEY);
        cli.run("resume latest").expect(0);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(12);
        assertThat(lab.requests()).isEqualTo(12);
    }

    @Test
    void aForcedCancelDropsAWorkersCalls() throws Exception {
        lab.provider.script(request -> MockReply.never());
        fleet.worker("one", "--slots 2");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl");
        lab.provider.awaitRequests(2);

        fleet.store.controls().forceCancel(fleet.latest());

        run.get().expect(130);
        assertThat(cli.model("small").at("/calls/lost").asInt()).isEqualTo(2);
    }

    @Test
    void whoeverGetsCtrlCKeepsTheCallsThatWereSent() throws Exception {
        holdAnswers();
        TestingCli leaver = fleet.machine("leaver");
        CompletableFuture<TestingCli.Result> worker = fleet.inBackground(leaver, "worker --slots 2" + fleet.option());
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl");
        lab.provider.awaitRequests(2);
        Sweep sweep = fleet.latest();

        leaver.interrupt();
        Eventually.holds(() -> fleet.store.live().activities(sweep).stream().anyMatch(Activity::halted));
        answers.release(2);
        worker.get().expect(0);
        assertThat(results()).isEqualTo(2);

        fleet.worker("next", "--slots 2");
        lab.provider.awaitRequests(4);
        Eventually.holds(() -> underWay(sweep) == 2);
        cli.interrupt();
        Eventually.holds(() -> isHalted(sweep));
        answers.release(100);
        run.get().expect(130);
        assertThat(results()).isEqualTo(4);
        assertThat(lab.provider.requests().stream().map(Lab::number)).hasSize(4).doesNotHaveDuplicates();
    }

    /** As the dashboard tells it. */
    private boolean isHalted(Sweep sweep) throws InterruptedException {
        return fleet.store.live().activities(sweep).stream().allMatch(Activity::halted);
    }

    private int underWay(Sweep sweep) throws InterruptedException {
        return fleet.store.live().activities(sweep).stream()
                .mapToInt(Activity::running)
                .sum();
    }

    @Test
    void aRefusedKeyStopsItsModelAloneAndTheSameWorkerTriesItAgain() throws Exception {
        lab.provider.script(request -> MockReply.error(401, "invalid_api_key", "Incorrect API key provided"));
        fleet.worker("one", "--slots 1");
        assertThat(run("run cases.jsonl --models small oracle").expect(3).out()).contains("model 'small' was stopped");
        assertThat(lab.requests()).isEqualTo(1);
        assertThat(cli.model("oracle").path("passed").asInt()).isEqualTo(12);

        lab.provider.script(Lab::right);
        run("resume latest --retry-errors").expect(0);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(12);
    }

    @Test
    void workersFinishASweepWhoseCommandWasKilled() throws Exception {
        holdAnswers();
        fleet.worker("one", "--slots 4");
        Process command = fleet.asProcess(cli, "run cases.jsonl" + fleet.option());
        lab.provider.awaitRequests(4);
        command.destroyForcibly().waitFor();
        Eventually.holds(() -> !fleet.store.handovers().all().getFirst().led());
        assertThat(fleet.latest().status()).isEqualTo(Sweep.State.RUNNING);
        assertThat(cli.run("delete latest").expect(2).err()).contains("already running");

        answers.release(12);
        Eventually.holds(() -> fleet.latest().status() == Sweep.State.FINISHED);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(12);
        assertThat(lab.requests()).isEqualTo(12);
    }
}
