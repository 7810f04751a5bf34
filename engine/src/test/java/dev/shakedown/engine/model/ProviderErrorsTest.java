package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;

import ch.qos.logback.classic.Logger;
import ch.qos.logback.classic.spi.ILoggingEvent;
import ch.qos.logback.core.read.ListAppender;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.testing.QuickTier;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.CountDownLatch;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.slf4j.LoggerFactory;

/** What each kind of error does to the call, and to the model. */
@QuickTier
class ProviderErrorsTest extends ClientTestBase {
    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            MISCONFIGURED | check LAB_KEY    | 401 | {"error":{"code":"invalid_api_key","message":"Incorrect"}}
            MISCONFIGURED | check LAB_KEY    | 400 | [{"error":{"code":400,"message":"API key not valid."}}]
            MISCONFIGURED | check LAB_KEY    | 403 | <html><b>Forbidden</b></html>
            MISCONFIGURED | check the id     | 404 | {"error":{"message":"model 'tiny' not found","type":"not_found_error"}}
            MISCONFIGURED | check the id     | 400 | {"error":{"code":400,"message":"tiny is not a valid model ID"}}
            MISCONFIGURED | ends in /v1      | 404 | 404 page not found
            MISCONFIGURED | params or api    | 400 | {"error":{"message":"Not with tools","param":"reasoning_effort","code":null}}
            MISCONFIGURED | params or api    | 400 | {"error":{"message":"registry.ollama.ai/library/smol:latest does not support tools"}}
            MISCONFIGURED | lower params     | 400 | {"object":"error","message":"This model's maximum context length is 512 tokens."}
            OUT_OF_QUOTA  | resume           | 429 | {"error":{"type":"insufficient_quota","code":null,"message":"No"}}
            OUT_OF_QUOTA  | resume           | 400 | {"type":"error","error":{"message":"Your credit balance is too low"}}
            OUT_OF_QUOTA  | resume           | 402 | {"error":{"code":402,"message":"Insufficient credits"}}
            OUT_OF_QUOTA  | resume           | 400 | {"type":"error","error":{"message":"You have reached your specified workspace API usage limits."}}
            OUT_OF_QUOTA  | resume           | 429 | {"error":{"message":"Rate limit exceeded: free-models-per-day"}}
            OUT_OF_QUOTA  | resume           | 429 | {"message":"Usage $0.11 / $0.10 in 7 days"}
            OUT_OF_QUOTA  | resume           | 429 | [{"error":{"status":"RESOURCE_EXHAUSTED","details":[{"violations":[{"quotaId":"RequestsPerDayPerModel"}]},{"retryDelay":"34s"}]}}]
            OUT_OF_QUOTA  | a wait of 24h    | 429 | {"error":{"message":"Later","availability":{"retry_after":86400}}}
            """)
    void stopsTheModelAtOnce(FailureCause cause, String advice, int status, String body) {
        provider.script(request -> MockReply.json(status, body));
        Contestant contestant = contestant("", "params: {max_tokens: 1000}");

        Failure failure = failure(contestant);

        assertThat(failure.cause()).isEqualTo(cause);
        assertThat(failure.reason()).contains("'lab'", advice);
        assertThat(contestant.stopped()).contains(failure);
        assertThat(failure(contestant)).isEqualTo(failure);
        assertThat(meter.settled).containsExactly("refused");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            CONTEXT_OVERFLOW | 400 | {"error":{"code":"context_length_exceeded","message":"Long","param":"messages"}}
            CONTEXT_OVERFLOW | 400 | {"error":{"code":400,"type":"exceed_context_size_error","message":"request (4840 tokens)"}}
            CONTEXT_OVERFLOW | 400 | {"error":{"message":"You passed 9000 input tokens. However, the model's context length is only 8192"}}
            CONTEXT_OVERFLOW | 400 | {"type":"error","error":{"message":"input length and max_tokens exceed context limit"}}
            CONTEXT_OVERFLOW | 400 | {"error":{"message":"Provider returned error","metadata":{"raw":"prompt is too long"}}}
            CONTEXT_OVERFLOW | 400 | {"error":{"message":"max_tokens must be at least 1, got -186.","param":"max_tokens"}}
            TOKEN_LIMIT      | 400 | {"error":{"message":"Could not finish the message because max_tokens or model output limit was reached."}}
            OUT_OF_QUOTA     | 402 | {"error":{"code":402,"message":"This request requires more credits, or fewer max_tokens. You requested up to 65536 tokens, but can only afford 62186."}}
            CONTEXT_OVERFLOW | 413 | <html>Too large</html>
            REFUSAL          | 400 | {"error":{"code":"content_filter","message":"Filtered"}}
            REFUSAL          | 403 | {"error":{"code":403,"message":"Flagged","metadata":{"reasons":["violence"]}}}
            NO_ANSWER        | 500 | {"error":{"message":"error parsing tool call: raw='{'"}}
            NO_ANSWER        | 500 | {"error":{"message":"Failed to parse input at pos 0: the prompt is too long, server busy"}}
            NO_ANSWER        | 400 | {"error":{"code":"tool_use_failed","message":"Bad call: invalid api key, quota per day"}}
            THROTTLED        | 429 | {"error":{"code":"rate_limit_exceeded","message":"Request too large for m on tokens per min (TPM): Limit 30000, Requested 36000."}}
            MISCONFIGURED    | 400 | {"error":{"message":"Something new"}}
            UNAVAILABLE      | 503 | {"error":{"message":"Gone","availability":{"retryable":false}}}
            """)
    void endsOnlyThatCall(FailureCause cause, int status, String body) throws InterruptedException {
        failOnceWith(MockReply.json(status, body));
        Contestant contestant = contestant();

        assertThat(failure(contestant).cause()).isEqualTo(cause);
        assertThat(provider.requests()).hasSize(1);
        assertThat(ask(contestant).message().text()).isEqualTo("fine");
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', quoteCharacter = '`', textBlock = """
            THROTTLED   | refused | 429 | {"error":{"status":"RESOURCE_EXHAUSTED","message":"You exceeded your current quota"}}
            THROTTLED   | refused | 402 | {"error":{"code":402,"message":"Held","metadata":{"reason":"in_flight_budget_exhausted"}}}
            THROTTLED   | refused | 200 | {"error":{"code":429,"message":"Upstream"}}
            THROTTLED   | refused | 503 | {"error":"server busy, please try again.  maximum pending requests exceeded"}
            UNAVAILABLE | refused | 503 | {"error":{"message":"Loading model, temperature not found"}}
            UNAVAILABLE | refused | 529 | {"type":"error","error":{"type":"overloaded_error"}}
            UNAVAILABLE | refused | 408 | ``
            UNAVAILABLE | lost    | 200 | {"choices":[{"message":{"content":"half"},"error":{"code":502,"message":"Upstream"}}]}
            UNAVAILABLE | lost    | 524 | <html>A timeout occurred</html>
            UNAVAILABLE | lost    | 200 | {"id":"cold start"}
            UNAVAILABLE | lost    | 200 | ``
            """)
    void retriesWithinBounds(FailureCause cause, String charge, int status, String body) {
        provider.script(request -> MockReply.json(status, body));
        Contestant contestant = contestant("retries: 1, throttle_timeout: 1ms", "");

        Failure failure = failure(contestant);

        assertThat(failure.cause()).isEqualTo(cause);
        assertThat(failure.reason()).endsWith("gave up after 2 attempts");
        assertThat(meter.settled).containsExactly(charge, charge);
        assertThat(contestant.stopped()).isEmpty();
    }

    @Test
    void neverRetriesSoonerThanTheServerAsks() throws InterruptedException {
        failOnceWith(MockReply.error(429, "insufficient_quota", "Azure's minute is full")
                .header("Retry-After", "0.3"));
        long start = System.nanoTime();

        assertThat(ask(contestant("retries: 0", "")).message().text()).isEqualTo("fine");
        assertThat(Duration.ofNanos(System.nanoTime() - start)).isGreaterThan(Duration.ofMillis(300));
    }

    @Test
    void aWaitToRetryIsNotWorkingTime() throws InterruptedException {
        failOnceWith(MockReply.json(503, "").header("Retry-After", "0.1"));
        Duration before = ResourcePool.queued();

        ask(contestant());

        assertThat(ResourcePool.queued().minus(before)).isGreaterThanOrEqualTo(Duration.ofMillis(100));
    }

    @Test
    void aStopReachesTheCallsThatAreQueued() throws Exception {
        provider.script(request -> MockReply.error(401, "invalid_api_key", "No, request " + request.number()));
        Contestant contestant = contestant("max_concurrency: 1", "");

        assertThat(Set.copyOf(atOnce(50, () -> failure(contestant)))).hasSize(1);
        assertThat(provider.requests()).hasSize(1);
    }

    @Test
    void aStopWakesACallThatWaitsToRetry() throws Exception {
        provider.script(MockProvider.inTurn(MockReply.json(503, ""), MockReply.json(401, "")));
        Contestant contestant = contestant("retry_delay: 1h", "");
        var sleeper = trials.submit(() -> failure(contestant));
        provider.awaitRequests(1);

        assertThat(failure(contestant)).isEqualTo(sleeper.get());
    }

    @Test
    void spentQuotaStopsTheWholeCredentialAndNoOther() throws InterruptedException {
        variables.put("OTHER_KEY", "another-dummy-key");
        failOnceWith(MockReply.error(429, "insufficient_quota", "Empty"));
        ModelRegistry catalog = catalog("""
                providers:
                  lab: {base_url: '$URL', api_key_env: LAB_KEY}
                  twin: {base_url: '$URL', api_key_env: LAB_KEY, api: anthropic}
                  other: {base_url: '$URL', api_key_env: OTHER_KEY}
                """);
        Contestant sibling = catalog.contestant("twin/b");

        Failure failure = failure(catalog.contestant("lab/a"));

        assertThat(sibling.stopped()).contains(failure);
        assertThat(catalog.contestant("lab/c").stopped()).contains(failure);
        assertThat(ask(catalog.contestant("other/a")).message().text()).isEqualTo("fine");
    }

    @Test
    void aRefusedParameterSparesAnotherNameForTheSameModel() throws InterruptedException {
        failOnceWith(MockReply.error(400, "unsupported_value", "Only the default"));
        ModelRegistry catalog = catalog("""
                providers: {lab: {base_url: '$URL'}}
                models: {hot: {provider: lab, id: m, params: {temperature: 2}}}
                """);
        Contestant plain = catalog.contestant("lab/m");

        assertThat(failure(catalog.contestant("hot")).cause()).isEqualTo(FailureCause.MISCONFIGURED);
        assertThat(ask(plain).message().text()).isEqualTo("fine");
    }

    @Test
    void unknownErrorsStopAModelThatHasNeverWorked() {
        provider.script(request -> MockReply.error(400, "odd", "Something new"));
        Contestant contestant = contestant();

        IntStream.range(0, 9).forEach(trial -> failure(contestant));

        assertThat(provider.requests()).hasSize(5);
        assertThat(contestant.stopped().orElseThrow().reason()).contains("no call has succeeded", "Something new");
    }

    @Test
    void quickErrorsDoNotStopAModelWhoseFirstReplyIsStillComing() throws Exception {
        CountDownLatch release = new CountDownLatch(1);
        provider.script(request -> {
            if (request.number() > 1) {
                return MockReply.error(request.number() < 10 ? 400 : 403, "odd", "This prompt only");
            }
            release.await();
            return MockReply.chat(request, "fine");
        });
        Contestant contestant = contestant();
        var slow = trials.submit(() -> ask(contestant));
        provider.awaitRequests(1);

        IntStream.range(0, 8).forEach(trial -> failure(contestant));
        release.countDown();
        slow.get();
        IntStream.range(0, 8).forEach(trial -> failure(contestant));

        assertThat(contestant.stopped()).isEmpty();
    }

    @Test
    void masksSecretsInErrorsEvenWhereTheTextIsShortened() {
        String padding = "x".repeat(190);
        provider.script(request ->
                MockReply.error(404, "", padding + KEY + " " + request.uri() + padding + "query-secret" + padding));

        Failure failure = failure(contestant("base_url: '$URL?key=query-secret'", ""));

        assertThat(failure.reason()).contains("[secret]").doesNotContain("dummy", "query-secret");
    }

    @Test
    void manyFailuresAtOnceMakeOneLineOfLog() throws Exception {
        var logger = (Logger) LoggerFactory.getLogger(RetryLog.class);
        var lines = new ListAppender<ILoggingEvent>();
        lines.start();
        logger.addAppender(lines);
        try {
            provider.script(
                    request -> request.number() <= 200 ? MockReply.json(503, "Busy") : MockReply.chat(request, ""));
            Contestant contestant = contestant("max_concurrency: 50, retries: 200", "");
            long start = System.nanoTime();
            atOnce(200, () -> ask(contestant));

            long allowed = 1 + Duration.ofNanos(System.nanoTime() - start).toSeconds() / 30;
            assertThat(lines.list).hasSizeBetween(1, (int) allowed);
            assertThat(lines.list.getFirst().getFormattedMessage()).contains("small", "503: Busy", "trying again in");
        } finally {
            logger.detachAppender(lines);
        }
    }
}
