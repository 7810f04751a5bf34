package dev.shakedown.engine.model.limit;

import static dev.shakedown.engine.model.limit.SimulatedProvider.bucket;
import static dev.shakedown.engine.model.limit.SimulatedProvider.cap;
import static dev.shakedown.engine.model.limit.SimulatedProvider.fixedWindow;
import static dev.shakedown.engine.model.limit.SimulatedProvider.flaky;
import static dev.shakedown.engine.model.limit.SimulatedProvider.unlimited;
import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.model.limit.LimiterSimulation.Result;
import dev.shakedown.engine.model.limit.LimiterSimulation.Work;
import java.util.function.LongFunction;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Finding limits that nobody declared. Every bound must hold for every seed. */
class LimitDiscoveryTest {
    private static final int SEEDS = 5;
    private static final double SPREAD = 0.5;

    @ParameterizedTest
    @CsvSource({"100, 0", "100, 1", "1000, 0", "1000, 1"})
    void meetsTheBenchmarkTarget(int offered, double retryAfter) {
        for (long seed = 0; seed < 50; seed++) {
            Result result = LimiterSimulation.run(
                    DeclaredLimits.NONE, bucket(50, 50), new Work(2000, offered, 1, 0, retryAfter), seed);
            assertThat(result.answered()).isEqualTo(2000);
            assertThat(result.rate()).isGreaterThan(47);
            assertThat(result.refusedShare()).isLessThan(0.01);
        }
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # rate, burst, latency, trials, least share of the rate, most refused
            1,   1,    1,    1000,  0.70, 0.02
            1,   10,   30,   2000,  0.90, 0.02
            5,   5,    0.05, 3000,  0.95, 0.02
            5,   5,    30,   6000,  0.80, 0.01
            50,  2,    1,    5000,  0.85, 0.01
            50,  50,   30,   60000, 0.80, 0.01
            50,  3000, 1,    20000, 1.10, 0.01
            500, 10,   0.05, 50000, 0.95, 0.01
            500, 500,  1,    50000, 0.90, 0.01
            """)
    void findsATokenBucket(double rate, double burst, double latency, int trials, double share, double refused) {
        expect(seed -> bucket(rate, burst), new Work(trials, 5000, latency, SPREAD, 1), share * rate, refused);
    }

    @ParameterizedTest
    @CsvSource(textBlock = """
            # calls, seconds, latency, trials, least share of the rate, most refused
            5,    1,  1,    3000,  0.90, 0.01
            50,   1,  0.05, 30000, 0.90, 0.01
            20,   60, 1,    1000,  0.90, 0.05
            3000, 60, 1,    30000, 0.80, 0.03
            """)
    void findsAFixedWindow(int calls, double seconds, double latency, int trials, double share, double refused) {
        expect(
                seed -> fixedWindow(calls, seconds),
                new Work(trials, 200, latency, SPREAD, 1),
                share * calls / seconds,
                refused);
    }

    @ParameterizedTest
    @CsvSource({"1, 0.05", "1, 1", "1, 30", "3, 0.05", "3, 1", "3, 30", "64, 0.05", "64, 1", "64, 30"})
    void findsAConcurrencyCap(int calls, double latency) {
        expect(seed -> cap(calls), new Work(10_000, 500, latency, SPREAD, 0), 0.8 * calls / (latency + 0.01), 0.03);
    }

    @Test
    void aBusyMachineCostsRefusalsButNotThroughput() {
        expect(seed -> bucket(50, 50), new Work(2000, 1000, 1, 0, 1, 0.02), 47, 0.06);
    }

    @Test
    void followsARateThatRisesOrFalls() {
        Work work = new Work(20_000, 1000, 1, SPREAD, 1);
        expect(seed -> bucket(now -> now < 60 ? 10 : 100, 10), work, 0.75 * 20_000 / (60 + 194), 0.01);
        expect(seed -> bucket(now -> now < 60 ? 100 : 10, 10), work, 0.9 * 20_000 / (60 + 1400), 0.01);
    }

    @Test
    void followsACapThatRisesOrFalls() {
        Work work = new Work(16_400, 1000, 1, SPREAD, 1);
        expect(seed -> (now, serving, trial) -> serving < (now < 100 ? 4 : 64), work, 0.7 * 16_400 / (100 + 250), 0.01);
        expect(
                seed -> (now, serving, trial) -> serving < (now < 100 ? 64 : 4),
                work,
                0.9 * 16_400 / (100 + 2500),
                0.01);
    }

    @Test
    void asksRarelyDuringAnOutageAndComesBack() {
        SimulatedProvider outage = (now, serving, trial) -> now < 30 || now > 630;
        Result result = LimiterSimulation.run(
                DeclaredLimits.NONE, outage.and(bucket(50, 50)), new Work(10_000, 1000, 1, SPREAD, 0), 1);

        assertThat(result.refused()).isLessThan(150);
        assertThat(result.seconds()).isLessThan(600 + 200 + 400);
    }

    @ParameterizedTest
    @ValueSource(doubles = {0.01, 0.05, 0.1})
    void strayRefusalsDoNotCollapseThroughput(double share) {
        expect(seed -> flaky(share, seed), new Work(30_000, 1000, 1, SPREAD, 1), 650, share + 0.01);
        expect(seed -> flaky(share, seed).and(bucket(50, 50)), new Work(5000, 1000, 1, SPREAD, 1), 47, share + 0.04);
    }

    @ParameterizedTest
    @ValueSource(ints = {0, 5000})
    void requestsThatAreAlwaysRefusedDoNotHoldUpTheRest(int first) {
        SimulatedProvider picky = (now, serving, trial) -> trial < first || trial >= first + 5;
        expect(seed -> picky, new Work(20_000, 200, 1, SPREAD, 1), 150, 0.01);
    }

    @Test
    void rampsToThousandsWithinAFewRoundTrips() {
        Result result = LimiterSimulation.run(DeclaredLimits.NONE, unlimited(), new Work(8000, 8000, 10, 0, 0), 1);

        assertThat(result.peak()).isGreaterThan(3000);
        assertThat(result.seconds()).isLessThan(7.5 * 10);
    }

    @Test
    void instantRepliesAreNotPaced() {
        expect(seed -> unlimited(), new Work(100_000, 1000, 0, 0, 0), 70_000, 0);
    }

    @Test
    void declaredConcurrencyIsUsedAtOnceAndNeverPassed() {
        Result result = LimiterSimulation.run(
                new DeclaredLimits(1000, null, null), unlimited(), new Work(10_000, 5000, 1, 0, 0), 1);

        assertThat(result.peak()).isEqualTo(1000);
        assertThat(result.seconds()).isLessThan(10.2);
    }

    @Test
    void declaredConcurrencyThatIsTooHighComesDown() {
        Result result = LimiterSimulation.run(
                new DeclaredLimits(100, null, null), cap(8), new Work(5000, 1000, 1, SPREAD, 1), 1);

        assertThat(result.rate()).isGreaterThan(7);
        assertThat(result.refusedShare()).isLessThan(0.05);
    }

    private static void expect(
            LongFunction<SimulatedProvider> provider, Work work, double leastRate, double mostRefused) {
        for (long seed = 0; seed < SEEDS; seed++) {
            Result result = LimiterSimulation.run(DeclaredLimits.NONE, provider.apply(seed), work, seed);
            assertThat(result.rate()).as("rate, seed %d", seed).isGreaterThanOrEqualTo(leastRate);
            assertThat(result.refusedShare()).as("refused, seed %d", seed).isLessThanOrEqualTo(mostRefused);
        }
    }
}
