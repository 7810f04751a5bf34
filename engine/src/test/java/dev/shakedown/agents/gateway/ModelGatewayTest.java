package dev.shakedown.agents.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.agents.ProtocolReplies;
import dev.shakedown.engine.model.MockProvider;
import dev.shakedown.engine.model.MockReply;
import dev.shakedown.engine.model.ModelRegistry;
import dev.shakedown.engine.model.wire.RelayedBody;
import dev.shakedown.engine.solver.AnswerSolver;
import dev.shakedown.spi.Agent;
import dev.shakedown.spi.CallMeter;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Environment;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Await;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.net.SocketAddress;
import java.io.IOException;
import java.io.InputStream;
import java.math.BigDecimal;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.CountDownLatch;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.Timeout;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The gateway before a real model client, with a scripted provider behind it. */
@QuickTier
@Timeout(120)
class ModelGatewayTest {
    private static final String KEY = "sk-real-0f3a9c51";
    private static final String CHAT = "/v1/chat/completions";
    private static final String HELLO = "{\"messages\":[{\"role\":\"user\",\"content\":\"Hello\"}]}";
    private static final String STREAMED = HELLO.replaceFirst("\\{", "{\"stream\":true,");
    private static final String FIRST_EVENT = "data: {\"choices\":[{\"delta\":{\"content\":\"Hi\"}}]}\n\n";

    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final MockProvider provider = new MockProvider(request -> ProtocolReplies.say(request, "Hi"));
    private final HttpClient client =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();
    private final List<Message> told = new CopyOnWriteArrayList<>();
    private final List<ModelReply> replies = new CopyOnWriteArrayList<>();
    private final List<BigDecimal> ceilings = new CopyOnWriteArrayList<>();
    private ModelGateway gateway;

