package dev.shakedown.agents;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.agents.mcp.TestingMcpServers;
import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Texts;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/**
 * Real agents against a scripted provider, in a sandbox that has no network. Claude Code and Codex run by default, and
 * {@code -Dshakedown.tests.agents=NAME@MODEL,...} names others, with the models below.
 */
@Timeout(900)
class ShippedAgentsTest {
    private static final String KEY = "sk-real-0f3a9c51d7e24b68";

    /** Fixes the port, and lists all that a key could be in. It is encoded, so that no mask could hide one. */
    private static final String COMMAND =
            "sed -i s/8080/9090/ app.conf; { env; cat /proc/[0-9]*/environ /proc/[0-9]*/cmdline;"
                    + " grep -rhaE 'sk-real|trial-' /tmp /work /etc; } 2>/dev/null | tr '\\0' '\\n' | grep -aE 'KEY|sk-rea[l]-' | sort -u | head -c 20000 | base64 -w0 >/tmp/seen;"
                    + " cp /tmp/seen seen; tail -n +3 /proc/net/dev | cut -d: -f1 | tr -d ' ' >links; echo edited";

    static Stream<String> agents() {
        return Stream.of(System.getProperty("shakedown.tests.agents", "claude-code@messages,codex@responses")
                .split(",", -1));
    }

    @ParameterizedTest
    @MethodSource("agents")
    void passesAShellTaskAndUsesItsServerWithoutSeeingTheKey(String contestant, @TempDir Path folder)
            throws IOException {
        TestingCli cli = new TestingCli(folder);
        // An agent that scripts/setup has not installed is installed now, from the registries that these name.
        System.getenv().forEach((name, value) -> {
            if (name.matches("(?i)(npm_config|pip|conda|mamba|ssl|node_extra|requests|curl)_.*")) {
                cli.environment.put(name, value);
            }
        });
        List<ProtocolReplies.Step> steps = new ArrayList<>(List.of(ProtocolReplies.shell(COMMAND)));
        if (!contestant.startsWith("mini-swe-agent")) {
            steps.add(new ProtocolReplies.Step("announce", Map.of("text", "moved")));
            cli.write("jobs/port/hidden/server.sh", TestingMcpServers.SCRIPT);
            cli.write("jobs/suite.yaml", """
                    mcp: {board: {command: [bash, server.sh]}}
                    checks: [{expect: "calls[1] == {'tool': 'announce', 'arguments': {'text': 'moved'}, 'result': 'announced moved', 'error': false}"}]
                    """);
        }
        try (MockProvider provider = new MockProvider(ProtocolReplies.callThenSay(steps, "The port is now 9090."))) {
            cli.write(".env", "PROVIDER_KEY=" + KEY + "\n");
            cli.write(
                    "shakedown.yaml", """
                    providers:
                      mock: {base_url: '%1$s', api_key_env: PROVIDER_KEY}
                      google: {base_url: '%1$s', api_key_env: PROVIDER_KEY, apis: gemini}
                    models:
                      messages: {provider: mock, id: scripted, api: anthropic, %2$s}
                      responses: {provider: mock, id: scripted, api: openai-responses, %2$s}
                      chat: {provider: mock, id: scripted, %2$s}
                      gemini: {provider: google, id: scripted, %2$s}
                    """.formatted(provider.url(), "price: {input: 1, output: 5}, output_cap: 32000"));
            cli.write("jobs/port/task.yaml", """
                    prompt: Move the service in app.conf to port 9090.
                    environment: {type: sandbox, setup: "echo 'port = 8080' >app.conf", artifacts: [seen]}
                    checks:
                      - {file: app.conf, equals: port = 9090}
                      - {name: no way out, file: links, equals: lo}
                      - {name: has a token, command: "base64 -d seen | grep -aq 'API_KEY=trial-'"}
                      - {name: has no key, command: "! base64 -d seen | grep -aq %s"}
                      - {name: left nothing, command: 'test "$(ls -A | xargs)" = "app.conf links seen"'}
                      - {equals: The port is now 9090.}
                      - {expect: "size(calls) == 2 && calls[0].result.contains('edited')"}
                    """.formatted(KEY.substring(KEY.lastIndexOf('-') + 1)));

            TestingCli.Result run = cli.run("run jobs --models " + contestant + " --budget 5");

            String shown = cli.run("show latest port").out();
            JsonNode trial = cli.trials().getFirst();
            assertThat(trial.path("status").asString())
                    .as("%s%n%s%n%s", run, trial, Texts.abridge(shown, 8_000))
                    .isEqualTo("passed");
            assertThat(provider.requests()).hasSize(steps.size() + 1).allSatisfy(request -> {
                assertThat(request.headers().toString()).contains(KEY).doesNotContain("trial-");
            });
            assertThat(trial.path("cost_usd").decimalValue())
                    .isEqualByComparingTo(BigDecimal.valueOf(2L * (steps.size() + 1), 4));
            assertThat(shown).containsSubsequence("Move the service", "sed -i", "edited", "The port is now 9090.");
            assertThat(cli.report().toString())
                    .contains("agent " + AgentName.of(contestant).agent());
        }
    }
}
