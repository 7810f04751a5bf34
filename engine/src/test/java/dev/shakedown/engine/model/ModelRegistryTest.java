package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import dev.shakedown.util.input.YamlReader;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class ModelRegistryTest extends ClientTestBase {
    private static Map<String, Object> stored(Contestant contestant) {
        return Json.readObject(Json.write(contestant.settings()));
    }

    @Test
    void theShippedExampleLoadsWithoutKeysOrVertx() throws IOException {
        InputProblems problems = new InputProblems();
        InputNode root = YamlReader.parse("example", Files.readString(Path.of("../config/shakedown.yaml")), problems)
                .orElseThrow();

        try (ModelRegistry catalog = ModelRegistry.read(
                root.get("providers"),
                root.get("models"),
                root.get("variants"),
                SHORT_NAMES,
                new HostMachine(Map.of(), Path.of("")),
                new Secrets(),
                () -> {
                    throw new AssertionError("Vert.x was started");
                })) {
            problems.throwIfAny();
            assertThat(catalog.list()).extracting(ModelRegistry.Listing::name).contains("local");
            assertThat(catalog.contestant("local").usefulConcurrency()).isPositive();
        }
    }

    @Test
    void shortNamesMeanTheirModelsAtOpenRouterUnlessConfigured() {
        InputNode models = InputNode.of(
                "models", Map.of("deepseek_r1", Map.of("provider", "ollama", "id", "mine")), new InputProblems());
        InputNode none = models.get("absent");
        HostMachine host = new HostMachine(Map.of("OPENROUTER_API_KEY", "a-key-for-tests"), Path.of(""));
        try (ModelRegistry usual = ModelRegistry.read(none, none, none, SHORT_NAMES, host, new Secrets(), () -> null);
                ModelRegistry own =
                        ModelRegistry.read(none, models, none, SHORT_NAMES, host, new Secrets(), () -> null);
                ModelRegistry keyless = ModelRegistry.read(
                        none,
                        none,
                        none,
                        SHORT_NAMES,
                        new HostMachine(Map.of(), Path.of("")),
                        new Secrets(),
                        () -> null)) {
            assertThat(usual.contestant("deepseek_r1").settings())
                    .containsEntry("provider", "openrouter")
                    .containsEntry("id", "deepseek/deepseek-r1");
            assertThat(usual.contestant("google_gemini_3_pro").settings())
                    .containsEntry("id", "google/gemini-3.1-pro-preview");
            assertThat(own.contestant("deepseek_r1").settings()).containsEntry("id", "mine");
            assertThat(own.list())
                    .extracting(ModelRegistry.Listing::name)
                    .containsExactly("deepseek_r1", "google_gemini_3_pro");
            assertThatThrownBy(() -> keyless.contestant("deepseek_r1")).hasMessageContaining("OPENROUTER_API_KEY");
        }
    }

    @Test
    void reportsEveryProblemAtOnceAndShowsNoKey() {
        assertThatThrownBy(() -> catalog("""
                providers:
                  lab: {base_url: 'localhost:80?key=sk-in-url', api: antropic, api_key_env: sk-pasted-key}
                  bare: {max_concurency: 4, headers: {Host: a}}
                models:
                  oracle: {provider: lbb, id: m}
                  cheap: {provider: anthropic, price: {input: -1}, params: {seed: 1, top_p: 2, extra_body: {n: 2}}}
                """))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll(
                        "shakedown.yaml:2: the base URL",
                        "did you mean 'anthropic'",
                        "not the key itself",
                        "did you mean 'max_concurrency'",
                        "'base_url' is missing",
                        "'Host' is not a header",
                        "scripted baseline",
                        "did you mean 'lab'",
                        "'id' is missing",
                        "cannot be negative",
                        "'output' is missing",
                        "has no seed",
                        "from 0 to 1",
                        "use --repeats")
                .hasMessageNotContaining("sk-");
    }

    @Test
    void explainsAnUnknownNameAndAMissingKey() {
        ModelRegistry catalog = catalog("models: {small: {provider: openai, id: m}}");

        assertThat(Stream.of("small", "ollama/a/b:c", "smal", "openai/", "oracle")
                        .map(catalog::knows))
                .containsExactly(true, true, false, false, false);
        assertThatThrownBy(() -> catalog.contestant("smal"))
                .hasMessageContainingAll("did you mean 'small'", "oracle, noop, sloppy");
        assertThatThrownBy(() -> catalog.contestant("opnai/m")).hasMessageContaining("did you mean 'openai/m'");
        assertThatThrownBy(() -> catalog.contestant("small"))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("OPENAI_API_KEY is not set");
        variables.put("OPENAI_API_KEY", "two\nlines");
        assertThatThrownBy(() -> catalog.contestant("small")).hasMessageContaining("line break");
    }

    @ParameterizedTest
    @CsvSource({
        "'', http://127.0.0.1:11434/v1",
        "0.0.0.0, http://127.0.0.1:11434/v1",
        ":9000, http://127.0.0.1:9000/v1",
        "gpu.test:81, http://gpu.test:81/v1",
        "https://gpu.test/, https://gpu.test/v1",
        "http://gpu.test:81/v1, http://gpu.test:81/v1"
    })
    void readsOllamasAddress(String address, String url) {
        variables.put("OLLAMA_HOST", address);

        assertThat(catalog("{}").contestant("ollama/m").settings().toString()).contains("base_url=" + url + ",");
    }

    @Test
    void aPresetCanBeRedirectedAndAddedTo() throws InterruptedException {
        variables.putAll(
                Map.of("ANTHROPIC_BASE_URL", provider.url().replace("/v1", "/"), "ANTHROPIC_API_KEY", KEY + "\n"));
        provider.script(request -> MockReply.json(200, "{\"stop_reason\":\"end_turn\"}"));
        Contestant contestant =
                catalog("providers: {anthropic: {stream: false}}").contestant("anthropic/claude");

        ask(contestant);

        MockProvider.Sent sent = provider.requests().getFirst();
        assertThat(sent.uri()).isEqualTo("/v1/messages");
        assertThat(sent.streamed()).isFalse();
        assertThat(sent.headers().get("x-api-key")).isEqualTo(KEY);
        assertThat(contestant.settings())
                .containsEntry(
                        "params",
                        Map.of("max_tokens", sent.body().path("max_tokens").asInt()));
    }

    @Test
    void aPresetsKeyDoesNotFollowToAnotherUrl() throws InterruptedException {
        variables.put("OPENAI_API_KEY", KEY);

        ask(catalog("providers: {openai: {base_url: '$URL'}}").contestant("openai/m"));

        assertThat(provider.requests().getFirst().headers().contains("authorization"))
                .isFalse();
    }

    @Test
    void speaksToAzure() throws InterruptedException {
        variables.put("HTTP_PROXY", "127.0.0.1:" + provider.port());
        String url = "http://team.openai.azure.com/openai/deployments/d";

        ask(contestant("base_url: '" + url + "?api-version=1'", "params: {max_tokens: 9}"));

        MockProvider.Sent sent = provider.requests().getFirst();
        assertThat(sent.uri()).isEqualTo(url + "/chat/completions?api-version=1");
        assertThat(sent.headers().get("api-key")).isEqualTo(KEY);
        assertThat(sent.body().path("max_completion_tokens").asInt()).isEqualTo(9);
    }

    @Test
    void sendsSecretsButNeverStoresThem() throws InterruptedException {
        String url = provider.url().replace("//", "//me:url-password@") + "?key=query-secret";
        Contestant contestant = contestant(
                "base_url: '" + url
                        + "', api_key_header: X-Key, headers: {X-Team: literal-value, X-Gate: {env: LAB_KEY, prefix: 'Token '}}",
                "");

        ask(contestant);

        MockProvider.Sent sent = provider.requests().getFirst();
        assertThat(sent.uri()).endsWith("?key=query-secret");
        assertThat(Stream.of("x-key", "x-team", "x-gate", "authorization").map(sent.headers()::get))
                .containsExactly(KEY, "literal-value", "Token " + KEY, "Basic bWU6dXJsLXBhc3N3b3Jk");
        assertThat(Json.write(contestant.settings()))
                .doesNotContain(KEY, "url-password", "query-secret", "literal-value");
        assertThatThrownBy(() -> catalog("{}").restore("small", stored(contestant)))
                .isInstanceOf(UserError.class)
                .hasMessageContainingAll("no longer configured", "X-Team");
    }

    @Test
    void restoresAModelWhoseConfigurationIsGone() throws InterruptedException {
        Contestant original = contestant("timeout: 90s, headers: {X-Gate: {env: LAB_KEY}}, max_concurrency: 3", """
                price: {input: 0.0000001, output: 2.5},
                  params: {temperature: 0.2, seed: 7, system_prompt: '12', extra_body: {a: [1, '2', true, 0.5], b: null}}""");
        ModelReply before = ask(original);

        Contestant restored = catalog("{}").restore("small", stored(original));

        assertThat(ask(restored).cost()).isEqualByComparingTo(before.cost());
        assertThat(lastBody()).isEqualTo(provider.requests().getFirst().body());
        assertThat(stored(restored)).isEqualTo(stored(original));
    }

    @Test
    void aRestoredModelIsAskedAsBeforeButReachedAsToday() throws InterruptedException {
        Map<String, Object> settings = stored(contestant("base_url: 'http://old.test'", "params: {seed: 1}"));
        ModelRegistry today = catalog("""
                providers: {lab: {base_url: '$URL', api: anthropic}}
                models: {small: {provider: lab, id: newer}}
                """);

        ask(today.restore("small", settings));

        assertThat(lastBody().path("model").asString()).isEqualTo("tiny");
        assertThat(lastBody().path("seed").asInt()).isEqualTo(1);
    }
}
