package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.http.ExchangeResult;
import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.Tool;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.HostMachine;
import dev.shakedown.util.Json;
import dev.shakedown.util.Secrets;
import dev.shakedown.util.input.InputNode;
import dev.shakedown.util.input.InputProblems;
import java.io.IOException;
import java.math.BigDecimal;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** What each hosted service is sent, and what is known of its models. */
@QuickTier
class PresetsTest extends ClientTestBase {
    private static final ModelRequest WITH_TOOL =
            new ModelRequest(HELLO.messages(), List.of(new Tool("shell", "Runs it.", Map.of("type", "object"))));

    @BeforeEach
    void leadEveryPresetToTheMock() {
        for (ProviderPreset preset : ProviderPreset.ALL) {
            variables.put(preset.addressVariable(), provider.url());
            variables.put(preset.name().toUpperCase(Locale.ROOT) + "_API_KEY", KEY);
        }
        provider.script(request -> request.uri().endsWith("/messages")
                ? MockReply.json(200, "{\"stop_reason\":\"end_turn\"}")
                : MockReply.chat(request, "fine"));
    }

    @Test
    void openAisHostGetsResponsesThatAreNotStoredAndThePhaseComesBack() throws InterruptedException {
        // The mock is the proxy, so the name is never looked up.
        variables.put("HTTP_PROXY", "127.0.0.1:" + provider.port());
        variables.put("OPENAI_BASE_URL", "http://api.openai.com/v1");
        provider.script(request -> MockReply.json(200, """
                {"status":"completed","output":[{"type":"message","role":"assistant","phase":"commentary",
                 "content":[{"type":"output_text","text":"Looking."}]}]}"""));
        Model model = play(catalog("{}").contestant("openai/not-listed-yet"));

        ModelReply first = model.reply(WITH_TOOL);
        model.reply(ModelRequest.of(Message.user("Hello"), first.message(), Message.user("Go on")));

        assertThat(provider.requests().getLast().uri()).endsWith("/v1/responses");
        assertThat(lastBody().at("/input/1/phase").asString()).isEqualTo("commentary");
        assertThat(lastBody().path("store")).isEqualTo(json("false"));
        assertThat(catalog("models: {seeded: {provider: openai, id: m, params: {seed: 1}}}")
                        .contestant("seeded")
                        .settings())
                .containsEntry("api", "openai");
    }

    @ParameterizedTest
    @CsvSource({
        "anthropic/claude-sonnet-5, true, 128000, false",
        "anthropic/claude-not-listed-yet, true, 64000, false",
        "openrouter/anthropic/claude-sonnet-5, true, 0, true",
        "openrouter/deepseek/deepseek-r1, false, 0, true",
        "openai/gpt-5.2, false, 0, true",
        "gemini/gemini-3.1-pro-preview, false, 0, true",
        "deepseek/deepseek-flash, false, 393216, true",
        "mistral/mistral-small-latest, false, 0, false",
        "groq/openai/gpt-oss-120b, false, 0, true",
        "xai/grok-4.7, false, 0, true"
    })
    void eachIsSentWhatItNeedsAndNoMore(String name, boolean cached, int cap, boolean streamOptions)
            throws InterruptedException {
        Contestant contestant = catalog("{}").contestant(name);

        ask(contestant);
        assertThat(lastBody().has("cache_control")).isFalse();
        play(contestant).reply(ModelRequest.of(Message.user("A"), Message.assistant("B"), Message.user("C")));
        assertThat(lastBody().has("cache_control")).isEqualTo(cached);
        play(contestant).reply(WITH_TOOL);

        assertThat(lastBody().at("/cache_control/type").asString("")).isEqualTo(cached ? "ephemeral" : "");
        assertThat(lastBody().path("max_tokens").asInt(0)).isEqualTo(cap);
        assertThat(lastBody().has("stream_options")).isEqualTo(streamOptions);
        assertThat(contestant.ceiling(HELLO).isPresent()).isEqualTo(!name.matches("openrouter.*|.*not-listed.*"));
    }

