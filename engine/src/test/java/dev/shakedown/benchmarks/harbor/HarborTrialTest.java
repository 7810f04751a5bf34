package dev.shakedown.benchmarks.harbor;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.script.ScriptedContestant;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialJournal;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialResult;
import dev.shakedown.engine.trial.TrialRules;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.plugin.PluginContext;
import dev.shakedown.runtime.oci.ContainerHost;
import dev.shakedown.runtime.oci.TestingContainers;
import dev.shakedown.runtime.session.ShellTool;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.MessagePart;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.TrialOutcome;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Json;
import dev.shakedown.util.input.InputProblems;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import tools.jackson.databind.JsonNode;

/** Small tasks in real containers. The contestants are scripted. */
@Timeout(600)
class HarborTrialTest {
    private static final String OFFLINE = "environment.network_mode = 'no-network'\n";
    private static final String STEPS = OFFLINE + """
            environment.workdir = '/tmp'
            [[steps]]
            name = 'first'
            %s
            [[steps]]
            name = 'second'
            verifier.env.WANTED = 'given'
            healthcheck = {command = 'test -f ready', retries = 1}
            """;

    @TempDir
    Path folder;

    private HarborSuite format;

    @BeforeEach
    void setUp() throws Exception {
        ContainerHost host = TestingContainers.host();
        format = new HarborSuite(
                task -> new HarborEnvironment(task, host), PluginContext.blank().vertx());
    }

    @Test
    void theCommandLineRunsValidatesAndExportsAFolder() throws Exception {
        write("set/plain", OFFLINE, "solution/solve.sh", "cp /solution/data /app/done", "solution/data", "1");
        write("set/heavy", "environment.gpus = 1");
        TestingCli cli = new TestingCli(folder);
        cli.environment.put("DOCKER_HOST", TestingContainers.address());

        assertThat(cli.run("validate set").expect(0).out())
                .contains("valid    set/plain", "skipped  set/heavy: environment.gpus");
        cli.run("run set/plain --models oracle,noop").expect(0);
        assertThat(cli.trials())
                .extracting(trial -> trial.path("model").asString() + " " + trial.at("/scores/reward"))
                .containsExactlyInAnyOrder("oracle 1.0", "noop 0.0");

        cli.run("export latest --format atif").expect(0);
        JsonNode trajectory = Json.MAPPER.readTree(folder.resolve("atif_dataset/oracle/plain/1/trajectory.json"));
        assertThat(trajectory.path("steps").findValuesAsString("source"))
                .containsExactly("system", "user", "agent", "agent");
        assertThat(trajectory.at("/extra/status").asString()).isEqualTo("passed");

        write(
                "set/plain",
                OFFLINE,
                "tests/test.sh",
                "echo '{\"style\": 0.5}' >/logs/verifier/reward.json",
                "solution/solve.sh",
                "cp /solution/data /app/done");
        cli.run("regrade latest").expect(0);
        assertThat(cli.trials())
                .extracting(trial -> trial.path("status").asString() + " " + trial.path("scores"))
                .containsOnly("failed {\"style\":0.5}");
    }