    @AfterEach
    void tearDown() {
        gateway.close();
        client.shutdownNow();
        provider.close();
        Await.awaitUninterruptibly(vertx.close());
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1/chat/completions  | /v1/chat/completions   | authorization | "stream":true,"stream_options":{"include_usage":true},"messages":[{"role":"user","content":"Hello"}]
            /v1/responses         | /v1/responses          | authorization | "stream":true,"input":"Hello"
            /v1/responses         | /v1/responses          | authorization | "input":[{"role":"user","content":[{"type":"input_text","text":"Hello"}]}]
            /v1/messages?beta=true | /v1/messages?beta=true | x-api-key     | "stream":true,"max_tokens":50,"messages":[{"role":"user","content":"Hello"}]
            /v1beta/models/other:streamGenerateContent?alt=sse | /v1/models/small-1:streamGenerateContent?alt=sse | x-goog-api-key | "contents":[{"parts":[{"text":"Hello"}]}]
            /v1beta/models/other:generateContent | /v1/models/small-1:generateContent | x-goog-api-key | "contents":[{"role":"user","parts":[{"text":"Hello"}]}]
            """)
    void passesEachApiThroughToTheConfiguredModel(String asked, String sent, String keyHeader, String fields)
            throws Exception {
        open("apis: [openai-responses, anthropic, gemini]", "", 5);
        String rest = fields + ",\"novel\":{\"big\":9007199254740993,\"exact\":0.10000000000000000001}}";
        boolean named = !asked.contains("models/");

        HttpResponse<String> response = post(asked, "{\"model\":\"other\",\"models\":[\"dear\"]," + rest);

        MockProvider.Sent request = provider.requests().getFirst();
        assertThat(request.uri()).isEqualTo(sent);
        assertThat(request.body()).isEqualTo(Json.MAPPER.readTree((named ? "{\"model\":\"small-1\"," : "{") + rest));
        assertThat(request.headers().get(keyHeader)).endsWith(KEY);
        assertThat(request.headers().get("x-feature")).isEqualTo("on");
        assertThat(request.headers().toString()).doesNotContain(gateway.token());
        assertThat(response.body()).isEqualTo(direct(request).body());
        assertThat(told).containsExactly(Message.user("Hello"));
        assertThat(replies.getFirst().message().text()).isEqualTo("Hi");
        assertThat(replies.getFirst().cost()).isEqualByComparingTo("0.0002");
        assertThat(new String(new RelayedBody(ModelProtocol.CHAT, ("{" + rest).getBytes(UTF_8)).bytes(), UTF_8))
                .isEqualTo("{" + rest);
    }

    @Test
    void aStreamReachesTheAgentBeforeItEndsAndOneThatBreaksIsTheProvidersError() throws Exception {
        open("idle_timeout: 2s", "", 5);
        provider.script(request -> MockReply.stream(FIRST_EVENT).thenStall());

        try (InputStream stream = client.send(
                        request(CHAT, STREAMED).build(), HttpResponse.BodyHandlers.ofInputStream())
                .body()) {
            assertThat(new String(stream.readNBytes(FIRST_EVENT.length()), UTF_8))
                    .isEqualTo(FIRST_EVENT);
            assertThatThrownBy(stream::read).isInstanceOf(IOException.class);
        }

        assertThat(provider.requests()).hasSize(1);
        assertThatThrownBy(() -> gateway.finish().ownFailure(false))
                .isInstanceOfSatisfying(
                        TrialFault.class,
                        fault -> assertThat(fault.failure().cause()).isEqualTo(FailureCause.UNAVAILABLE));
    }

    @Test
    void failuresBeforeTheFirstByteAreRetriedUnseen() throws Exception {
        open("retry_delay: 1ms", "", 5);
        provider.script(request -> switch (request.number()) {
            case 1 -> MockReply.error(500, "broken", "Sorry.");
            case 2 -> MockReply.events("{\"error\":{\"type\":\"overloaded_error\",\"message\":\"Busy.\"}}");
            default -> ProtocolReplies.say(request, "Hi " + KEY);
        });

        String body = post(CHAT, STREAMED).body();

        assertThat(body).contains("Hi [secret]", "[DONE]").doesNotContain("Busy", "usage");
        assertThat(replies.getFirst().usage().inputTokens()).isEqualTo(100);
        assertThat(gateway.finish().ownFailure(false)).isEmpty();
    }

    @Test
    void aRejectedRequestIsTheAgentsToMend() throws Exception {
        open("", "", 5);
        provider.script(request -> switch (request.number()) {
            case 1 -> MockReply.error(400, "unsupported_parameter", "Unknown parameter, " + KEY);
            case 2 -> ProtocolReplies.say(request, "Hi");
            default -> MockReply.error(400, "context_length_exceeded", "Too long.");
        });

        HttpResponse<String> rejected = post(CHAT, HELLO);
        assertThat(rejected.statusCode()).isEqualTo(400);
        assertThat(rejected.body()).contains("Unknown parameter, [secret]");
        assertThat(post(CHAT, HELLO).statusCode()).isEqualTo(200);
        assertThat(post(CHAT, HELLO).body()).contains("Too long.");

        assertThat(told).hasSize(1);
        assertThat(gateway.finish().ownFailure(true)).map(Failure::cause).contains(FailureCause.CONTEXT_OVERFLOW);
    }

    @Test
    void callsOverlapUntilTheLimitRefusesOneAndStopsTheAgent() throws Exception {
        open("max_concurrency: 10", "", 3);
        CompletableFuture<Void> stopped = gateway.watch();
        CountDownLatch release = new CountDownLatch(1);
        provider.script(request -> {
            release.await();
            return ProtocolReplies.say(request, "Hi");
        });
        List<CompletableFuture<HttpResponse<String>>> open = Stream.generate(
                        () -> client.sendAsync(request(CHAT, HELLO).build(), HttpResponse.BodyHandlers.ofString()))
                .limit(3)
                .toList();
        provider.awaitRequests(3);
        assertThat(stopped).isNotDone();

        assertThat(post(CHAT, HELLO).statusCode()).isEqualTo(403);

        stopped.get();
        release.countDown();
        assertThat(open).allSatisfy(call -> assertThat(call.get().statusCode()).isEqualTo(200));
        assertThat(gateway.finish().ownFailure(true)).map(Failure::cause).contains(FailureCause.TURN_LIMIT);
        assertThat(provider.requests()).hasSize(3);
    }

    @Test
    void aLargeRequestIsPutOffWhileAnotherIsOpen() throws Exception {
        open("max_concurrency: 10", "", 3);
        CountDownLatch release = new CountDownLatch(1);
        provider.script(request -> {
            release.await();
            return ProtocolReplies.say(request, "Hi");
        });
        String large = " ".repeat(17 << 20) + HELLO;
        CompletableFuture<HttpResponse<String>> first =
                client.sendAsync(request(CHAT, large).build(), HttpResponse.BodyHandlers.ofString());
        provider.awaitRequests(1);

        assertThat(post(CHAT, large).statusCode()).isEqualTo(429);

        release.countDown();
        assertThat(first.get().statusCode()).isEqualTo(200);
        assertThat(provider.requests()).hasSize(1);
    }

    @Test
    void theUsersParametersWinOverTheAgents() throws Exception {
        open("", ", params: {max_tokens: 500, temperature: 0, reasoning_effort: low}", 5);

        post(CHAT, "{\"max_completion_tokens\":9000,\"temperature\":1}");
        post(CHAT, "{\"max_completion_tokens\":20}");

        assertThat(provider.requests().getFirst().body())
                .isEqualTo(Json.MAPPER.readTree(
                        "{\"model\":\"small-1\",\"max_tokens\":500,\"temperature\":0,\"reasoning_effort\":\"low\"}"));
        assertThat(provider.requests()
                        .getLast()
                        .body()
                        .path("max_completion_tokens")
                        .asInt())
                .isEqualTo(20);
    }

    @Test
    void embeddingsComeFromTheModelsOwn() throws Exception {
        open("", ", embeddings: vectors-1", 5);
        provider.script(request -> MockReply.json(200, "{\"data\":[{\"index\":0,\"embedding\":[1.0,0.5]}]}"));

        assertThat(post("/v1/embeddings", "{\"model\":\"other\",\"input\":\"Hello\"}")
                        .body())
                .contains("[1.0,0.5]");
        assertThat(post("/v1/embeddings", "{\"input\":[\"Hello\"],\"encoding_format\":\"base64\"}")
                        .body())
                .contains("AACAPwAAAD8=");
        assertThat(provider.requests().getFirst().body().path("model").asString())
                .isEqualTo("vectors-1");
    }

    @Test
    void nothingElseReachesTheProvider() throws Exception {
        open("", "", 5);

        assertThat(client.send(
                                request(CHAT, HELLO)
                                        .setHeader("authorization", "Bearer trial-other")
                                        .build(),
                                HttpResponse.BodyHandlers.ofString())
                        .statusCode())
                .isEqualTo(401);
        assertThat(post("/v1/files", HELLO).statusCode()).isEqualTo(404);
        assertThat(post(CHAT, "[").statusCode()).isEqualTo(400);
        assertThat(post(CHAT, " ".repeat((32 << 20) + 1)).statusCode()).isEqualTo(413);
        assertThat(post("/v1/messages", HELLO).body()).contains("'small' takes only openai");

        assertThat(provider.requests()).isEmpty();
        assertThatThrownBy(() -> gateway.finish().ownFailure(true))
                .hasMessageContaining("the agent called the anthropic API");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1/chat/completions | {"web_search_options":{},"plugins":[{"id":"web"}],"service_tier":"priority","tools":[{"type":"openrouter:web_search"}],"tool_choice":"auto"} | {"model":"small-1"}
            /v1/responses | {"background":true,"tools":[{"type":"mcp"},{"type":"function"},{"type":"shell"},{"type":"shell","environment":{"type":"container_auto"}}]} | {"model":"small-1","tools":[{"type":"function"},{"type":"shell"}]}
            /v1/responses | {"input":[{"type":"additional_tools","tools":[{"type":"web_search"},{"type":"custom"}]}]} | {"model":"small-1","input":[{"type":"additional_tools","tools":[{"type":"custom"}]}]}
            /v1/messages | {"speed":"fast","mcp_servers":[],"tools":[{"name":"Bash"},{"type":"bash_20250124"},{"type":"web_fetch_20250910"},{"type":"advisor_20260301","model":"dear"}]} | {"model":"small-1","tools":[{"name":"Bash"},{"type":"bash_20250124"}]}
            /v1beta/models/m:generateContent | {"tools":[{"googleSearch":{}},{"url_context":{},"functionDeclarations":[]}]} | {"tools":[{"functionDeclarations":[]}]}
            /v1beta/models/m:generateContent | {"tools":{"google_search":{}}} | {}
            """)
    void theProviderIsAskedForNothingButTheModelsReply(String path, String asked, String sent) throws Exception {
        open("apis: [openai-responses, anthropic, gemini]", "", 5);
        provider.script(request -> MockReply.error(400, "invalid_request_error", "No."));

        post(path + "?model=dear", asked);

        assertThat(provider.requests().getFirst().body()).isEqualTo(Json.MAPPER.readTree(sent));
        assertThat(provider.requests().getFirst().uri()).doesNotContain("dear");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /v1/chat/completions | 400 | {"messages":[{"content":[{"image_url":{"url":"https://example.invalid/a.png"}}]}]}
            /v1/chat/completions | 200 | {"messages":[{"content":[{"image_url":{"url":"data:image/png;base64,AA=="}}]}]}
            /v1/responses        | 400 | {"input":[{"output":[{"type":"input_file","file_id":"file-1"}]}]}
            /v1/responses        | 400 | {"conversation":"conv_1"}
            /v1/messages         | 400 | {"messages":[{"content":[{"content":[{"source":{"type":"url","url":"https://example.invalid"}}]}]}]}
            /v1/messages         | 200 | {"messages":[{"role":"assistant","content":[{"type":"tool_use","input":{"url":"https://example.invalid"}}]}]}
            /v1beta/models/m:generateContent | 400 | {"contents":[{"parts":[{"fileData":{"fileUri":"files/1"}}]}]}
            /v1beta/models/m:generateContent | 400 | {"cached_content":"cachedContents/1"}
            /v1beta/models/m:generateContent | 200 | {"contents":[{"parts":[{"functionResponse":{"response":{"url":"https://example.invalid"}}}]}]}
            """)
    void theProviderFetchesNothingForTheAgent(String path, int status, String body) throws Exception {
        open("apis: [openai-responses, anthropic, gemini]", "", 5);

        assertThat(post(path, body).statusCode()).isEqualTo(status);

        assertThat(provider.requests()).hasSize(status == 200 ? 1 : 0);
    }

    @Test
    void theReservationCoversGeminisOtherSpellingAndWhatTheProviderKept() throws Exception {
        open("apis: [openai-responses, gemini]", ", params: {max_tokens: 500}", 5);
        String gemini = "{\"generation_config\":{\"max_output_tokens\":9000,\"candidate_count\":8}}";

        post("/v1beta/models/m:generateContent", gemini);
        post("/v1/responses", "{\"previous_response_id\":null}");
        post("/v1/responses", "{\"previous_response_id\":\"r1\"}");

        assertThat(provider.requests().getFirst().body())
                .isEqualTo(
                        Json.MAPPER.readTree("{\"generationConfig\":{\"maxOutputTokens\":500,\"candidateCount\":8}}"));
        assertThat(ceilings.getFirst()).isGreaterThan(new BigDecimal("0.02"));
        // The two calls before it had 240 tokens.
        assertThat(ceilings.get(2).subtract(ceilings.get(1))).isGreaterThanOrEqualTo(new BigDecimal("0.00024"));
    }

    @ParameterizedTest
    @CsvSource({
        "/chat/completions, true, has no POST /chat/completions",
        "/v1/chat/completions, false, not this trial's"
    })
    void anAgentThatNeverFindsTheModelIsNotGradedThoughItEndsWell(String path, boolean hasToken, String reason)
            throws Exception {
        open("", "", 5);

        client.send(
                request(path, HELLO)
                        .setHeader("authorization", "Bearer " + (hasToken ? gateway.token() : "own"))
                        .build(),
                HttpResponse.BodyHandlers.discarding());

        assertThatThrownBy(() -> gateway.finish().ownFailure(false)).hasMessageContaining(reason);
    }

    private void open(String connection, String settings, int calls) {
        InputProblems problems = new InputProblems();
        InputNode root = YamlReader.parse("test", """
                providers: {mock: {base_url: '%s', api_key_env: KEY, %s}}
                models: {small: {provider: mock, id: small-1, price: {input: 1, output: 5}%s}}
                """.formatted(provider.url(), connection, settings), problems)
                .orElseThrow();
        ModelRegistry registry = ModelRegistry.read(
                root.get("providers"),
                root.get("models"),
                root.get("none"),
                root.get("none"),
                new HostMachine(Map.of("KEY", KEY), Path.of("")),
                new Secrets(),
                () -> vertx);
        problems.throwIfAny();
        Contestant contestant = registry.behind("agent", "small");
        Model model = contestant.play(
                new TestingTrial(TestingTrial.newTask(Environment.NONE, new AnswerSolver(), Map.of())), CallMeter.NONE);
        Model recorded = model.replyingThrough(request -> {
            told.addAll(request.messages());
            contestant.ceiling(request).ifPresent(ceilings::add);
            ModelReply reply = model.reply(request);
            replies.add(reply);
            return reply;
        });
        gateway = ModelGateway.open(
                vertx,
                SocketAddress.inetSocketAddress(0, "127.0.0.1"),
                GatewayModel.of("small", contestant),
                recorded,
                new Agent.Limits(calls, Duration.ofHours(1), 1_000_000));
    }

    private HttpResponse<String> post(String target, String body) throws IOException, InterruptedException {
        return client.send(request(target, body).build(), HttpResponse.BodyHandlers.ofString());
    }

    private HttpRequest.Builder request(String target, String body) {
        return HttpRequest.newBuilder(URI.create("http://127.0.0.1:" + gateway.port() + target))
                .header("authorization", "Bearer " + gateway.token())
                .header("x-feature", "on")
                .POST(HttpRequest.BodyPublishers.ofString(body));
    }

    /** What the provider itself answers to the same request. */
    private HttpResponse<String> direct(MockProvider.Sent first) throws IOException, InterruptedException {
        provider.script(again -> ProtocolReplies.say(first, "Hi"));
        return client.send(
                HttpRequest.newBuilder(URI.create(provider.url()))
                        .POST(HttpRequest.BodyPublishers.ofString("{}"))
                        .build(),
                HttpResponse.BodyHandlers.ofString());
    }
}
