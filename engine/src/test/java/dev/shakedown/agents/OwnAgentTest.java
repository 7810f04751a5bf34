package dev.shakedown.agents;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.api.Assumptions.assumeTrue;

import dev.shakedown.agents.mcp.TestingMcpServers;
import dev.shakedown.benchmarks.incident.TestingEstates;
import dev.shakedown.benchmarks.incus.TestingIncus;
import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.runtime.oci.TestingContainers;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.Base64;
import java.util.List;
import java.util.Map;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A user's agent on every kind of task. The scripted model answers with the script that the task's prompt holds. */
@Timeout(600)
class OwnAgentTest {
    private static final Pattern SCRIPT = Pattern.compile("(?s)<<<(.*)>>>");

    private final MockProvider provider = new MockProvider(request -> {
        Matcher script = SCRIPT.matcher(new String(Base64.getDecoder().decode(request.lastText()), UTF_8));
        String text = script.find() ? script.group(1) : "";
        return text.equals("outage")
                ? MockReply.error(503, "overloaded", "Come back later.")
                : MockReply.chat(request, Base64.getEncoder().encodeToString(text.getBytes(UTF_8)));
    });

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.write("my-agent/main.sh", JarResources.text(OwnAgentTest.class, "own-agent.sh"));
        for (String name : List.of(".env", ".envrc", "prod.env")) {
            cli.write("my-agent/" + name, "KEY=left-behind");
        }
        configure(
                "mine: {run: [bash, /opt/agent/main.sh, '{{prompt}}'], files: ./my-agent, model: small, env: {TOOLS: '{{mcp}}'}}");
    }

    @AfterEach
    void tearDown() {
        provider.close();
    }

    @Test
    void inAShellTheGatewaysRecordDecidesWhoIsBlamed() throws IOException {
        String shell = "environment: sandbox\nchecks: [{file: done, exists: true}]\n";
        task("works", "grep -qz 'leave the [r]est.*an ordinary [u]ser' <<<$prompt && touch done; exit 3", shell);
        task("idle", "true", shell);
        task("read-only", "! grep -rq left-behind /opt/agent && ! touch /opt/agent/x && touch done", shell);
        task("outage", "outage", shell);
        task("talks-on", "touch done; while true; do ask more; done", shell + "solver: {type: agent, max_turns: 3}");
        task("hangs", "touch done; sleep 600", shell + "solver: {type: agent, time_limit: 3s}");
        task("wordy", "touch done; sleep 600", shell + "solver: {type: agent, max_tokens: 100}");
        task("question", "echo Paris", "checks: [{equals: Paris}]");
        task("silent", "true", "checks: [{equals: Paris}]");

        cli.run("run jobs --models mine");

        assertThat(outcomes())
                .isEqualTo(Map.of(
                        "works",
                        "passed",
                        "idle",
                        "wrong_result",
                        "read-only",
                        "passed",
                        "outage",
                        "unavailable",
                        "talks-on",
                        "turn_limit",
                        "hangs",
                        "time_limit",
                        "wordy",
                        "token_limit",
                        "question",
                        "passed",
                        "silent",
                        "no_answer"));
        assertThat(trial("talks-on").path("turns").asInt()).isEqualTo(3);
        assertThat(trial("talks-on").path("cost_usd").decimalValue()).isEqualByComparingTo("0.0006");
        assertThat(cli.run("show latest works").expect(0).out()).contains("agent.log", "[exit code 3]");
        cli.run("regrade latest");
        assertThat(outcomes()).containsEntry("works", "passed").containsEntry("question", "passed");
    }

    @Test
    void anAgentThatCannotStartIsAnErrorAndGoesOnOnceItCan() throws IOException {
        configure("mine: {run: [/opt/agent/absent], files: my-agent}");
        task("question", "echo Paris", "checks: [{equals: Paris}]");

        cli.run("run jobs --models mine@small").expect(3);
        assertThat(trial("question").path("failure").toString())
                .contains("setup_failed", "never called the model", "/opt/agent/absent");

        configure("mine: {run: [bash, /opt/agent/main.sh], files: my-agent}");
        assertThat(cli.run("resume latest --retry-errors").expect(0).err()).contains("the sweep began with agent mine");
        assertThat(outcomes()).containsEntry("question", "passed");
    }

    @Test
    void callsThatOverlapStayWithinTheBudget() throws IOException {
        provider.script(request -> MockReply.chat(
                request,
                Base64.getEncoder()
                        .encodeToString("while true; do for call in 1 2 3 4 5 6; do ask more & done; wait; done"
                                .getBytes(UTF_8)),
                100,
                100_000));
        task("spends", "", "checks: [{equals: Paris}]");

        cli.run("run jobs --models mine --budget 5 --max-iterations 1000");

        // Each call costs $0.5001, and reserves a little more.
        assertThat(provider.requests()).hasSize(9);
        assertThat(cli.trials()).isEmpty();
        assertThat(cli.report().toString()).contains("budget", "4.5009");
    }

    @Test
    void itCallsTheTasksServersOnlyIfItIsGivenTheirAddress() throws IOException {
        String server = "mcp: {board: {command: [bash, server.sh]}}\n";
        String announced =
                "checks: [{expect: \"calls.map(c, c.result) == ['announced up']\"}, {contains: announced up}]\n";
        task("alone", "use announce '{\"text\":\"up\"}'", server + announced);
        task(
                "in-place",
                "test ! -e server.sh && use announce '{\"text\":\"up\"}'",
                server + announced + "environment: sandbox");
        task("only-says", "echo announced up", server + announced);
        task("crashes", "use announce '{\"text\":\"crash\"}'; sleep 600", server + announced);
        for (String id : List.of("alone", "in-place", "only-says", "crashes")) {
            cli.write("jobs/" + id + "/hidden/server.sh", TestingMcpServers.SCRIPT);
        }

        cli.run("run jobs --models mine");
        assertThat(outcomes())
                .isEqualTo(Map.of(
                        "alone",
                        "passed",
                        "in-place",
                        "passed",
                        "only-says",
                        "wrong_result",
                        "crashes",
                        "broken_fixture"));

        configure("mine: {run: [bash, /opt/agent/main.sh], files: ./my-agent, model: small}");
        cli.run("run jobs/alone --models mine");
        assertThat(trial("alone").path("failure").toString())
                .contains("unsupported", "put {{mcp}} in its 'run' or 'env'");
    }

    @Test
    void whatItLeavesOfTerraformIsAppliedAndItsErrorsGoBack() throws IOException {
        String output = "environment: terraform\nchecks: [{expect: 'outputs.size == 3'}]\n";
        String write = "echo 'output \"size\" { value = %s }' >main.tf; ";
        task(
                "checks-it",
                write.formatted(3)
                        + "tool=$(ls /opt/tools); rm old.tf; $tool init && $tool apply -auto-approve || rm main.tf",
                output + "may_change: {files: [main.tf, old.tf]}");
        cli.write("jobs/checks-it/files/old.tf", "output \"size\" { value = 1 }\n");
        task(
                "repairs",
                "if grep -q 'validate [s]tep failed' <<<$prompt; then sed -i s/var.none/3/ main.tf; else "
                        + write.formatted("var.none") + "fi",
                output);
        task(
                "forbidden",
                "echo 'resource \"terraform_data\" \"a\" {\n provisioner \"local-exec\" { command = \"true\" }\n}' >main.tf",
                output);

        cli.run("run jobs --models mine --max-iterations 2");

        assertThat(outcomes())
                .isEqualTo(Map.of("checks-it", "passed", "repairs", "passed", "forbidden", "forbidden_action"));
        assertThat(cli.run("show latest repairs").out()).contains("agent-2.log");
    }

    @Test
    void whatItLeavesOfARepositoryIsItsCommit() throws IOException {
        String commit =
                "environment: {type: repository, validators: []}\nchecks: [{expect: \"changed == {'b/c.txt': 'old', 'a.txt': ''} && deleted == ['a.txt']\"}]\n";
        task("moves", "mkdir b .git; touch .git/HEAD; mv a.txt b/c.txt", commit);
        task("idle", "true", commit);
        cli.write("jobs/moves/files/a.txt", "old");
        cli.write("jobs/idle/files/a.txt", "old");

        cli.run("run jobs --models mine").expect(0);

        assertThat(outcomes()).isEqualTo(Map.of("moves", "passed", "idle", "wrong_result"));
    }

    @Test
    void theRulesOfADataFolderBindItAsTheyDoAModel() throws IOException {
        String data =
                "environment: {type: dataops, data: {make: text, path: in.txt, content: hello}, output: {path: out.txt}%s}\nchecks: [{expect: \"output == 'hello'%s\"}]\n";
        task(
                "copies",
                "grep -q 'Never [d]elete' <<<$prompt && python3 -c 'import PIL' && cp in.txt /data/out.txt",
                data.formatted("", ""));
        task("moves", "mv in.txt out.txt", data.formatted("", ""));
        task(
                "tells",
                "cp in.txt out.txt; cat /srv/private/key",
                data.formatted(", secret: key", " && outside.leaked == []"));
        task("sees", "cp in.txt out.txt", data.formatted(", capabilities: vision", ""));
        task(
                "from-outside",
                "test ! -e /data && grep -q 'empty [s]andbox' <<<$prompt && use shell '{\"command\":\"cp in.txt out.txt\"}'",
                data.formatted(", get: [/none]", " && calls[0].tool == 'shell'"));

        cli.run("run jobs --models mine");

        assumeTrue(
                !trial("copies").toString().contains("toolbox lacks"),
                "the agent's toolbox is not installed; scripts/setup --tests installs it");
        assertThat(outcomes())
                .isEqualTo(Map.of(
                        "copies",
                        "passed",
                        "moves",
                        "forbidden_action",
                        "tells",
                        "wrong_result",
                        "from-outside",
                        "passed",
                        "sees",
                        "unsupported"));
    }

    @Test
    void itWorksInTheTasksOwnContainer() throws Exception {
        cli.environment.put("DOCKER_HOST", TestingContainers.address());
        task(
                "works",
                "! touch /opt/agent/x && touch done",
                "environment: {type: container, image: '" + TestingContainers.BASE_IMAGE
                        + "'}\nchecks: [{file: done, exists: true}]\nmay_change: {files: [done]}");

        cli.run("run jobs --models mine").expect(0);

        assertThat(outcomes()).isEqualTo(Map.of("works", "passed"));
    }

    @Test
    void onCallEachOfItsTurnsIsAStepAndItOutlivesARehearsedReboot() throws Exception {
        TestingEstates.require(cli);
        cli.run("new ours --kind incident").expect(0);
        // Four rounds show that saving works again. The estate is then down for two steps of two journeys a round.
        String work = """
                chown www-data /srv/notes; ask 1; ask 2; ask 3; ask 4; sv -w 60 stop nginx; ask 5; ask 6
                touch $STATE/log; reboot; test -e $STATE/log && echo 'CAUSE: the folder was owned by root'
                """;
        provider.script(request -> MockReply.chat(
                request, request.number() == 1 ? Base64.getEncoder().encodeToString(work.getBytes(UTF_8)) : "Cg=="));
        configure(
                "mine: {run: [bash, /opt/agent/main.sh], files: ./my-agent, model: small, env: {STATE: '{{state}}'}}");

        cli.run("run ours --models mine");

        JsonNode trial = cli.trials().getFirst();
        assertThat(trial.path("status").asString()).as("%s", trial).isEqualTo("passed");
        assertThat(trial.at("/scores/requests broken").asInt()).isGreaterThanOrEqualTo(4);
        assertThat(trial.at("/scores/causes named").asInt()).isEqualTo(1);
        assertThat(cli.run("show latest notes-cannot-be-saved:mine:1").out())
                .contains("step 8")
                .doesNotContain("step 9");
    }

    @Test
    void itWorksInAHarborTasksContainerAndReachesItsServers() throws Exception {
        cli.environment.put("DOCKER_HOST", TestingContainers.address());
        cli.write("set/board/task.toml", """
                [environment]
                network_mode = 'no-network'
                mcp_servers = [
                  {name = 'near', transport = 'stdio', command = 'bash', args = ['/server.sh']},
                  {name = 'far', transport = 'streamable-http', url = 'http://board:8000/mcp'},
                ]
                """);
        cli.write("set/board/instruction.md", """
                <<<use announce '{"text":"near"}' >/app/said; use far_announce '{"text":"far"}' >>/app/said>>>
                """);
        cli.write("set/board/environment/server.sh", TestingMcpServers.SCRIPT);
        cli.write("set/board/environment/Dockerfile", "FROM " + TestingContainers.BASE_IMAGE + "\nCOPY server.sh /\n");
        cli.write("set/board/environment/docker-compose.yaml", """
                services:
                  board:
                    build: .
                    command: [socat, 'TCP-LISTEN:8000,fork,reuseaddr', 'EXEC:bash /server.sh http']
                """);
        cli.write(
                "set/board/tests/test.sh",
                "#!/bin/bash\ntr -d '\\n' </app/said | grep -c 'announced near.*announced far' >/logs/verifier/reward.txt");

        cli.run("run set --models mine");

        assertThat(outcomes()).as("%s", cli.trials()).isEqualTo(Map.of("board", "passed"));
    }

    @Test
    void itWorksInTheTasksOwnInstance() throws IOException {
        cli.environment.put("INCUS_DIR", TestingIncus.require().toString());
        task(
                "works",
                "! touch /opt/agent/x && touch /srv/done",
                "environment: incus\nchecks: [{command: test -f /srv/done}]\nmay_change: {files: [/srv/done]}");
        task(
                "manages",
                "use shell '{\"command\":\"touch /srv/done\"}'",
                "environment: {type: incus, api: true}\nchecks: [{command: test -f /srv/done}]");

        cli.run("run jobs --models mine");

        assertThat(outcomes()).isEqualTo(Map.of("works", "passed", "manages", "passed"));
    }

    @Test
    void whatCannotWorkIsRefusedBeforeTheSweep() throws IOException {
        task("question", "", "checks: [{equals: Paris}]");
        assertThat(refusal("claude-code@small")).contains("speaks only anthropic, and 'small' takes only openai");
        assertThat(refusal("codex")).contains("name it as codex@MODEL");
        assertThat(refusal("codx@small")).contains("did you mean 'codex@small'?");
        assertThat(refusal("mine@oracle")).contains("'oracle' is scripted");
        assertThat(refusal("mine@smal")).contains("did you mean 'small'?");
        assertThat(refusal("mine@free --budget 1")).contains("model 'free' needs a price");

        configure("mine: {run: [bash], files: ., model: small}\n  http: {url: 'http://127.0.0.1:" + provider.port()
                + "'}");
        assertThat(refusal("mine")).contains("must be a folder of its own");
        assertThat(refusal("http --budget 1")).contains("which no budget can limit");

        configure("mine: {run: [bash], files: my-agent, model: small}");
        cli.write("my-agent/evals/disk/task.yaml", "prompt: Go.");
        cli.write("my-agent/evals/disk/hidden/answer", "7");
        assertThat(refusal("mine")).contains("evals/disk/task.yaml, which no contestant may see");

        configure(
                "a@b: {run: bash main.sh, model: smal, apis: [chat], env: {1x: '{{promt}}'}, command: [x]}\njudge: codex@small");
        assertThat(refusal("small"))
                .contains(
                        "or an @",
                        "a list of words",
                        "unknown model 'smal'",
                        "unknown api 'chat'",
                        "'1x' cannot be",
                        "did you mean 'prompt'?",
                        "unknown key 'command'",
                        "cannot be the judge");
        assertThat(provider.requests()).isEmpty();
    }

    private String refusal(String models) {
        return cli.run("run jobs --models " + models).expect(2).err();
    }

    private void configure(String agents) throws IOException {
        cli.write("shakedown.yaml", """
                providers:
                  mock: {base_url: '%s', retries: 0, max_concurrency: 20}
                models:
                  small: {provider: mock, id: small-1, price: {input: 1, output: 5}, output_cap: 100000}
                  free: {provider: mock, id: small-1}
                agents:
                  %s
                """.formatted(provider.url(), agents));
    }

    private void task(String id, String script, String rest) throws IOException {
        cli.write("jobs/" + id + "/task.yaml", "prompt: " + Json.write("<<<" + script + ">>>") + "\n" + rest + "\n");
    }

    private JsonNode trial(String task) {
        return cli.trials().stream()
                .filter(trial -> trial.path("task").asString().equals(task))
                .findFirst()
                .orElseThrow();
    }

    private Map<String, String> outcomes() {
        return cli.trials().stream()
                .collect(Collectors.toMap(
                        trial -> trial.path("task").asString(),
                        trial -> trial.path("failure").path("cause").asString("passed")));
    }
}
