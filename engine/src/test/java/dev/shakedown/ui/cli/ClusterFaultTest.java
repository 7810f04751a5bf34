package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.distributed.TestingTemporal;
import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.io.InputStream;
import java.net.URI;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.CountDownLatch;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** A real Temporal server and three worker processes, on which all that can go wrong does. */
@Timeout(600)
class ClusterFaultTest {
    private static final int TRIALS = 12;
    private static final int SLOTS = 2;

    private final CountDownLatch serverIsBack = new CountDownLatch(1);
    private final CountDownLatch thawing = new CountDownLatch(1);
    private final CountDownLatch staleWorkerHasLeft = new CountDownLatch(1);
    private final Map<String, Set<Integer>> inSecondTurn = Map.of(
            "killed", ConcurrentHashMap.newKeySet(),
            "frozen", ConcurrentHashMap.newKeySet(),
            "steady", ConcurrentHashMap.newKeySet());

    @Test
    void everyTrialEndsOnceAndAsOnOneMachine(@TempDir Path folder) throws Exception {
        TestingTemporal temporal = TestingTemporal.get();
        try (PaidModelCli paid = new PaidModelCli(folder);
                TestingWorkers workers = new TestingWorkers(temporal, paid)) {
            writeSuite(paid.cli);
            // Calls are held open for as long as the faults take.
            paid.cli.write(
                    "shakedown.yaml",
                    Files.readString(folder.resolve("shakedown.yaml")).replace("retries: 1", "idle_timeout: 10m"));
            paid.provider.script(this::answerWithFaults);
            Process killed = startWorker(workers, workers.machine("killed"));
            TestingCli frozenMachine = workers.machine("frozen");
            Process frozen = startWorker(workers, frozenMachine);
            TestingCli steadyMachine = workers.machine("steady");
            Process steady = startWorker(workers, steadyMachine);
            CompletableFuture<TestingCli.Result> run =
                    workers.inBackground(paid.cli, "run jobs --budget 5 --heartbeat 5s" + workers.option());
            Eventually.holds(() -> inSecondTurn.values().stream().allMatch(trials -> trials.size() == SLOTS));
            Set<Integer> stale = Set.copyOf(of("frozen"));
            assertThat(workers.scratch).isNotEmptyDirectory();

            killed.destroyForcibly().waitFor();
            signal("STOP", frozen);
            temporal.kill();
            temporal.startAgain();
            serverIsBack.countDown();

            // The frozen worker comes back with wrong answers, while its trials are still under way elsewhere.
            try {
                Eventually.holds(() -> of("steady").containsAll(stale) || run.isDone());
            } finally {
                assertThat(of("steady"))
                        .as(
                                "the sweep: %s%nwaiting for: %s%nthe worker: %s",
                                run.isDone() ? run.get().err() : "running", workers.waits(), steadyMachine.log())
                        .containsAll(stale);
            }
            thawing.countDown();
            signal("CONT", frozen);
            Eventually.holds(() -> frozenMachine.log().contains("leaving after"));
            staleWorkerHasLeft.countDown();

            run.get().expect(0);
            assertThat(trialsCountedBy(frozenMachine) + trialsCountedBy(steadyMachine))
                    .isEqualTo(TRIALS);
            for (Process worker : List.of(frozen, steady)) {
                worker.destroy();
                assertThat(worker.waitFor()).isZero();
            }
            assertNoStoredReplyWasBoughtAgain(paid);
            assertNothingIsLeft(paid, workers);
            assertSameAsOnOneMachine(paid);
        }
    }

    private static void writeSuite(TestingCli cli) throws IOException {
        for (int number = 1; number <= TRIALS; number++) {
            cli.write("jobs/note-" + number + "/task.yaml", """
                    prompt: %d is the number. Copy the note, and say that you did. %s
                    variables: {word: secret}
                    environment: {type: sandbox, setup: 'echo {{word}} >note'}
                    solver: agent
                    checks: [{file: copy, equals: '{{word}}'}, {contains: copied}]
                    """.formatted(number, "Go on. ".repeat(20)));
        }
    }

    private MockReply answerWithFaults(MockProvider.Sent request) throws InterruptedException {
        if (isFirstTurn(request)) {
            return answer(request);
        }
        String sender = TestingWorkers.sender(request);
        boolean takenOver = of("frozen").contains(number(request));
        if (sender.equals("frozen") && thawing.getCount() > 0) {
            of(sender).add(number(request));
            thawing.await();
            return MockReply.chat(request, "A stale answer.");
        }
        if (!sender.equals("frozen")) {
            of(sender).add(number(request));
            (takenOver ? staleWorkerHasLeft : serverIsBack).await();
        }
        return answer(request);
    }

    /** Every fourth trial fails, so that the report has something to say. */
    private static MockReply answer(MockProvider.Sent request) {
        if (!isFirstTurn(request)) {
            return MockReply.chat(request, "It is copied.");
        }
        Map<String, Object> function = Map.of(
                "name",
                "shell",
                "arguments",
                Json.write(Map.of("command", number(request) % 4 == 0 ? "touch copy" : "cp note copy")));
        Map<String, Object> delta =
                Map.of("tool_calls", List.of(Map.of("id", "one", "type", "function", "function", function)));
        return MockReply.events(Json.write(Map.of(
                        "choices", List.of(Map.of("delta", delta, "finish_reason", "tool_calls")),
                        "usage", Map.of("prompt_tokens", 100, "completion_tokens", 20)))
                + "\n[DONE]");
    }

