package dev.shakedown.engine.decision;

import static org.assertj.core.api.Assertions.assertThat;

import dev.shakedown.engine.store.StoppingRule;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.TrialStatus;
import dev.shakedown.testing.QuickTier;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.Locale;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Set;
import java.util.SplittableRandom;
import java.util.function.Predicate;
import java.util.random.RandomGenerator;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Seeded sweeps of simulated models on 2,000 questions. It prints the figures that the manual gives. */
@QuickTier
class DecisionSimulationTest {
    private static final int TASKS = 2_000;
    private static final StoppingRule LEADER = new StoppingRule(null, 0.05);

    private record Call(double endsAt, TrialKey key, boolean passes) {}

    /** Whether each model passes each task. With this chance, a task is as hard for a model as for the first. */
    private static boolean[][] draw(RandomGenerator random, double alike, double... rates) {
        boolean[][] passes = new boolean[rates.length][TASKS];
        for (int task = 0; task < TASKS; task++) {
            double first = random.nextDouble();
            for (int model = 0; model < rates.length; model++) {
                passes[model][task] =
                        (model == 0 || random.nextDouble() < alike ? first : random.nextDouble()) < rates[model];
            }
        }
        return passes;
    }

    /** With every trial, so that each test has been looked at after every task. */
    private static SweepDecision toTheEnd(StoppingRule rule, boolean[][] passes) {
        SweepDecision decision = new SweepDecision(rule, passes.length, TASKS, 1, 1);
        for (int model = 0; model < passes.length; model++) {
            for (int task = 0; task < TASKS; task++) {
                decision.add(
                        new TrialKey(model, task, 1), passes[model][task] ? TrialStatus.PASSED : TrialStatus.FAILED);
            }
        }
        return decision;
    }

    /**
     * Starts every trial as soon as it is admitted. The first model is quick when it is right, and the others when they are wrong.
     *
     * @return the calls of each model
     */
    private static int[] run(SweepDecision decision, boolean[][] passes, RandomGenerator random) {
        int[] order = DrawnOrder.of(TASKS, 1);
        int[] calls = new int[passes.length];
        PriorityQueue<Call> open = new PriorityQueue<>(Comparator.comparingDouble(Call::endsAt));
        double now = 0;
        while (true) {
            for (int model = 0; model < passes.length; model++) {
                while (calls[model] < TASKS && decision.admits(new TrialKey(model, order[calls[model]], 1))) {
                    int task = order[calls[model]++];
                    double time = random.nextExponential() * (passes[model][task] == (model == 0) ? 1 : 20);
                    open.add(new Call(now + time, new TrialKey(model, task, 1), passes[model][task]));
                }
            }
            Call call = open.poll();
            if (call == null) {
                return calls;
            }
            now = call.endsAt();
            decision.add(call.key(), call.passes() ? TrialStatus.PASSED : TrialStatus.FAILED);
        }
    }

    private static double share(String what, int sweeps, Predicate<RandomGenerator> happens) {
        RandomGenerator random = new SplittableRandom(1);
        double share =
                IntStream.range(0, sweeps).filter(sweep -> happens.test(random)).count() / (double) sweeps;
        System.out.printf(Locale.ROOT, "%s: %.1f%%%n", what, 100 * share);
        return share;
    }

    @ParameterizedTest
    @CsvSource({"2, 0.5, 0", "2, 0.9, 0", "2, 0.7, 0.7", "3, 0.5, 0"})
    void equalModelsAreCalledDifferentInAtMostOneSweepOfTwenty(int models, double rate, double alike) {
        double[] rates = new double[models];
        Arrays.fill(rates, rate);
        assertThat(share(models + " equal models at " + rate + ", alike " + alike, 2_000, random -> {
                    boolean[][] passes = draw(random, alike, rates);
                    return models == 2 ? toTheEnd(LEADER, passes).isDecided() : anyPairDiffers(passes);
                }))
                .isBetween(0.005, 0.05);
    }