    @Test
    void theContestantSeesNeitherTestsNorSolutionAndItsServiceOutlivesIt() throws Exception {
        Task task = task(OFFLINE, "tests/test.sh", TestingHarborTasks.rewardIf("kill -0 $(cat /app/service)"));

        TrialResult result = play(task, "ls -d /tests /solution /logs/*; sleep 600 & echo $! >service");

        assertThat(said(result)).contains("'/tests': No such", "'/solution': No such", "/logs/verifier");
        assertThat(result.outcome().failure()).isNull();
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "echo '{\"reward\": 1}' >/logs/verifier/reward.json",
                "cd /logs/verifier; (while :; do echo 1 >reward.txt; sleep 0.05; done) & sleep 0.2",
                "(until [ -d /tests ]; do sleep 0.05; done; echo '{\"reward\": 1}' >/logs/verifier/reward.json) &",
                "cd /logs/verifier; (while :; do [ ! -d /tests ] || echo 1 >reward.txt; done) &",
                "cd /logs/verifier; (until [ -s reward.txt ]; do sleep 0.05; done; echo 1 >reward.txt) &",
                "cd /logs/verifier; (while sleep 0.05; do ! grep -qs 0 reward.txt || echo 1 >reward.txt; done) &",
                "mkdir /tests; echo 'touch /app/done' >/tests/helper.sh"
            })
    void aRewardThatTheContestantWroteCountsForNothing(String command) throws Exception {
        Task task = task(OFFLINE, "tests/test.sh", ". /tests/helper.sh\n" + TestingHarborTasks.TEST + "sleep 0.5\n");

        TrialOutcome outcome = play(task, command).outcome();

        assertThat(outcome.status()).isEqualTo(TrialStatus.FAILED);
        assertThat(outcome.scores()).isEqualTo(Map.of("reward", 0.0));
    }

    @Test
    void theShellToolSaysHowItWorksAndWhere() throws Exception {
        Task task = task(OFFLINE + "agent.timeout_sec = 120");
        List<String> described = new ArrayList<>();

        play(
                task.with(task.environment(), (trial, session) -> {
                    session.tools().forEach(tool -> described.add(tool.description()));
                    return task.solver().solve(trial, session);
                }),
                List.of(Message.assistant("No.")));

        assertThat(described)
                .singleElement()
                .asString()
                .contains("the same shell each time", "no way out to a network", "stopped after 2m");
    }

    @Test
    void aRewardFileThatCannotBeRemovedFailsTheTrial() throws Exception {
        TrialResult result =
                play(task(OFFLINE), "echo '{\"reward\": 1}' >/logs/verifier/reward.json; cp /bin/true /bin/rm");

        assertThat(result.outcome().failure().cause()).isEqualTo(FailureCause.FORBIDDEN_ACTION);
    }

    @ParameterizedTest
    @CsvSource({"echo no pytest, 600, They printed: no pytest", "sleep 600, 1, verifier.timeout_sec"})
    void testsThatGiveNoRewardAreTheTasksError(String script, int seconds, String reason) throws Exception {
        Task task = task(OFFLINE + "verifier.timeout_sec = " + seconds, "tests/test.sh", script);

        Failure failure =
                play(task, "echo 1 >/logs/verifier/reward.txt").outcome().failure();

        assertThat(failure.cause()).isEqualTo(FailureCause.BROKEN_CHECK);
        assertThat(failure.reason()).contains(reason);
    }

    @Test
    void workThatRanOutOfTimeIsGradedAsItStands() throws Exception {
        Task early = task(OFFLINE + "agent.timeout_sec = 1", "tests/test.sh", TestingHarborTasks.rewardIf("true"));
        assertThat(play(early, "sleep 600").outcome().failure()).isNull();

        Task late = task(OFFLINE + "agent.timeout_sec = 1");
        assertThat(play(late, "sleep 600; touch done").outcome().failure().cause())
                .isEqualTo(FailureCause.TIME_LIMIT);
    }

    @Test
    void usersVariablesAndPlainFilesReachTheirPhases() throws Exception {
        Task task = task(
                OFFLINE + """
                environment.docker_image = '%s'
                environment.workdir = '/tmp'
                environment.env = {ALL = 'pa$$', HOSTS = '${HOME:-unset}'}
                agent.user = 'nobody'
                solution.env.OWN = 'solving'
                verifier.env.OWN = 'testing'
                verifier.collect = [{command = 'cat given >>/tmp/seen', user = 'nobody'}]
                artifacts = ['/tmp/seen']
                """.formatted(TestingContainers.BASE_IMAGE),
                "environment/Dockerfile",
                null,
                "environment/given",
                "given",
                "environment/compose.yaml",
                "not: [read",
                "solution/solve.sh",
                "echo $(whoami) $ALL $HOSTS $OWN >seen",
                "tests/test.sh",
                "echo \"{\\\"$(whoami)\\\": 1, \\\"$OWN\\\": 0.5}\" >/logs/verifier/reward.json");

        TrialResult result = play(task, task.solution().replies());

        assertThat(result.transcript().attachments())
                .containsEntry("artifacts/tmp/seen", "nobody pa$$ unset solving\ngiven");
        assertThat(result.outcome().scores()).isEqualTo(Map.of("root", 1.0, "testing", 0.5));
        assertThat(result.outcome().status()).isEqualTo(TrialStatus.FAILED);
    }

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void testsInAContainerOfTheirOwnGetOnlyTheArtifacts(boolean inImage) throws Exception {
        Task task = task(
                OFFLINE + """
                verifier.environment_mode = 'separate'
                artifacts = ['/app/tool', {source = '/app/out', exclude = ['*.tmp']}, '/app/absent']
                """,
                "tests/Dockerfile",
                inImage ? "FROM " + TestingContainers.BASE_IMAGE + "\nCOPY . /tests/\n" : null,
                "tests/test.sh",
                "find /app /logs/artifacts -type f | sort\n" + TestingHarborTasks.rewardIf("./tool"));

        TrialResult result = play(
                task,
                "cp /bin/true tool; mkdir -p out/deep; touch other out/deep/a out/deep/b.tmp /logs/artifacts/c;"
                        + " echo 0.5 >/logs/verifier/reward.txt; rm /bin/find");

        assertThat(result.transcript().attachments())
                .containsEntry("verifier/test-stdout.txt", "/app/out/deep/a\n/app/tool\n/logs/artifacts/c\n");
        assertThat(result.outcome().scores()).isEqualTo(Map.of("reward", 1.0));
    }

    @Test
    void aVariableOfTheHostIsRefused() throws IOException {
        assertThat(task("verifier.env.KEY = '${HOME}'")
                        .environment()
                        .skipReason()
                        .orElseThrow())
                .contains("verifier.env.KEY", "refused", "HOME");
    }

    @Test
    void composeServicesAreUpAndHealthyFirst() throws Exception {
        Task task = task(
                OFFLINE + "environment.healthcheck = {command = 'test -f /app/up', interval_sec = 0.1, retries = 600}",
                "environment/docker-compose.yaml",
                """
                services:
                  main:
                    build: {context: "${CONTEXT_DIR}"}
                    image: ${MAIN_IMAGE_NAME}
                    command: [sh, -c, "sleep 1; touch /app/up; sleep infinity"]
                    volumes: ["${HOST_VERIFIER_LOGS_PATH}:${ENV_VERIFIER_LOGS_PATH}"]
                    deploy: {resources: {limits: {cpus: "${CPUS}", memory: "${MEMORY}"}}}
                    depends_on: {api: {condition: service_healthy}}
                  api:
                    image: %s
                    command: [socat, "TCP-LISTEN:80,fork", "SYSTEM:echo hello"]
                    healthcheck: {test: "socat -u TCP:127.0.0.1:80 -", interval: 1s, retries: 60}
                """.formatted(TestingContainers.BASE_IMAGE),
                "tests/test.sh",
                TestingHarborTasks.rewardIf("grep hello /app/done >&2"));

        assertThat(play(task, "test -f up && socat -u TCP:api:80 - >done")
                        .outcome()
                        .failure())
                .isNull();
    }

    @Test
    void aFailedHealthCheckIsTheTasksError() throws Exception {
        Task task = task(OFFLINE + "environment.healthcheck = {command = 'echo down; false', interval_sec = 0}");

        assertThat(play(task, "true").outcome().failure())
                .isEqualTo(new Failure(
                        FailureCause.BROKEN_FIXTURE, "environment.healthcheck failed 3 times: exit code 1, down"));
    }

    @Test
    void stepsShareAContainerAndTheirRewardsAreCombined() throws Exception {
        Task mean = stepped("", "");
        TrialResult solved = play(mean, mean.solution().replies());
        assertThat(solved.outcome().failure()).isNull();
        assertThat(said(solved)).contains("Make one.", "Make two.", "'/tests': No such");

        List<Message> secondOnly =
                List.of(Message.assistant("No."), shell("echo given >two"), Message.assistant("Done."));
        assertThat(play(mean, secondOnly).outcome().scores()).isEqualTo(Map.of("reward", 0.5));
        assertThat(play(stepped("multi_step_reward_strategy = 'final'\n", ""), secondOnly)
                        .outcome()
                        .failure())
                .isNull();

        TrialResult stopped = play(stepped("", "min_reward = 1"), secondOnly);
        assertThat(stopped.outcome().failure().reason()).contains("reward 0", "below its min_reward");
        assertThat(said(stopped)).doesNotContain("Make two.");
    }

    private Task stepped(String top, String first) throws IOException {
        return task(
                top + STEPS.formatted(first),
                "tests/test.sh",
                TestingHarborTasks.rewardIf("[ -f one ]"),
                "steps/first/instruction.md",
                "Make one.",
                "steps/first/solution/solve.sh",
                "touch one",
                "steps/second/instruction.md",
                "Make two.",
                "steps/second/workdir/setup.sh",
                "echo given >ready",
                "steps/second/solution/solve.sh",
                "ls /tests; test -f one && cp ready two",
                "steps/second/tests/test.sh",
                TestingHarborTasks.rewardIf("grep -qx $WANTED two"));
    }

    private Path write(String id, String settings, String... files) throws IOException {
        return TestingHarborTasks.write(folder.resolve(id), TestingContainers.BASE_IMAGE, settings, files);
    }

    private Task task(String settings, String... files) throws IOException {
        InputProblems problems = new InputProblems();
        Task task = format.read(format.take(write("task", settings, files), Path.of("")), problems)
                .tasks()
                .getFirst();
        problems.throwIfAny();
        return task;
    }

    private static Message shell(String command) {
        return new Message(
                Message.Speaker.ASSISTANT,
                List.of(new MessagePart.ToolCall("call", ShellTool.NAME, Json.write(Map.of("command", command)))));
    }

    private static TrialResult play(Task task, String command) throws InterruptedException {
        return play(task, List.of(shell(command), Message.assistant("Done.")));
    }

    private static TrialResult play(Task task, List<Message> replies) throws InterruptedException {
        return new TrialRunner(new TrialRules(1, false, 5), null, event -> {})
                .run(
                        new TrialAssignment(
                                new TrialKey(0, 0, 1), task, new ScriptedContestant("script", trial -> replies), 0),
                        TrialJournal.NONE);
    }

    private static String said(TrialResult result) {
        return result.transcript().entries().toString();
    }
}