    private static void assertNoStoredReplyWasBoughtAgain(PaidModelCli paid) {
        List<MockProvider.Sent> requests = paid.provider.requests();
        assertThat(requests.stream().filter(ClusterFaultTest::isFirstTurn).map(ClusterFaultTest::number))
                .hasSize(TRIALS)
                .doesNotHaveDuplicates();
        // Only the calls that were open on the two lost workers were sent twice, and all are on the books.
        assertThat(requests).hasSize(2 * TRIALS + 2 * SLOTS);
        JsonNode calls = paid.cli.model("small").path("calls");
        assertThat(calls.path("sent").asInt() - calls.path("refused").asInt()).isEqualTo(requests.size());
        assertThat(calls.path("lost").asInt()).isEqualTo(SLOTS);
    }

    private static void assertNothingIsLeft(PaidModelCli paid, TestingWorkers workers) throws Exception {
        assertThat(workers.scratch).isEmptyDirectory();
        assertThat(paid.cli.run("clean").expect(0).out()).contains("Nothing was left behind");
        assertThat(workers.store.handovers().all()).isEmpty();
        String id = workers.latest().id();
        Eventually.holds(() -> workers.temporal.isDoneWith(id));
        StringBuilder stored = new StringBuilder();
        try (DirectoryStream<Path> files = Files.newDirectoryStream(workers.temporal.folder, "temporal.db*")) {
            for (Path file : files) {
                stored.append(Files.readString(file, StandardCharsets.ISO_8859_1));
            }
        }
        assertThat(List.of(id, PaidModelCli.KEY, "Copy the note", "It is copied"))
                .as("what Temporal has stored")
                .filteredOn(text -> stored.indexOf(text) >= 0)
                .containsExactly(id);
    }

    private static void assertSameAsOnOneMachine(PaidModelCli paid) {
        List<JsonNode> trials = comparable(paid.cli.trials());
        JsonNode report = paid.cli.report();
        assertThat(trials).hasSize(TRIALS).doesNotHaveDuplicates();
        assertThat(report.at("/models/0/passed").asInt()).isEqualTo(9);

        paid.provider.script(ClusterFaultTest::answer);
        paid.cli.environment.put("LAB_KEY", PaidModelCli.KEY);
        paid.cli.run("run jobs --budget 5").expect(0);
        assertThat(trials).isEqualTo(comparable(paid.cli.trials()));
        JsonNode alone = paid.cli.report();
        // The books rightly differ, by the calls that the faults wasted.
        for (JsonNode each : List.of(report, alone)) {
            ((ObjectNode) each.path("sweep")).remove("id");
            for (String name : List.of("calls", "cost_usd", "spent_usd", "cost_per_pass_usd")) {
                each.findParents(name).forEach(parent -> ((ObjectNode) parent).remove(name));
            }
        }
        assertThat(comparable(List.of(report))).isEqualTo(comparable(List.of(alone)));
    }

    /** Without times and the sweep's id. */
    private static List<JsonNode> comparable(List<JsonNode> documents) {
        documents.forEach(document -> {
            if (document.path("sweep").isString()) {
                ((ObjectNode) document).remove("sweep");
            }
            dropTimes(document);
        });
        return documents;
    }

    private static void dropTimes(JsonNode node) {
        if (node instanceof ObjectNode object) {
            object.remove(object.propertyNames().stream()
                    .filter(name -> name.matches(".*_(ms|at|seconds|second)"))
                    .toList());
        }
        node.forEach(ClusterFaultTest::dropTimes);
    }

    private Set<Integer> of(String worker) {
        return inSecondTurn.get(worker);
    }

    private static Process startWorker(TestingWorkers workers, TestingCli machine) throws IOException {
        return workers.asProcess(machine, "worker --metrics-port 0 --slots " + SLOTS + workers.option());
    }

    private static double trialsCountedBy(TestingCli machine) throws IOException {
        Matcher address = Pattern.compile("Metrics: (\\S+)").matcher(machine.log());
        assertThat(address.find()).as(machine.log()).isTrue();
        try (InputStream page = URI.create(address.group(1)).toURL().openStream()) {
            return new String(page.readAllBytes(), StandardCharsets.UTF_8)
                    .lines()
                    .filter(line -> line.startsWith("shakedown_trials_total{"))
                    .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                    .sum();
        }
    }

    private static void signal(String name, Process process) throws Exception {
        assertThat(new ProcessBuilder("sh", "-c", "kill -" + name + " " + process.pid())
                        .start()
                        .waitFor())
                .isZero();
    }

    private static boolean isFirstTurn(MockProvider.Sent request) {
        return !request.body().path("messages").findValuesAsString("role").contains("assistant");
    }

    private static int number(MockProvider.Sent request) {
        Matcher number =
                Pattern.compile("(\\d+) is the number").matcher(request.body().toString());
        assertThat(number.find()).isTrue();
        return Integer.parseInt(number.group(1));
    }
}