    /** As a comparison finds it, which asks about each pair and not about the leader. */
    private static boolean anyPairDiffers(boolean[][] passes) {
        int pairs = new SweepDecision(LEADER, passes.length, 1, 1, 1).pairs();
        return IntStream.range(0, passes.length)
                .anyMatch(one -> IntStream.range(0, one).anyMatch(other -> {
                    double[] values = new double[TASKS];
                    Arrays.setAll(
                            values,
                            task -> SweepDecision.asValue((passes[one][task] ? 1 : 0) - (passes[other][task] ? 1 : 0)));
                    return BettingTest.of(0.5, values).pValue() * pairs <= BettingTest.LEVEL;
                }));
    }

    @ParameterizedTest
    @CsvSource({"0.575, 0", "0.9, 0", "0.8, 0.7"})
    void aGapOfFifteenPointsTakesAFifthOfTheCallsAtTheMedian(double better, double alike) {
        RandomGenerator random = new SplittableRandom(1);
        int[] calls = IntStream.range(0, 301)
                .map(sweep -> {
                    SweepDecision decision = new SweepDecision(LEADER, 2, TASKS, 1, 1);
                    int made = IntStream.of(run(decision, draw(random, alike, better - 0.15, better), random))
                            .sum();
                    assertThat(decision.leader()).hasValue(1);
                    return made;
                })
                .sorted()
                .toArray();
        System.out.printf(
                Locale.ROOT,
                "gap at %s, alike %s: median %d calls, nine in ten %d%n",
                better,
                alike,
                calls[150],
                calls[270]);
        assertThat(calls[150]).isLessThanOrEqualTo(2 * TASKS / 5);
    }

    @Test
    void quickAnswersChangeNoVerdict() {
        RandomGenerator random = new SplittableRandom(1);
        Set<Boolean> decided = new HashSet<>();
        for (int sweep = 0; sweep < 40; sweep++) {
            boolean[][] passes = draw(random, 0, 0.5, 0.54);
            SweepDecision decision = new SweepDecision(LEADER, 2, TASKS, 1, 1);
            run(decision, passes, random);
            assertThat(decision.leader()).isEqualTo(toTheEnd(LEADER, passes).leader());
            decided.add(decision.isDecided());
        }
        assertThat(decided).containsOnly(true, false);
    }

    @Test
    void aModelWhosePlaceIsCertainStopsWhileTheOthersGoOn() {
        RandomGenerator random = new SplittableRandom(1);
        SweepDecision decision = new SweepDecision(LEADER, 3, TASKS, 1, 1);
        int[] calls = run(decision, draw(random, 0, 0.8, 0.2, 0.8), random);

        assertThat(calls[1]).isLessThan(100);
        assertThat(calls[0]).isEqualTo(TASKS);
        assertThat(decision.rank(1)).hasValue(3);
        assertThat(decision.isDecided()).isFalse();
        assertThat(decision.needsNoMore()).isTrue();
    }

    @Test
    void aGateThatStopsEarlyRarelyDiffersFromTheWholeSweeps() {
        StoppingRule gate = new StoppingRule(0.8, 0.05);
        assertThat(share("a gate at the true rate differs", 300, random -> {
                    boolean[][] passes = draw(random, 0, 0.8);
                    SweepDecision decision = new SweepDecision(gate, 1, TASKS, 1, 1);
                    run(decision, passes, random);
                    boolean met = IntStream.range(0, TASKS)
                                    .filter(task -> passes[0][task])
                                    .count()
                            >= 0.8 * TASKS;
                    return decision.gate(0) != (met ? SweepDecision.Gate.MET : SweepDecision.Gate.MISSED);
                }))
                .isLessThanOrEqualTo(0.05);
    }

    @Test
    void theIntervalHoldsWhereTheSweepStopped() {
        assertThat(share("the leader's interval covers its rate", 500, random -> {
                    SweepDecision decision = new SweepDecision(LEADER, 2, TASKS, 1, 1);
                    run(decision, draw(random, 0, 0.5, 0.7), random);
                    Map<Double, Long> shares = Arrays.stream(decision.shares(1))
                            .boxed()
                            .collect(Collectors.groupingBy(share -> share, Collectors.counting()));
                    assertThat(BettingTest.upperBound(shares) - BettingTest.lowerBound(shares))
                            .isLessThan(0.75);
                    return BettingTest.lowerBound(shares) <= 0.7 && BettingTest.upperBound(shares) >= 0.7;
                }))
                .isGreaterThanOrEqualTo(0.95);
    }
}
