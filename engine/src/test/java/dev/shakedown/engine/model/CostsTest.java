package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Message;
import dev.shakedown.spi.ModelReply;
import dev.shakedown.spi.ModelRequest;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.UserError;
import dev.shakedown.testing.QuickTier;
import java.math.BigDecimal;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

@QuickTier
class CostsTest extends ClientTestBase {
    private static final String PRICED = "price: {input: 1, output: 4}, params: {max_tokens: 1000}";

    @Test
    void prefersWhatTheProviderCharged() throws InterruptedException {
        provider.script(request -> MockReply.json(200, """
                {"model":"m","provider":"Host","choices":[{"message":{"content":"a"}}],
                 "usage":{"prompt_tokens":9,"cost":0.001,"is_byok":%s,"cost_details":{"upstream_inference_cost":0.02}}}
                """.formatted(request.number() == 2)));
        Contestant contestant = contestant("", PRICED);

        ModelReply reply = ask(contestant);

        assertThat(reply.cost()).isEqualByComparingTo("0.001");
        assertThat(reply.servedBy()).isEqualTo("m via Host");
        assertThat(ask(contestant).cost()).isEqualByComparingTo("0.021");
    }

    @ParameterizedTest
    @CsvSource({"0, 0.054399", "12304, 0.082083"})
    void pricesCacheWritesByTheirLifetime(int forAnHour, String cost) throws InterruptedException {
        provider.script(request -> MockReply.json(200, """
                {"content":[],"stop_reason":"end_turn","usage":{"input_tokens":3,"output_tokens":550,
                 "cache_creation_input_tokens":12304,"cache_creation":{"ephemeral_1h_input_tokens":%d}}}
                """.formatted(forAnHour)));

        assertThat(ask(contestant("api: anthropic", "price: {input: 3, output: 15}"))
                        .cost())
                .isEqualByComparingTo(cost);
    }

    @Test
    void aCeilingNeedsAPriceAndACapUnlessTheModelIsFree() {
        assertThat(contestant("", "params: {max_tokens: 9}").ceiling(HELLO)).isEmpty();
        assertThat(contestant("", "price: {input: 1, output: 4}").ceiling(HELLO))
                .isEmpty();
        assertThat(contestant("", "price: {input: 0, output: 0}").ceiling(HELLO).orElseThrow())
                .isZero();
        assertThat(contestant().price(new TokenUsage(1, 1, 0, 0, 0))).isEmpty();
    }

    @Test
    void theCeilingCoversATokenForEveryByteAndLittleMore() {
        Contestant contestant = contestant("", PRICED);
        BigDecimal worst =
                contestant.price(new TokenUsage(3_000, 1_000, 0, 3_000, 0)).orElseThrow();

        assertThat(contestant
                        .ceiling(ModelRequest.of(Message.user("\u670d".repeat(1_000))))
                        .orElseThrow())
                .isBetween(worst, worst.multiply(new BigDecimal("1.1")));
    }

    @Test
    void theCeilingLearnsOfAPromptThatTheServerAdds() throws InterruptedException {
        provider.script(request -> MockReply.chat(request, "fine", 5_000, 1_000));
        Contestant contestant = contestant("", PRICED);

        BigDecimal cost = ask(contestant).cost();

        assertThat(contestant.ceiling(HELLO).orElseThrow()).isGreaterThanOrEqualTo(cost);
    }

    @Test
    void looksUpTheHighestPriceOfAnOpenRouterModel() throws InterruptedException {
        provider.script(request -> MockReply.json(200, request.uri().equals("/v1/models") ? """
                {"data":[{"id":"openrouter/auto","pricing":{"prompt":"-1","completion":"-1"}},
                 {"id":"a/b","context_length":9000,"top_provider":{"max_completion_tokens":2000},"pricing":{"prompt":"0.000001","completion":"0.000002","overrides":[{"prompt":"0.000003"}]}}]}
                """ : """
                {"data":{"endpoints":[{"max_completion_tokens":null,"context_length":8000,"pricing":{"prompt":"0.000001","completion":"0.000005"}}]}}"""));
        variables.putAll(Map.of("OPENROUTER_BASE_URL", provider.url(), "OPENROUTER_API_KEY", KEY));
        ModelRegistry catalog = catalog("{}");
        TokenUsage usage = new TokenUsage(1_000_000, 1_000_000, 0, 0, 0);

        Contestant priced = catalog.priced(catalog.contestant("openrouter/a/b:nitro"));

        assertThat(priced.price(usage).orElseThrow()).isEqualByComparingTo("8");
        assertThat(priced.outputCap()).contains(8_000);
        assertThat(priced.contextWindow()).contains(9_000);
        assertThat(priced.settings()).containsKey("price");
        assertThat(catalog.priced(priced)).isSameAs(priced);
        assertThat(catalog.priced(catalog.contestant("openrouter/openrouter/auto"))
                        .price(usage))
                .isEmpty();

        provider.script(request -> MockReply.json(500, "Down"));
        assertThatThrownBy(() -> catalog.priced(catalog.contestant("openrouter/a/b")))
                .isInstanceOf(UserError.class)
                .hasMessageContaining("cannot be looked up");
    }

    @Test
    void asksNoOtherProviderForPrices() throws InterruptedException {
        ModelRegistry catalog = catalog("providers: {lab: {base_url: '$URL'}}");
        Contestant contestant = catalog.contestant("lab/m");

        assertThat(catalog.priced(contestant)).isSameAs(contestant);
        assertThat(provider.requests()).isEmpty();
    }
}
