package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.testing.Eventually;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ThreadLocalRandom;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** The tool loop from the command line to a provider and back. */
class ToolLoopSweepTest {
    private static final String DONE = "{\"choices\":[{\"delta\":{},\"finish_reason\":\"stop\"}]}\n[DONE]";

    private final MockProvider provider = MockProvider.chat(request -> "Done.");
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        cli.write("shakedown.yaml", """
                providers: {lab: {api: openai, base_url: '%s', retries: 0}}
                models: {small: {provider: lab, id: small}}
                """.formatted(provider.url()));
        cli.write("jobs/copy/task.yaml", """
                prompt: Copy the note.
                hints: [It is called note.]
                variables: {word: secret}
                environment: {type: sandbox, setup: 'echo {{word}} >note'}
                solver: agent
                checks: [{file: copy, equals: '{{word}}'}]
                """);
    }

    @AfterEach
    void close() {
        provider.close();
    }

    @Test
    void callsWithNoIndexOrIdAreAllAnsweredAndReasoningGoesBack() {
        provider.script(request -> request.number() > 1
                ? MockReply.chat(request, "Done.")
                : calls(shell("printf 'a\\0b'"), shell("cp note copy; echo copied")));
        cli.run("run jobs --models small").expect(0);

        JsonNode messages = provider.requests().getLast().body().path("messages");
        assertThat(messages.at("/2/reasoning_content").asString()).isEqualTo("Let me look.");
        List<String> ids = messages.at("/2/tool_calls").findValuesAsString("id");
        assertThat(ids)
                .hasSize(2)
                .doesNotHaveDuplicates()
                .doesNotContain("")
                .isEqualTo(messages.findValuesAsString("tool_call_id"));
        assertThat(messages.at("/4/content").asString()).isEqualTo("copied\n[exit code 0]");
        assertThat(cli.trials().getFirst().toString())
                .contains("\"status\":\"passed\"", "\"turns\":2", "\"first_try\":true");
        assertThat(cli.run("show latest copy").out()).containsSubsequence("[calls shell]", "copied");
    }

    @Test
    void emptyAbsentAndBrokenArgumentsEachGetOneResult() {
        provider.script(MockProvider.inTurn(
                calls(Map.of("name", "shell", "arguments", "")),
                calls(Map.of("name", "shell")),
                calls(Map.of("name", "shell", "arguments", "{\"command\": \"ls")),
                MockReply.events("{\"choices\":[{\"delta\":{\"content\":\"Done.\"}}]}\n" + DONE)));
        cli.run("run jobs --models small").expect(0);

        JsonNode messages = provider.requests().getLast().body().path("messages");
        assertThat(messages.findValuesAsString("arguments")).containsExactly("{}", "{}", "{}");
        assertThat(messages.findValuesAsString("tool_call_id")).hasSize(3).doesNotHaveDuplicates();
        assertThat(messages.toString())
                .containsSubsequence("'command' must be", "'command' must be", "one JSON object");
        assertThat(cli.trials().getFirst().at("/failure/cause").asString()).isEqualTo("wrong_result");
    }

    @Test
    void aModelThatNeverStopsOrOverflowsFailsAndItsChecksStillRun() {
        provider.script(request -> calls(shell("cp note copy")));
        cli.run("run jobs --models small --max-iterations 3").expect(0);
        assertThat(provider.requests()).hasSize(3);
        assertThat(cli.trials().getFirst().toString()).contains("\"cause\":\"turn_limit\"", "\"passed\":true");

        provider.script(request -> request.number() == 4
                ? calls(shell("cp note copy"))
                : MockReply.error(400, "context_length_exceeded", "Too long."));
        cli.run("run jobs --models small").expect(0);
        assertThat(cli.trials().getFirst().toString()).contains("\"cause\":\"context_overflow\"", "\"passed\":true");
    }

    @Test
    void aResumedTrialRunsItsCommandsAgainAndPaysOnlyForNewTurns() {
        provider.script(request -> switch (request.number()) {
            case 1 -> calls(shell("ls -l --full-time; pwd; cat note"));
            case 2 -> calls(shell("cp note copy"));
            case 3 -> MockReply.error(500, "server_error", "Oops.");
            default -> MockReply.chat(request, "Done.");
        });
        cli.run("run jobs --models small").expect(3);
        cli.run("resume latest --retry-errors").expect(0);

        assertThat(provider.requests()).hasSize(4);
        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(1);
    }

    @Test
    void aTaskStartsFromTheCommandsOfTheOneThatItNeeds() throws IOException {
        cli.write(
                "jobs/copy/solution/replies.yaml",
                "[{calls: [{tool: shell, arguments: {command: cp note copy}}]}, Done.]");
        cli.write(
                "jobs/move/solution/replies.yaml",
                "[{calls: [{tool: shell, arguments: {command: mv copy moved}}]}, Done.]");
        cli.write(
                "jobs/move/task.yaml",
                "{prompt: Move it., needs: copy, environment: sandbox, checks: [{file: moved, equals: '{{word}}'}]}");
        assertThat(cli.run("validate jobs").expect(0).out()).contains("2 valid");

        cli.run("run jobs --task move --models sloppy --repeats 12").expect(0);
        assertThat(cli.trials())
                .extracting(trial -> trial.path("status").asString() + " in " + trial.path("turns"))
                .containsOnly("passed in 2", "passed in 3", "failed in 2");
    }

    @Test
    void aSolutionMayBeAScriptWithFilesBesideIt() throws IOException {
        cli.write("scripts/first/task.yaml", """
                prompt: Start the service.
                variables: {word: {choice: ["it's $(x)"]}}
                environment: sandbox
                literal: [kept]
                checks:
                  - {file: made, equals: "it's $(x)|it's $(x)|{{{{word}}}}"}
                  - {file: solve.sh, exists: false}
                  - {command: 'kill -0 $(cat pid) && od -An -tx1 blob', equals: 00 41}
                """);
        cli.write("scripts/first/solution/solve.sh", """
                \uFEFF#!/bin/sh\r
                here=$(dirname "$0")\r
                { printf '%s|' "$VAR_word"; cat "$here/more/filled" "$here/kept"; } >made\r
                cp "$here/blob" .; sleep 600 & echo $! >pid""");
        cli.write("scripts/first/solution/more/filled", "{{word}}|");
        cli.write("scripts/first/solution/kept", "{{word}}\n");
        cli.write("scripts/first/solution/blob", "\0A");
        cli.write("scripts/first/wrong/idle/solve.sh", "echo nothing >made");
        cli.write(
                "scripts/second/task.yaml",
                "{prompt: Note it., needs: first, environment: sandbox, checks: [{file: noted}]}");
        cli.write("scripts/second/solution/solve.sh", "kill -0 $(cat pid) && touch noted");
        assertThat(cli.run("validate scripts").expect(0).out()).contains("2 valid");

        cli.write("scripts/second/wrong/right/solve.sh", "touch noted");
        assertThat(cli.run("validate scripts/second").out()).contains("'right' passes");
    }

    @Test
    void regradeRunsTheStoredCommandsInOneShell() throws IOException {
        provider.script(request -> switch (request.number()) {
            case 1 -> calls(shell("mkdir in; cd in; name=kept; sleep 600 & job=$!"));
            case 2 -> calls(shell("echo $job >$name"));
            default -> MockReply.chat(request, "Done.");
        });
        cli.run("run jobs --models small").expect(0);
        assertThat(cli.model("small").path("passed").asInt()).isZero();

        Path task = cli.folder.resolve("jobs/copy/task.yaml");
        Files.writeString(
                task,
                Files.readString(task).replaceFirst("checks: .*", "checks: [{command: 'kill -0 `cat in/kept`'}]"));
        cli.run("regrade latest").expect(0);

        assertThat(cli.model("small").path("passed").asInt()).isEqualTo(1);
        assertThat(provider.requests()).hasSize(3);
    }

    @Test
    void killingTheEngineEndsWhatRunsInTheSandbox() throws Exception {
        String seconds = "600." + ThreadLocalRandom.current().nextInt(1_000_000_000);
        provider.script(request -> calls(shell("trap '' HUP TERM; setsid sleep " + seconds + " & sleep 600")));
        Path scratch = Files.createDirectory(cli.folder.resolve("scratch"));
        cli.environment.put("TMPDIR", scratch.toString());
        Process engine = cli.start("run jobs --models small");
        List<ProcessHandle> started;
        try {
            Eventually.holds(() -> engine.descendants()
                    .anyMatch(process -> process.info().commandLine().orElse("").endsWith("sleep " + seconds)));
            started = engine.descendants().toList();
        } finally {
            engine.destroyForcibly().waitFor();
        }

        // One that has ended, and is not yet cleared away, has no command.
        Eventually.holds(() ->
                started.stream().noneMatch(process -> process.info().command().isPresent()));
        Eventually.holds(() -> cli.run("clean").code() == 0 && scratch.toFile().list().length == 0);
    }

    @ParameterizedTest
    @CsvSource({"true, '', true", "0, '', false", "false, ' --hints', true", "TRUE, ' --no-hints', false"})
    void hintsComeFromTheOptionOrElseTheVariable(String variable, String option, boolean given) throws IOException {
        cli.write(".env", "USE_HINTS=" + variable);
        cli.run("run jobs --models small" + option).expect(0);

        assertThat(provider.requests().getFirst().lastText().contains("It is called note."))
                .isEqualTo(given);
        assertThat(cli.report().at("/sweep/settings/hints").asBoolean()).isEqualTo(given);
    }

    @ParameterizedTest
    @CsvSource({
        "--task=git/lost-branch, 1 task",
        "shell --tasks git/*, 4 tasks",
        "shell --task logs --task git/, 7 tasks",
        "--tasks shell/logs/*, 3 tasks",
        "shell/config, 2 tasks",
        "jobs --run-all, 1 task",
        "--run-all --tasks git/*, 4 tasks"
    })
    void tasksAreSelectedByPathOrGlob(String selection, String count) {
        assertThat(cli.run("run " + selection + " --models noop --dry-run")
                        .expect(0)
                        .out())
                .contains(": " + count + " x");
    }

    @Test
    void anUnclearHintsVariableIsRefused() {
        cli.environment.put("USE_HINTS", "maybe");
        assertThat(cli.run("run jobs --models small").expect(2).err()).contains("USE_HINTS must be true or false");
    }

    private static Map<String, String> shell(String command) {
        return Map.of("name", "shell", "arguments", Json.write(Map.of("command", command)));
    }

    /** As careless servers send them: no index, an empty id, and a finish reason that does not mention tools. */
    private static MockReply calls(Object... functions) {
        List<?> calls = Stream.of(functions)
                .map(function -> Map.of("id", "", "type", "function", "function", function))
                .toList();
        Map<String, Object> delta = Map.of("reasoning_content", "Let me look.", "tool_calls", calls);
        return MockReply.events(Json.write(Map.of("choices", List.of(Map.of("delta", delta)))) + "\n" + DONE);
    }
}
