package dev.shakedown.agents.mcp;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.ui.cli.TestingCli;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.api.io.TempDir;

/** A task's MCP servers in the tool loop. The contestants are scripted. */
@Timeout(600)
class McpServersTest {
    private static final String BOARD = "mcp: {board: {command: [bash, server.sh], timeout: 2s}}\n";
    private static final String SUM = """
            checks: [{expect: "calls[0].arguments.a == 2 && calls[0].result.contains('is 5')"}]
            """;

    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) {
        cli = new TestingCli(folder);
    }

    @Test
    void theReferenceServersWorkOverEachTransportAndSeeNothingOfTheHost() throws IOException {
        TestingMcpServers.requireReferenceServers(cli);
        cli.write(".env", "PROVIDER_KEY=sk-real-51d7e24b68\n");
        cli.environment.put("MARKER", "of-the-host");
        task("streams", """
                variables: {word: {choice: [red, blue]}}
                mcp: {all: {command: [mcp-server-everything], env: {GIVEN: 'a-{{word}}'}}}
                checks:
                  - expect: "calls.map(c, c.error) == [false, true, false]"
                  - expect: "calls[0].result.contains('a-' + vars.word) && !calls[0].result.matches('sk-real|of-the-host')"
                  - expect: "calls[2].result.contains('[image, which cannot be shown]')"
                """);
        task(
                "http",
                "mcp: {all: {command: [mcp-server-everything, streamableHttp], url: 'http://127.0.0.1:3001/mcp'}}\n"
                        + SUM);
        task(
                "events",
                "mcp: {all: {command: [mcp-server-everything, sse], url: 'http://localhost:3001/sse', transport: sse}}\n"
                        + SUM);
        task("files", """
                environment: sandbox
                mcp: {notes: {command: [mcp-server-filesystem, .]}}
                checks:
                  - expect: "calls.map(c, c.tool) == ['read_text_file', 'write_file', 'shell']"
                  - expect: "calls[0].result == 'first' && !calls[1].error && calls[2].result.startsWith('2')"
                  - command: grep -q first "$HIDDEN/note.txt"
                """);
        cli.write("jobs/files/hidden/note.txt", "first");
        calls(
                "streams/solution",
                "{tool: get-env}, {tool: get-sum, arguments: {a: two}}, {tool: get-tiny-image}, {tool: absent}");
        calls("http/solution", "{tool: get-sum, arguments: {a: 2, b: 3}}");
        calls("events/solution", "{tool: get-sum, arguments: {a: 2, b: 3}}");
        calls("files/solution", """
                {tool: read_text_file, arguments: {path: note.txt}},
                {tool: write_file, arguments: {path: note.txt, content: changed}},
                {tool: shell, arguments: {command: 'cat note.txt /work/note.txt 2>&1 | grep -c "No such"'}}""");

        cli.run("run jobs --models oracle");

        assertThat(outcomes())
                .as("%s", cli.trials())
                .hasSize(4)
                .allSatisfy((task, outcome) -> assertThat(outcome).isEqualTo("passed"));
    }

    @Test
    void aServerThatAlreadyRunsIsCalledOnlyIfTheConfigurationListsIt() throws IOException {
        try (MockProvider server = new MockProvider(request -> {
            String result = switch (request.body().path("method").asString("")) {
                case "initialize" ->
                    "{\"protocolVersion\":\"2025-06-18\",\"capabilities\":{\"tools\":{}},\"serverInfo\":{\"name\":\"a\",\"version\":\"1\"}}";
                case "tools/list" -> "{\"tools\":[{\"name\":\"who.am-i\",\"inputSchema\":{}}]}";
                default ->
                    Json.write(Map.of(
                            "content",
                            List.of(Map.of(
                                    "type", "text", "text", request.headers().toString()))));
            };
            return request.body().has("id")
                    ? MockReply.json(
                            200,
                            "{\"jsonrpc\":\"2.0\",\"id\":" + request.body().path("id") + ",\"result\":" + result + "}")
                    : MockReply.json(202, "");
        })) {
            String url = "http://127.0.0.1:" + server.port() + "/mcp";
            task("asks", "mcp: {desk: {url: '" + url + "'}}\n" + """
                    checks: [{expect: "calls[0].result.contains('Bearer') && !calls[0].result.contains('desk-key')"}]
                    """);

            calls("asks/solution", "{tool: who_am-i}");

            cli.run("run jobs --models oracle");
            assertThat(cli.trials().toString()).contains("unsupported", "add to shakedown.yaml: mcp: [{url: '" + url);
            assertThat(server.requests()).isEmpty();

            cli.write("shakedown.yaml", "mcp: [{url: '" + url + "', api_key_env: DESK_KEY}]");
            assertThat(cli.run("run jobs --models oracle").expect(2).err()).contains("set DESK_KEY");

            cli.write(".env", "DESK_KEY=desk-key-51d7e24b68");
            cli.run("run jobs --models oracle");
            assertThat(outcomes()).as("%s", cli.trials()).containsEntry("asks", "passed");
            assertThat(server.requests().getFirst().headers().toString()).contains("Bearer desk-key-51d7e24b68");
        }
    }

    @Test
    void aServerThatFailsIsNeverTheModelsFault() throws IOException {
        String checks = "checks: [{expect: \"calls[0].error\"}]\n";
        task("crashes", BOARD + checks);
        task("hangs", BOARD + checks);
        task("no-script", "mcp: {board: {command: [bash, absent.sh]}}\n" + checks);
        task("no-program", "mcp: {board: {command: [absent-program]}}\n" + checks);
        task("never-listens", "mcp: {board: {command: ['false'], url: 'http://127.0.0.1:8000'}}\n" + checks);
        Map<String, String> texts = Map.of("crashes", "crash", "hangs", "hang");
        for (String id : List.of("crashes", "hangs", "no-script", "no-program", "never-listens")) {
            calls(id + "/solution", "{tool: announce, arguments: {text: " + texts.getOrDefault(id, "up") + "}}");
        }

        cli.run("run jobs --models oracle");

        assertThat(outcomes())
                .isEqualTo(Map.of(
                        "crashes",
                        "broken_fixture",
                        "hangs",
                        "passed",
                        "no-script",
                        "broken_fixture",
                        "no-program",
                        "unsupported",
                        "never-listens",
                        "broken_fixture"));
        assertThat(cli.trials().toString())
                .contains(
                        "'board' exited with 7",
                        "the board fell over",
                        "absent.sh: No such file",
                        "absent-program, which is not on PATH");
        assertThat(cli.run("show latest hangs").out())
                .contains("no result within 2s", "mcp/board.log", "The board is open.", "Announce each change.");
    }

    @Test
    void aSuitesServersAreProvenRegradedAndPartOfTheProblem() throws IOException {
        cli.write("jobs/suite.yaml", "mcp: {board: {command: [bash, server.sh]}, wall: {command: [bash, server.sh]}}");
        String task = """
                checks: [{expect: "calls.exists(c, c.tool == 'wall_announce' && c.result == '%s')"}]
                """;
        task("posts", task.formatted("announced up"));
        calls("posts/solution", "{tool: wall_announce, arguments: {text: up}}");
        calls("posts/wrong/other-server", "{tool: announce, arguments: {text: up}}");
        task("asked-once", "solver: answer\nsolution: Paris\nchecks: [{equals: Paris}]");

        assertThat(cli.run("validate jobs").expect(0).out()).contains("2 valid");
        cli.run("run jobs --models oracle").expect(0);
        task("posts", task.formatted("something else"));
        cli.run("regrade latest");
        assertThat(outcomes()).isEqualTo(Map.of("posts", "wrong_result", "asked-once", "passed"));

        task("posts", task.formatted("announced up"));
        cli.write("jobs/posts/hidden/server.sh", TestingMcpServers.SCRIPT + "# edited\n");
        cli.run("regrade latest");
        assertThat(outcomes()).containsEntry("posts", "wrong_result");
    }

    @Test
    void mistakesAreNamedBeforeTheSweep() throws IOException {
        task("one", """
                mcp:
                  a b: {command: python3 server.py, env: {1x: y}}
                  empty: {}
                  far: {command: [x], url: 'http://example.com/mcp'}
                  odd: {url: 'ftp://x', comand: [x]}
                checks: [{equals: a}]
                """);
        task("two", BOARD + "solver: answer\nchecks: [{expect: size(calls) == 0}]");

        assertThat(cli.run("run jobs --models oracle").expect(2).err())
                .contains(
                        "unlike 'a b'",
                        "a list of words",
                        "'1x' cannot be",
                        "needs a 'command' or a 'url'",
                        "only its own loopback",
                        "'url' must be an address",
                        "did you mean 'command'",
                        "'mcp' needs the solver 'agent'",
                        "unknown name 'calls'");
    }

    private void task(String id, String rest) throws IOException {
        cli.write("jobs/" + id + "/task.yaml", "prompt: Use the tools.\n" + rest);
        cli.write("jobs/" + id + "/hidden/server.sh", TestingMcpServers.SCRIPT);
    }

    private void calls(String folder, String calls) throws IOException {
        cli.write("jobs/" + folder + "/replies.yaml", "[{calls: [" + calls + "]}, Done.]");
    }

    private Map<String, String> outcomes() {
        return cli.trials().stream()
                .collect(Collectors.toMap(
                        trial -> trial.path("task").asString(),
                        trial -> trial.path("failure").path("cause").asString("passed")));
    }
}
