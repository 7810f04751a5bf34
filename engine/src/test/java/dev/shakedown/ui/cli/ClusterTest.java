package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.distributed.TestingTemporal;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepActivity;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.testing.Eventually;
import dev.shakedown.ui.web.ApiClient;
import dev.shakedown.ui.web.WebSocketWatcher;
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
    private PaidModelCli paid;
    private TestingCli cli;
    private TestingWorkers workers;

    @BeforeEach
    void setUp(@TempDir Path folder) throws Exception {
        TestingTemporal temporal = TestingTemporal.get();
        paid = new PaidModelCli(folder);
        cli = paid.cli;
        workers = new TestingWorkers(temporal, paid);
        paid.questions(12);
    }

    @AfterEach
    void tearDown() throws InterruptedException {
        if (workers != null) {
            answers.release(1_000);
            workers.close();
            paid.close();
        }
    }

    @Test
    void workersReuseRepliesButRunNoSweepUntilDecided() throws Exception {
        paid.chores("two");
        workers.worker("one", "--slots 2");
        run("run chores --name first").expect(0);
        paid.chores("edited");
        run("run chores --reuse first --fail-under 100%").expect(0);

        assertThat(paid.requests()).isEqualTo(4 + 1);
        assertThat(cli.model("small").at("/calls/reused").asInt()).isEqualTo(3);
        assertThat(run("run chores --models small noop --until-decided")
                        .expect(2)
                        .err())
                .contains("leave --temporal out");
    }

    private void holdAnswers() {
        paid.provider.script(request -> {
            answers.acquire();
            return PaidModelCli.right(request);
        });
    }

    private CompletableFuture<TestingCli.Result> start(String line) {
        return workers.inBackground(cli, line + workers.option());
    }

    private TestingCli.Result run(String line) {
        return cli.run(line + workers.option());
    }

    private long results() throws InterruptedException {
        return workers.store.totals().count(workers.latest()).results();
    }

    @Test
    void eachTrialGoesToAWorkerThatCanHostIt() throws Exception {
        paid.questions(2);
        cli.write("jobs/one/task.yaml", "{prompt: 7 is the number., environment: sandbox, checks: [{contains: '7'}]}");
        cli.write(
                "jobs/two/task.yaml",
                "{prompt: 8 is the number., environment: {type: sandbox}, checks: [{contains: '8'}]}");
        paid.provider.script(PaidModelCli::right);
        workers.worker("talker", "--environments none");
        TestingCli keyless = workers.machine("keyless");
        keyless.environment.remove("LAB_KEY");
        workers.worker(keyless, "--slots 2");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl jobs");

        paid.provider.awaitRequests(2);
        Eventually.holds(() -> results() == 2
                && workers.waits().stream().anyMatch(wait -> wait.detail().equals("no worker hosts 'sandbox'"))
                && workers.participants().stream()
                        .anyMatch(hand -> hand.obstacles().toString().contains("LAB_KEY")));
        workers.worker("host", "--environments sandbox");
        run.get().expect(0);

        assertThat(paid.provider.requests().stream().map(TestingWorkers::sender))
                .containsExactly("talker", "talker", "host", "host");
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(4);
    }

    @Test
    void aWorkerWithNoIncusLeavesItsTrialsToOthersAndSaysWhy() throws Exception {
        workers.worker("plain", "--slots 2");
        CompletableFuture<TestingCli.Result> run = start("run incus --models oracle");
        Eventually.holds(() -> workers.participants().stream()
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
        TestingCli one = workers.machine("one");
        one.write(
                "shakedown.yaml",
                "providers: {lab: {base_url: '%s', api_key_env: LAB_KEY}}".formatted(paid.provider.url()));
        workers.worker(one, "--slots 3");
        workers.worker("two", "--slots 3");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl");

        paid.provider.awaitRequests(3);
        Eventually.holds(() -> workers.waits().stream()
                        .filter(wait -> wait.detail().contains("all workers share"))
                        .mapToInt(SweepWait::count)
                        .sum()
                == 3);
        assertThat(paid.requests()).isEqualTo(3);
        answers.release(12);
        run.get().expect(0);
        assertThat(paid.requests()).isEqualTo(12);
    }

    @Test
    void anAllowanceAMinuteIsSpentByAllWorkersTogether() throws Exception {
        // One call uses up two hours of it.
        cli.write(
                "shakedown.yaml",
                Files.readString(cli.folder.resolve("shakedown.yaml")).replace("retries: 1", "tokens_per_minute: 1"));
        workers.worker("one", "--slots 1");
        workers.worker("two", "--slots 1");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl");
        paid.provider.awaitRequests(1);
        Eventually.holds(() -> results() > 0
                && workers.participants().size() == 2
                && workers.waits().stream()
                                .filter(wait -> wait.kind() == SweepWait.Kind.RATE_LIMIT)
                                .count()
                        >= 2);
        cli.interrupt();
        run.get().expect(130);
        assertThat(paid.requests()).isEqualTo(1);
    }

    @Test
    void theServiceHandsSweepsOverAndShowsThemLive() throws Exception {
        holdAnswers();
        workers.worker("one", "--slots 2");
        try (TestingService service = new TestingService(cli, "serve cases.jsonl" + workers.option())) {
            ApiClient api = service.api;
            assertThat(api.get("/suites").findValues("obstacle")).isNotEmpty().allMatch(JsonNode::isNull);
            api.post("/sweeps", "{'suites': ['cases'], 'models': ['small']}").expect(201);
            try (WebSocketWatcher watcher = api.watch("?sweep=latest")) {
                watcher.await(state -> state.at("/sweep/activity/trials").size() == 2);
                paid.provider.awaitRequests(2);
                api.post("/sweeps/latest/pause", null).expect(200);
                watcher.await(state -> state.at("/sweep/activity/halted").asBoolean());
                answers.release(12);
                watcher.await(state -> state.at("/sweep/counts/passed").asInt(0) == 2);
                assertThat(paid.requests()).isEqualTo(2);
            }
            api.post("/sweeps/latest/resume", null).expect(200);
            assertThat(api.awaitStatus("latest", "finished")
                            .at("/counts/passed")
                            .asInt())
                    .isEqualTo(12);
        }
        assertThat(paid.provider.requests().stream().map(TestingWorkers::sender))
                .hasSize(12)
                .containsOnly("one");
    }

    @Test
    void theBudgetHoldsForAllWorkersAndOverResumeAndExtend() throws Exception {
        workers.worker("one", "--slots 4");
        workers.worker("two", "--slots 4");
        TestingCli.Result stopped = run("run cases.jsonl --budget 0.001").expect(3);
        assertThat(stopped.err()).contains("--budget USD (a higher total)");
        assertThat(stopped.out())
                .contains("what is left of the budget of $0.001 does not cover them")
                .containsOnlyOnce("starts another trial of 'small'");
        int paidFor = paid.requests();
        assertThat(paidFor * 0.00014).isBetween(0.0004, 0.001);

        run("resume latest").expect(3);
        assertThat(paid.requests()).isEqualTo(paidFor);

        run("extend latest --repeats 2 --budget 1").expect(0);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(24);
        assertThat(paid.requests()).isEqualTo(24);
    }

    @Test
    void itPausesIsCancelledAndGoesOnHereWithinItsConcurrency() throws Exception {
        holdAnswers();
        workers.worker("one", "--slots 4");
        workers.worker("two", "--slots 4");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl --concurrency 3");
        paid.provider.awaitRequests(3);
        StoredSweep sweep = workers.latest();
        Eventually.holds(() -> workers.participants().size() == 2 && underWay(sweep) == 3);

        workers.store.controls().desire(sweep, StoredSweep.DesiredState.PAUSED);
        Eventually.holds(() -> workers.waits().stream()
                        .filter(wait -> wait.detail().contains("paused"))
                        .count()
                == 2);
        answers.release(3);
        Eventually.holds(() -> results() == 3 && underWay(sweep) == 0);
        assertThat(paid.requests()).isEqualTo(3);

        workers.store.controls().desire(sweep, StoredSweep.DesiredState.RUNNING);
        paid.provider.awaitRequests(6);
        Eventually.holds(() -> workers.store.live().activities(sweep).stream().noneMatch(SweepActivity::halted));
        workers.store.controls().desire(sweep, StoredSweep.DesiredState.CANCELLED);
        Eventually.holds(() -> isHalted(sweep));
        answers.release(100);
        run.get().expect(130);
        assertThat(workers.latest().status()).isEqualTo(StoredSweep.State.CANCELLED);
        assertThat(results()).isEqualTo(paid.requests()).isEqualTo(6);
        Eventually.holds(() -> workers.temporal.isDoneWith(sweep.id()));

        cli.environment.put("LAB_KEY", PaidModelCli.KEY);
        cli.run("resume latest").expect(0);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(12);
        assertThat(paid.requests()).isEqualTo(12);
    }

    @Test
    void aForcedCancelDropsAWorkersCalls() throws Exception {
        paid.provider.script(request -> MockReply.never());
        workers.worker("one", "--slots 2");
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl");
        paid.provider.awaitRequests(2);

        workers.store.controls().forceCancel(workers.latest());

        run.get().expect(130);
        assertThat(cli.model("small").at("/calls/lost").asInt()).isEqualTo(2);
    }

    @Test
    void whoeverGetsCtrlCKeepsTheCallsThatWereSent() throws Exception {
        holdAnswers();
        TestingCli leaver = workers.machine("leaver");
        CompletableFuture<TestingCli.Result> worker =
                workers.inBackground(leaver, "worker --slots 2" + workers.option());
        CompletableFuture<TestingCli.Result> run = start("run cases.jsonl");
        paid.provider.awaitRequests(2);
        StoredSweep sweep = workers.latest();

        leaver.interrupt();
        Eventually.holds(() -> workers.store.live().activities(sweep).stream().anyMatch(SweepActivity::halted));
        answers.release(2);
        worker.get().expect(0);
        assertThat(results()).isEqualTo(2);

        workers.worker("next", "--slots 2");
        paid.provider.awaitRequests(4);
        Eventually.holds(() -> underWay(sweep) == 2);
        cli.interrupt();
        Eventually.holds(() -> isHalted(sweep));
        answers.release(100);
        run.get().expect(130);
        assertThat(results()).isEqualTo(4);
        assertThat(paid.provider.requests().stream().map(PaidModelCli::number))
                .hasSize(4)
                .doesNotHaveDuplicates();
    }

    /** As the dashboard tells it. */
    private boolean isHalted(StoredSweep sweep) throws InterruptedException {
        return workers.store.live().activities(sweep).stream().allMatch(SweepActivity::halted);
    }

    private int underWay(StoredSweep sweep) throws InterruptedException {
        return workers.store.live().activities(sweep).stream()
                .mapToInt(SweepActivity::running)
                .sum();
    }

    @Test
    void aRefusedKeyStopsItsModelAloneAndTheSameWorkerTriesItAgain() throws Exception {
        paid.provider.script(request -> MockReply.error(401, "invalid_api_key", "Incorrect API key provided"));
        workers.worker("one", "--slots 1");
        assertThat(run("run cases.jsonl --models small oracle").expect(3).out()).contains("model 'small' was stopped");
        assertThat(paid.requests()).isEqualTo(1);
        assertThat(cli.model("oracle").path("passed").asInt()).isEqualTo(12);

        paid.provider.script(PaidModelCli::right);
        run("resume latest --retry-errors").expect(0);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(12);
    }

    @Test
    void workersFinishASweepWhoseCommandWasKilled() throws Exception {
        holdAnswers();
        workers.worker("one", "--slots 4");
        Process command = workers.asProcess(cli, "run cases.jsonl" + workers.option());
        paid.provider.awaitRequests(4);
        command.destroyForcibly().waitFor();
        Eventually.holds(() -> !workers.store.handovers().all().getFirst().led());
        assertThat(workers.latest().status()).isEqualTo(StoredSweep.State.RUNNING);
        assertThat(cli.run("delete latest").expect(2).err()).contains("already running");

        answers.release(12);
        Eventually.holds(() -> workers.latest().status() == StoredSweep.State.FINISHED);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(12);
        assertThat(paid.requests()).isEqualTo(12);
    }
}
