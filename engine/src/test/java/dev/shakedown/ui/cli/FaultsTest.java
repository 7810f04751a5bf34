package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.util.Json;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.attribute.PosixFilePermissions;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import tools.jackson.databind.JsonNode;

/** Each sweep has one task that passes and one with an injected fault, so its pass rate shows whom the fault cost. */
class FaultsTest {
    private static final String QUESTION = "checks: [{name: says ok, contains: ok}]";
    private static final String AGENT = "environment: sandbox\nchecks: [{name: made, file: done}]";
    private static final String ABSENT = "no-such-program-here";
    private static final MockProvider.Script OK = says("ok");

    private static MockProvider provider;
    private static TestingCli cli;

    /** @param expected blame, cause, category, phase and evidence */
    record Injected(String name, String task, MockProvider.Script script, String expected) {
        @Override
        public String toString() {
            return name;
        }
    }

    @BeforeAll
    static void start(@TempDir Path folder) throws IOException {
        provider = new MockProvider(OK);
        cli = new TestingCli(folder);
        cli.write("jobs/a-sound/task.yaml", "prompt: Sound.\n" + QUESTION);
    }

    @AfterAll
    static void stop() {
        provider.close();
    }

    static Stream<Injected> own() {
        return Stream.of(
                new Injected("a wrong answer", QUESTION, says("no"), "wrong_result capability grading check 'says ok'"),
                new Injected("an empty reply", QUESTION, says(" "), "no_answer formatting reply the reply of turn 1"),
                new Injected(
                        "prose in place of JSON",
                        "checks: [{name: port, json: {port: 22}}]",
                        says("The port is 22."),
                        "wrong_result formatting grading check 'port'"),
                new Injected(
                        "the work done, and no answer",
                        "environment: sandbox\nchecks: [{name: says ok, contains: ok}, {name: made, file: done}]",
                        runs("touch done", says(" ")),
                        "no_answer formatting grading check 'says ok'"),
                new Injected(
                        "neither the work nor an answer",
                        "environment: sandbox\nchecks: [{name: says ok, contains: ok}, {name: made, file: done}]",
                        runs("true", says(" ")),
                        "wrong_result capability grading check 'made'"),
                new Injected(
                        "a refusal", QUESTION, ends("content_filter"), "refusal refusal reply the reply of turn 1"),
                new Injected(
                        "a filtered request",
                        QUESTION,
                        fails(400, "content_filter"),
                        "refusal refusal model_call the request of turn 1"),
                new Injected("a cut reply", QUESTION, ends("length"), "token_limit context_limit reply the reply of"),
                new Injected(
                        "an overflow",
                        AGENT,
                        runs("true", fails(400, "context_length_exceeded")),
                        "context_overflow context_limit model_call the request of turn 2"),
                new Injected(
                        "an endless loop",
                        AGENT + "\nsolver: {type: agent, max_turns: 2}",
                        request -> shell("true"),
                        "turn_limit turn_limit after_reply the reply of turn 2"),
                new Injected(
                        "an endless script",
                        "environment: sandbox\nsolver: answer\nchecks: [{name: runs, command: sh -s, timeout: 200ms}]",
                        says("sleep 600"),
                        "timeout timeout grading check 'runs'"),
                new Injected(
                        "an endless apply",
                        "environment: {type: terraform, timeout: 1s, allow: [provisioners]}\nchecks: [{expect: plan.replaced == 0}]",
                        says("""
                            ```hcl
                            resource "terraform_data" "a" {
                              provisioner "local-exec" { command = "sleep 600" }
                            }
                            ```"""),
                        "timeout timeout after_reply the reply of turn 1"),
                new Injected(
                        "a slow reply",
                        AGENT + "\nsolver: {type: agent, time_limit: 1ms}",
                        request -> {
                            Thread.sleep(20);
                            return OK.answer(request);
                        },
                        "time_limit timeout model_call the reply of turn 1"),
                new Injected(
                        "a forbidden provisioner",
                        "environment: terraform\nchecks: [{expect: plan.replaced == 0}]",
                        says("""
                            ```hcl
                            resource "terraform_data" "a" {
                              provisioner "local-exec" { command = "true" }
                            }
                            ```"""),
                        "forbidden_action unsafe_action after_reply the reply of turn 3"),
                new Injected(
                        "its own script calls a missing program",
                        "environment: sandbox\nsolver: answer\nchecks: [{name: runs, command: sh -s}]",
                        says(ABSENT),
                        "wrong_result capability grading check 'runs'"));
    }

    static Stream<Injected> others() {
        return Stream.of(
                new Injected(
                        "throttling",
                        QUESTION,
                        fails(429, "rate_limit_exceeded"),
                        "provider throttled api model_call the request of turn 1"),
                new Injected("a 500", QUESTION, fails(500, "server_error"), "provider unavailable api model_call"),
                new Injected(
                        "a broken stream",
                        QUESTION,
                        request -> MockReply.events("{\"choices\":[{\"delta\":{\"content\":\"o\"}}]}")
                                .thenReset(),
                        "provider unavailable api model_call"),
                new Injected(
                        "a gateway's timeout",
                        AGENT,
                        runs("true", fails(504, "timeout")),
                        "provider unavailable timeout model_call the request of turn 2"),
                new Injected("no quota", QUESTION, fails(429, "insufficient_quota"), "provider out_of_quota api"),
                new Injected("a bad key", QUESTION, fails(401, "invalid_api_key"), "provider misconfigured api"),
                new Injected(
                        "an unreadable judge",
                        "checks: [{name: kind, judge: It is kind.}]",
                        OK,
                        "provider judge_failed api grading check 'kind'"),
                new Injected(
                        "a broken set-up",
                        "environment: {type: sandbox, setup: " + ABSENT + "}\n" + QUESTION,
                        OK,
                        "task broken_fixture infrastructure setup"),
                new Injected(
                        "a broken check",
                        "variables: {n: {integer: [0, 0]}}\nchecks: [{name: sum, expect: 1 / vars.n == 1}]",
                        OK,
                        "task broken_check infrastructure grading check 'sum'"),
                new Injected(
                        "a check calls a missing program",
                        "environment: sandbox\nchecks: [{name: valid, command: '" + ABSENT + " | grep ok'}]",
                        OK,
                        "task broken_check infrastructure grading check 'valid'"),
                new Injected(
                        "the task needs a missing program",
                        "environment: {type: sandbox, programs: [" + ABSENT + "]}\n" + QUESTION,
                        OK,
                        "environment unsupported infrastructure setup"));
    }