    @Test
    void theUsersValuesWinAndNoBudgetLowersTheirCap() throws InterruptedException {
        Contestant mine = catalog("""
                models:
                  mine: {provider: anthropic, id: claude-sonnet-5, price: {input: 1, output: 1}, context_window: 9000,
                    params: {max_tokens: 50000, extra_body: {cache_control: null}}}
                """).contestant("mine");

        play(mine).reply(WITH_TOOL);

        assertThat(lastBody().has("cache_control")).isFalse();
        assertThat(lastBody().path("max_tokens").asInt()).isEqualTo(50_000);
        assertThat(mine.price(new TokenUsage(0, 1_000_000, 0, 0, 0)).orElseThrow())
                .isEqualByComparingTo("1");
        assertThat(mine.contextWindow()).contains(9_000);
        assertThat(mine.within(HELLO, BigDecimal.ZERO)).isSameAs(HELLO);
    }

    @Test
    void aLongPromptCostsMoreAlsoAfterAResume() {
        ModelRegistry catalog = catalog("{}");
        Contestant restored = catalog.restore(
                "m",
                Json.readObject(Json.write(catalog.contestant("openai/gpt-5.6").settings())));

        assertThat(restored.price(new TokenUsage(200_000, 0, 0, 0, 0)).orElseThrow())
                .isEqualByComparingTo("1");
        assertThat(restored.price(new TokenUsage(300_000, 0, 0, 0, 0)).orElseThrow())
                .isEqualByComparingTo("3");
    }

    @Test
    void aTranscriptionIsPricedByItsLength() throws InterruptedException {
        provider.script(
                request -> MockReply.json(200, "{\"text\":\"Hi\",\"usage\":{\"type\":\"duration\",\"seconds\":20}}"));
        Contestant contestant = catalog("{}").contestant("openai/gpt-5.2");
        ModelRequest audio = ModelRequest.of(new AuxiliaryRequest.Transcribe("mp3", "AAAA".repeat(10_000)));

        assertThat(play(contestant).reply(audio).cost())
                .isEqualByComparingTo("0.0015")
                .isLessThan(contestant.ceiling(audio).orElseThrow());
    }

    @Test
    void runningOutOfFileDescriptorsSlowsDownAndDoesNotBlameTheUrl() {
        ModelProvider xai = ProviderPreset.named("xai").orElseThrow().provider(new HostMachine(variables, Path.of("")));
        ModelSpec spec = ModelSpec.read("m", xai, InputNode.of("m", Map.of("id", "m"), new InputProblems()));

        CallFailure failure = new ErrorClassifier(spec, new Secrets())
                .of(new ExchangeResult.Broken(ExchangeResult.Kind.NO_DESCRIPTORS, "Too many open files"));

        assertThat(failure.remedy()).isEqualTo(CallFailure.Remedy.SLOW_DOWN);
        assertThat(failure.failure().reason()).contains("ulimit -n").doesNotContain("URL");
    }

    @Test
    void whatXaiChargedWins() throws InterruptedException {
        provider.script(request -> MockReply.json(200, """
                {"choices":[{"message":{"content":"a"}}],"usage":{"prompt_tokens":9,"cost_in_usd_ticks":25000000}}"""));

        assertThat(ask(catalog("{}").contestant("xai/grok-4.7")).cost()).isEqualByComparingTo("0.0025");
    }

    /** OpenRouter is asked for its prices, and what a server of one's own costs is for its owner to say. */
    @Test
    void everyHostedModelThatTheManualNamesCanRunUnderABudget() throws IOException {
        Pattern named = Pattern.compile(
                "(?<![\\w/])(openai|anthropic|gemini|deepseek|mistral|groq|xai)(/|\\s+id: )([a-z][a-z-]*\\d[\\w.-]*\\w)");
        Set<String> names = new TreeSet<>(Set.of("aiproxy/gpt-4o-mini", "aipipe/gpt-4o-mini"));
        variables.putAll(Map.of("AIPROXY_TOKEN", KEY, "AIPIPE_TOKEN", KEY));
        for (String folder : List.of("..", "../docs", "../config", "src/main/resources/dev/shakedown/ui/cli")) {
            try (Stream<Path> files = Files.list(Path.of(folder))) {
                for (Path file : files.filter(path -> path.toString().matches(".*(?<!CHANGELOG)\\.(md|yaml|txt)"))
                        .toList()) {
                    named.matcher(Files.readString(file))
                            .results()
                            .forEach(name -> names.add(name.group(1) + "/" + name.group(3)));
                }
            }
        }
        ModelRegistry catalog = catalog("{}");

        assertThat(names)
                .hasSizeGreaterThan(2)
                .allMatch(name -> catalog.contestant(name).ceiling(HELLO).isPresent());
    }
}
