package dev.shakedown.engine.model;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.AuxiliaryRequest;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.ModelCapability;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.util.Json;
import java.util.Base64;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

/** Embeddings, transcription and vision, and knowing which of them a model has. */
@QuickTier
class AuxiliaryRequestsTest extends ClientTestBase {
    private static final ModelRequest EMBED = ModelRequest.of(new AuxiliaryRequest.Embed(List.of("one", "two")));
    private static final String VECTORS = """
            {"model": "vectors-1", "usage": {"prompt_tokens": 50, "total_tokens": 50},
             "data": [{"index": 1, "embedding": [0, -1.5]}, {"index": 0, "embedding": [0.25, 1e-3]}]}""";

    @Test
    void embeddingsAreRetriedPricedAndPutInOrder() throws Exception {
        provider.script(MockProvider.inTurn(MockReply.error(503, "busy", "Busy."), MockReply.json(200, VECTORS)));
        Contestant contestant =
                contestant("", "params: {temperature: 1}, embeddings: {id: vectors, price: {input: 2, output: 0}}");

        ModelReply reply = play(contestant).reply(EMBED);

        assertThat(AuxiliaryRequest.Embed.decode(reply.message().text()))
                .containsExactly(new float[] {0.25f, 0.001f}, new float[] {0, -1.5f});
        assertThat(provider.requests().getLast().uri()).isEqualTo("/v1/embeddings");
        assertThat(lastBody()).isEqualTo(json("{\"model\": \"vectors\", \"input\": [\"one\", \"two\"]}"));
        assertThat(reply.cost()).isEqualByComparingTo("0.0001");
        assertThat(contestant.ceiling(EMBED).orElseThrow()).isPositive();
        assertThat(meter.settled).containsExactly("refused", "replied");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "{}",
                "{\"data\": [{\"embedding\": [1]}]}",
                "{\"data\": [{\"embedding\": [1]}, {\"embedding\": [1, 2]}]}",
                "{\"data\": [{\"embedding\": [1]}, {\"embedding\": [null]}]}"
            })
    void vectorsThatAreNotWholeAreTheProvidersFault(String body) {
        provider.script(request -> MockReply.json(200, body));
        assertThat(failure(play(contestant("retries: 0", "embeddings: vectors")), EMBED)
                        .cause())
                .isEqualTo(FailureCause.UNAVAILABLE);
        assertThat(meter.settled).containsExactly("lost");
    }

    @Test
    void audioGoesAsAFormWithItsBytesUnchanged() throws Exception {
        provider.script(request -> MockReply.json(200, """
                {"text": "Hello.", "usage": {"type": "tokens", "input_tokens": 30, "output_tokens": 10}}"""));
        String audio = "ID3\r\n--\u00ff\0";
        ModelRequest request = ModelRequest.of(
                new AuxiliaryRequest.Transcribe("mp3", Base64.getEncoder().encodeToString(audio.getBytes(ISO_8859_1))));
        Contestant contestant = contestant("", "transcription: {id: ears, price: {input: 1, output: 2}}");

        ModelReply reply = play(contestant).reply(request);

        MockProvider.Sent sent = provider.requests().getLast();
        String boundary = sent.headers().get("content-type").replace("multipart/form-data; boundary=", "--");
        assertThat(sent.uri()).isEqualTo("/v1/audio/transcriptions");
        assertThat(sent.body().asString())
                .startsWith(boundary + "\r\n")
                .contains("name=\"model\"\r\n\r\nears\r\n", "name=\"file\"; filename=\"audio.mp3\"")
                .endsWith("\r\n\r\n" + audio + "\r\n" + boundary + "--\r\n");
        assertThat(reply.message().text()).isEqualTo("Hello.");
        assertThat(reply.cost())
                .isEqualByComparingTo("0.00005")
                .isLessThan(contestant.ceiling(request).orElseThrow());
    }

    @Test
    void aHelperThatIsStoppedLeavesTheModelAlone() throws Exception {
        failOnceWith(MockReply.error(404, "model_not_found", "No such model."));
        Contestant contestant = contestant("", "embeddings: wrong");
        assertThat(failure(play(contestant), EMBED).reason()).contains("'wrong'");
        assertThat(ask(contestant).message().text()).isEqualTo("fine");
    }

    @Test
    void whatAModelLacksIsASkipAndIsNeverSent() {
        Failure failure = failure(play(contestant()), EMBED);
        assertThat(failure.cause()).isEqualTo(FailureCause.UNSUPPORTED);
        assertThat(failure.reason()).contains("embeddings: MODEL-ID");
        assertThat(provider.requests()).isEmpty();
    }

    @Test
    void capabilitiesComeFromTheModelOrItsPresetAndAreStored() {
        variables.putAll(Map.of("OPENAI_API_KEY", KEY, "AIPIPE_TOKEN", KEY));
        ModelRegistry catalog = catalog("""
                models:
                  blind: {provider: openai, id: old, vision: false, transcription: false}
                  local: {provider: ollama, id: seer, vision: true, transcription: {id: ears, price: {input: 0, output: 0}}}
                """);
        Map.of(
                        "openai/any", EnumSet.allOf(ModelCapability.class),
                        "aipipe/any", Set.of(ModelCapability.VISION, ModelCapability.EMBEDDINGS),
                        "ollama/any", Set.<ModelCapability>of(),
                        "blind", Set.of(ModelCapability.EMBEDDINGS),
                        "local", Set.of(ModelCapability.VISION, ModelCapability.TRANSCRIPTION))
                .forEach((name, expected) -> {
                    Contestant contestant = catalog.contestant(name);
                    Contestant restored = catalog.restore(name, Json.readObject(Json.write(contestant.settings())));
                    assertThat(play(contestant).capabilities())
                            .as(name)
                            .isEqualTo(expected)
                            .isEqualTo(restored.capabilities());
                });
        assertThatThrownBy(() -> contestant("", "embeddings: true"))
                .hasMessageContaining("takes the id of the provider's model");
    }
}