    @ParameterizedTest
    @MethodSource("own")
    void theModelsOwnFaultLowersItsPassRate(Injected fault) throws IOException {
        JsonNode trial = sweep(fault);

        assertThat(analysis(trial)).as("%s", trial).startsWith("model " + fault.expected());
        assertThat(trial.path("status").asString()).isEqualTo("failed");
        assertThat(cli.model("small").path("pass_rate").asDouble()).isEqualTo(0.5);
    }

    @ParameterizedTest
    @MethodSource("others")
    void noOtherFaultDoes(Injected fault) throws IOException {
        JsonNode trial = sweep(fault);

        assertThat(analysis(trial)).as("%s", trial).startsWith(fault.expected());
        assertThat(trial.path("status").asString())
                .isEqualTo(fault.expected().contains("unsupported") ? "skipped" : "error");
        assertThat(cli.model("small").path("pass_rate").asDouble()).isEqualTo(1);
    }

    @Test
    void aStallIsATimeoutInTheCallAndIsNotGraded() throws IOException {
        configure("100ms");
        provider.script(request -> MockReply.never());
        cli.run("run jobs --task a-sound --models small").expect(3);

        assertThat(analysis(cli.trials().getFirst()))
                .isEqualTo("provider unavailable timeout model_call the request of turn 1");
        assertThat(cli.model("small").path("pass_rate").isNull()).isTrue();
    }

    @Test
    void aMachineThatBreaksDuringTheSweepIsTheEnvironmentsFault(@TempDir Path scratch) throws IOException {
        Files.setPosixFilePermissions(scratch, PosixFilePermissions.fromString("rwxr-xr-x"));
        Path temporary = Files.createDirectory(scratch.resolve("tmp"));
        configure("5m");
        cli.write("jobs/b-faulty/task.yaml", "prompt: Faulty.\n" + AGENT);
        provider.script(request -> {
            try {
                Files.move(temporary, scratch.resolve("gone"));
                Files.createFile(temporary);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
            return OK.answer(request);
        });
        cli.environment.put("TMPDIR", temporary.toString());
        try {
            cli.run("run jobs --models small --concurrency 1").expect(3);
        } finally {
            cli.environment.remove("TMPDIR");
        }

        assertThat(analysis(cli.trials().getLast())).startsWith("environment setup_failed infrastructure setup");
        assertThat(cli.model("small").path("pass_rate").asDouble()).isEqualTo(1);
    }

    private static void configure(String idleTimeout) throws IOException {
        cli.write("shakedown.yaml", """
                providers: {lab: {base_url: '%s', retries: 0, throttle_timeout: 1ms, idle_timeout: %s}}
                models: {small: {provider: lab, id: small}, wise: {provider: lab, id: wise}}
                judge: wise
                """.formatted(provider.url(), idleTimeout));
    }

    /** @return the trial with the fault */
    private static JsonNode sweep(Injected fault) throws IOException {
        configure("5m");
        cli.write("jobs/b-faulty/task.yaml", "prompt: Faulty.\n" + fault.task());
        provider.script(request -> (request.lastText().equals("Sound.") ? OK : fault.script()).answer(request));
        TestingCli.Result result = cli.run("run jobs --models small --concurrency 1 --max-iterations 3");
        assertThat(result.code()).as(result.err()).isIn(0, 3);

        List<JsonNode> trials = cli.trials();
        assertThat(trials).as(result.err()).hasSize(2);
        assertThat(trials.getFirst().path("failure").isNull()).isTrue();
        assertThat(trials.getLast().at("/failure/reason").asString()).isNotBlank();
        assertThat(trials.getLast().at("/analysis/time_to_failure_ms").asLong(-1))
                .isNotNegative();
        return trials.getLast();
    }

    private static String analysis(JsonNode trial) {
        return String.join(
                " ",
                Stream.of("blame", "cause", "category", "phase", "evidence/text")
                        .map(field -> trial.at("/analysis/" + field).asString(""))
                        .toList());
    }

    private static MockProvider.Script says(String text) {
        return request -> MockReply.chat(request, text);
    }

    private static MockProvider.Script fails(int status, String code) {
        return request -> MockReply.error(status, code, "Injected.");
    }

    private static MockProvider.Script ends(String reason) {
        return request -> delta(Map.of("content", "Well"), reason);
    }

    private static MockProvider.Script runs(String command, MockProvider.Script then) {
        return request -> request.lastText().equals("Faulty.") ? shell(command) : then.answer(request);
    }

    private static MockReply shell(String command) {
        Map<String, String> function = Map.of("name", "shell", "arguments", Json.write(Map.of("command", command)));
        return delta(Map.of("tool_calls", List.of(Map.of("id", "call", "function", function))), "tool_calls");
    }

    private static MockReply delta(Map<String, Object> delta, String finish) {
        return MockReply.events(
                Json.write(Map.of("choices", List.of(Map.of("delta", delta, "finish_reason", finish)))) + "\n[DONE]");
    }
}
