package dev.shakedown.ui.cli;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import tools.jackson.databind.JsonNode;

/** A first run with only keys, against a mock that keeps the services' rules. */
class HostedModelsTest {
    /** Its own cap is 128,000 tokens, which cost $6.40. */
    private static final String DEAR = "anthropic/claude-fable-5";

    private final MockProvider services = new MockProvider(this::serve);
    private volatile int tokensNeeded = 100;
    private TestingCli cli;

    @BeforeEach
    void setUp(@TempDir Path folder) throws IOException {
        cli = new TestingCli(folder);
        for (String preset : List.of("OPENAI", "ANTHROPIC", "OPENROUTER")) {
            cli.environment.put(preset + "_BASE_URL", services.url());
            cli.environment.put(preset + "_API_KEY", "dummy-key-" + preset.toLowerCase(Locale.ROOT));
        }
        cli.write("one.jsonl", "{\"prompt\": \"Well?\", \"expected\": \"ok\"}\n");
    }

    @AfterEach
    void tearDown() {
        services.close();
    }

    private MockReply serve(MockProvider.Sent request) {
        JsonNode body = request.body();
        return switch (request.uri()) {
            case "/v1/models" -> MockReply.json(200, """
                    {"data":[{"id":"a/b","context_length":163840,"pricing":{"prompt":"0.000001","completion":"0.000004"}}]}""");
            case "/v1/responses" -> MockReply.json(200, """
                    {"status":"completed","usage":{"input_tokens":1000,"output_tokens":100},
                     "output":[{"type":"message","content":[{"type":"output_text","text":"ok"}]}]}""");
            case "/v1/messages" -> claude(body.path("max_tokens").asInt(0));
            case "/v1/chat/completions" ->
                body.path("model").asString().equals("gpt-5.6") && body.has("tools")
                        ? MockReply.error(400, "invalid_request_error", "Function tools need /v1/responses")
                        : MockReply.chat(request, "ok", 1_000, 100);
            default -> MockReply.json(404, "{}");
        };
    }

    private MockReply claude(int cap) {
        if (cap < 1 || cap > 128_000) {
            return MockReply.error(400, "invalid_request_error", "max_tokens: out of range");
        }
        boolean whole = cap >= tokensNeeded;
        return MockReply.json(
                200, """
                {"content":[{"type":"text","text":"%s"}],"stop_reason":"%s","usage":{"input_tokens":1000,"output_tokens":%d}}
                """.formatted(whole ? "ok" : "", whole ? "end_turn" : "max_tokens", Math.min(cap, tokensNeeded)));
    }

    private List<Integer> caps() {
        return services.requests().stream()
                .map(sent -> sent.body().path("max_tokens").asInt(0))
                .toList();
    }

    @Test
    void threeServicesRunTheShellSuiteUnderFiveDollarsAndShowTheirCost() {
        String out = cli.run("run shell --models openai/gpt-5.6 " + DEAR + " openrouter/a/b --budget 5")
                .expect(0)
                .out();

        assertThat(out).contains("$");
        assertThat(cli.report().path("models")).hasSize(3).allSatisfy(model -> {
            assertThat(model.path("errors").asInt()).isZero();
            assertThat(model.path("cost_usd").asDouble()).isBetween(0.001, 2.0);
        });
    }

    @Test
    void withoutABudgetClaudeGetsItsOwnCap() {
        tokensNeeded = 100_000;

        cli.run("run one.jsonl --models " + DEAR).expect(0);

        assertThat(caps()).containsExactly(128_000);
        assertThat(cli.model(DEAR).path("cost_usd").asDouble()).isEqualTo(5.01);
    }

    @Test
    void aReplyThatTheBudgetCutOffIsAskedForAgainAndPaidFor() {
        tokensNeeded = 20_000;

        cli.run("run one.jsonl --budget 6 --models " + DEAR).expect(0);

        assertThat(caps()).containsExactly(16_000, 64_000);
        assertThat(cli.model(DEAR).path("passed").asInt()).isEqualTo(1);
        assertThat(cli.model(DEAR).path("cost_usd").asDouble()).isEqualTo(1.82);
    }

    @Test
    void aReplyThatTheBudgetCannotCoverLeavesItsTrialUnrunAndIsNotReplayed() {
        tokensNeeded = 20_000;

        assertThat(cli.run("run one.jsonl --budget 1 --models " + DEAR)
                        .expect(3)
                        .out())
                .contains("1 trial not run");
        assertThat(caps()).containsExactly(16_000);

        cli.run("resume latest --budget 100").expect(0);
        assertThat(cli.model(DEAR).path("passed").asInt()).isEqualTo(1);
    }

    @Test
    void withoutABudgetALostCallIsNotPricedAtTheModelsOwnCap() {
        services.script(request -> request.number() == 1 ? MockReply.json(504, "Timed out") : serve(request));

        cli.run("run one.jsonl --models " + DEAR).expect(0);

        assertThat(cli.model(DEAR).path("cost_usd").asDouble()).isBetween(0.8, 0.9);
    }

    @Test
    void severalCallsAreOpenAtOnceThoughTheBudgetIsBelowOneFullReply() throws IOException {
        cli.write(
                "many.jsonl",
                IntStream.range(0, 12)
                        .mapToObj("{\"prompt\": \"%d?\", \"expected\": \"ok\"}\n"::formatted)
                        .collect(Collectors.joining()));
        services.script(request -> {
            if (request.number() > 1) {
                services.awaitRequests(5);
            }
            return serve(request);
        });

        cli.run("run many.jsonl --budget 5 --models " + DEAR).expect(0);

        assertThat(services.requests()).hasSize(12);
    }

    @Test
    void aRetiredModelIsWarnedOfAndStillAsked() throws Exception {
        assertThat(cli.start("run one.jsonl --models openai/gpt-5").waitFor()).isZero();

        assertThat(cli.log()).contains("'gpt-5' was retired on 2026-12-11");
    }

    @Test
    void aBudgetThatIsTooSmallNamesOneThatIsEnough() {
        Matcher advice = Pattern.compile("--budget \\S+(?= is enough)")
                .matcher(cli.run("run one.jsonl --budget 0.1 --models " + DEAR)
                        .expect(3)
                        .err());

        assertThat(services.requests()).isEmpty();
        assertThat(advice.find()).isTrue();
        cli.run("run one.jsonl " + advice.group() + " --models " + DEAR).expect(0);
    }

    @Test
    void goingOnWithTooLittleNamesATotalThatCoversWhatIsSpent() {
        tokensNeeded = 15_000;
        cli.run("run one.jsonl --budget 1 --models " + DEAR).expect(0);
        assertThat(cli.run("resume latest").expect(0).err()).doesNotContain("too small");

        String advice = "--budget 1.73 is enough";
        assertThat(cli.run("extend latest --repeats 2").expect(3).err()).contains(advice);
        assertThat(cli.run("resume latest").expect(3).err()).contains(advice);

        cli.run("resume latest --budget 1.73").expect(0);
    }

    @Test
    void theApiSaysWhatBudgetWouldBeEnough() throws Exception {
        cli.run("run one.jsonl --budget 0.1 --models " + DEAR).expect(3);
        try (TestingService service = new TestingService(cli, "serve one.jsonl")) {
            service.api.post("/sweeps/latest/resume", "{'budget_usd': 0.2}").expect(200);
            service.api.await(
                    "/sweeps/latest",
                    json -> json.toString().contains("$0.2 does not cover them; a budget of $0.97 starts"));
        }
    }
}
