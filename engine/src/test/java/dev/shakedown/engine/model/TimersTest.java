package dev.shakedown.engine.model;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Failure;
import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.Model;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.SweepHold;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.testing.QuickTier;
import dev.shakedown.testing.TestingTrial;
import dev.shakedown.util.Json;
import java.time.Duration;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Hangs, broken connections, interruption and queueing. */
@QuickTier
class TimersTest extends ClientTestBase {
    private static final String DELTA = "data: {\"choices\":[{\"delta\":{\"content\":\"%s\"}}]}\n\n";

    @Test
    void abortsARequestThatIsNeverAnswered() throws InterruptedException {
        provider.script(request -> MockReply.never());

        Failure failure = failure(contestant("stream: false, timeout: 300ms, idle_timeout: 1ms, retries: 1", ""));

        assertThat(failure.reason()).contains("no whole reply within the timeout of 0.3s");
        assertThat(meter.settled).containsExactly("lost", "lost");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                ": keep-alive\n\n",
                "data: {\"type\":\"ping\"}\n\n",
                "data: {\"choices\":[{\"delta\":{\"content\":\"\"}}]}\n\n"
            })
    void paddingIsNotProgress(String padding) {
        provider.script(
                request -> MockReply.stream(DELTA.formatted("a"), padding).thenRepeat());

        assertThat(failure(contestant("idle_timeout: 300ms, retries: 0", "")).reason())
                .contains("idle_timeout");
    }

    @Test
    void aStreamThatKeepsGoingMeetsTheLimitOfTheWholeAttempt() {
        provider.script(request -> MockReply.stream(DELTA.formatted("a")).thenRepeat());

        assertThat(failure(contestant("timeout: 300ms, retries: 0", "")).reason())
                .contains("no whole reply");
    }

    @Test
    void anEndlessReplyIsTheModelsFailureButAnEndlessEventIsNot() throws InterruptedException {
        String megabyte = "a".repeat(1 << 20);
        provider.script(MockProvider.inTurn(
                MockReply.stream(DELTA.formatted(megabyte)).thenRepeat(),
                MockReply.stream("data: ", megabyte).thenRepeat(),
                MockReply.stream("{\"a\":\"", megabyte).thenRepeat()));
        Contestant contestant = contestant();

        assertThat(Stream.generate(() -> failure(contestant).cause()).limit(3))
                .containsExactly(FailureCause.TOKEN_LIMIT, FailureCause.UNAVAILABLE, FailureCause.UNAVAILABLE);
        provider.awaitHangUps(3);
    }

    @Test
    void retriesAStreamWhoseConnectionIsCut() throws InterruptedException {
        failOnceWith(
                MockReply.stream(DELTA.formatted("a"), DELTA.formatted("b")).thenReset());

        assertThat(ask(contestant()).message().text()).isEqualTo("fine");
        assertThat(meter.settled).containsExactly("lost", "replied");
    }

    @Test
    void anInterruptionAbortsTheRequestAndFreesItsPlace() throws InterruptedException {
        failOnceWith(MockReply.never());
        Contestant contestant = contestant("max_concurrency: 1", "");
        var trial = trials.submit(() -> ask(contestant));
        provider.awaitRequests(1);

        trial.cancel(true);

        provider.awaitHangUps(1);
        assertThat(ask(contestant).message().text()).isEqualTo("fine");
        assertThat(meter.settled).containsExactly("lost", "replied");
    }

    @Test
    void sendsNothingWhenTheMeterSaysNo() throws InterruptedException {
        Contestant contestant = contestant("max_concurrency: 1", "");
        Model broke = contestant.play(new TestingTrial(null), request -> {
            throw new TrialAbandoned(TrialAbandoned.Reason.BUDGET_SPENT, "the budget is spent");
        });

        assertThatThrownBy(() -> broke.reply(HELLO)).isInstanceOf(TrialAbandoned.class);
        assertThat(provider.requests()).isEmpty();
        assertThat(ask(contestant).message().text()).isEqualTo("fine");
    }

    /** With one place the calls cannot overlap, so only time in the queue could make their sum pass the whole. */
    @Test
    void latencyLeavesOutTheQueue() throws Exception {
        provider.script(request -> {
            Thread.sleep(20);
            return MockReply.chat(request, "fine");
        });
        Contestant contestant = contestant("max_concurrency: 1", "");
        long start = System.nanoTime();

        Duration sum = atOnce(40, () -> ask(contestant).latency()).stream().reduce(Duration.ZERO, Duration::plus);

        assertThat(sum).isBetween(Duration.ofMillis(40 * 20), Duration.ofNanos(System.nanoTime() - start));
    }

    @Test
    void theConnectionPoolIsNoBottleneck() throws Exception {
        provider.script(request -> {
            provider.awaitRequests(300);
            return MockReply.chat(request, "fine");
        });
        Contestant contestant = contestant("max_concurrency: 300", "");

        assertThat(atOnce(300, () -> ask(contestant).message().text())).containsOnly("fine");
    }

    @Test
    void byDefaultAModelMayThinkInSilenceForHalfAnHour() {
        assertThat(timeouts(contestant())).containsExactly("1h", "30m");
    }

    @Test
    void aResumedSweepLosesTheShortDefaultsThatItStoredAndKeepsChosenTimeouts() {
        ModelRegistry today = catalog("{}");
        var defaults = contestant("timeout: 10m, idle_timeout: 5m", "").settings();
        var chosen = contestant("timeout: 10m, idle_timeout: 2m", "").settings();

        assertThat(timeouts(today.restore("small", defaults))).containsExactly("1h", "30m");
        assertThat(timeouts(today.restore("small", chosen))).containsExactly("10m", "2m");
    }

    private static List<String> timeouts(Contestant contestant) {
        var connection = Json.MAPPER.valueToTree(contestant.settings()).path("connection");
        return List.of(
                connection.path("timeout").asString(),
                connection.path("idle_timeout").asString());
    }

    /** A trial's time limit counts latency, and a tool's time less its queueing. The bounds hold at any speed. */
    @ParameterizedTest
    @CsvSource({"300, 0, 300", "0, 2, 4000"})
    void timeInAPauseOrAnOutageIsNotWorkingTime(int pauseMillis, int refusals, int waitedMillis)
            throws InterruptedException {
        provider.script(request -> request.number() <= refusals
                ? MockReply.json(503, "").header("Retry-After", "2")
                : MockReply.chat(request, "fine"));
        SweepHold hold = new SweepHold() {
            @Override
            public boolean paused() {
                return false;
            }

            @Override
            public void awaitResume() throws InterruptedException {
                Thread.sleep(pauseMillis);
            }
        };
        Model model = contestant("retries: 1", "").play(new TestingTrial(null), meter.with(hold));
        Duration waited = Duration.ofMillis(waitedMillis);
        Duration queued = ResourcePool.queued();
        long start = System.nanoTime();

        Duration latency = model.reply(HELLO).latency();

        assertThat(latency.plus(waited)).isLessThanOrEqualTo(Duration.ofNanos(System.nanoTime() - start));
        assertThat(ResourcePool.queued().minus(queued)).isGreaterThanOrEqualTo(waited);
    }
}
