package dev.shakedown.results.statistics;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.decision.SweepDecision;
import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.ResultTotals;
import dev.shakedown.engine.store.ReviewTable;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.spi.TokenUsage;
import dev.shakedown.spi.TrialStatus;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One model's results in a sweep.
 *
 * @param position among the sweep's models
 * @param planned how many trials the sweep has for it
 * @param latency null when no trial was graded
 * @param scores the mean of each named score, by name
 * @param decision the sweep's, if it runs until decided
 */
public record ModelStanding(
        StoredModel model,
        int position,
        long planned,
        TaskResults tasks,
        PassRate passRate,
        List<ResultTotals.Group> groups,
        CallLedger.Account account,
        ResultTotals.@Nullable Latency latency,
        List<ResultTotals.Mean> scores,
        ReviewTable.Tally reviews,
        @Nullable SweepDecision decision) {
    /** The best first, and equals in the sweep's order. */
    public static List<ModelStanding> of(SweepStore store, StoredSweep sweep) throws InterruptedException {
        SweepDecision decision = SweepDecision.of(store, sweep);
        List<TaskResults> results = TaskResults.byModel(store, sweep);
        Map<Integer, List<ResultTotals.Group>> groups = store.totals().groups(sweep);
        Map<Integer, CallLedger.Account> accounts = store.ledger().accounts(sweep);
        Map<Integer, ResultTotals.Latency> latencies = store.totals().latencies(sweep);
        Map<Integer, List<ResultTotals.Mean>> scores = store.totals().scores(sweep);
        Map<Integer, ReviewTable.Tally> reviews = store.reviews().tallies(sweep);
        return IntStream.range(0, sweep.models().size())
                .mapToObj(model -> new ModelStanding(
                        sweep.models().get(model),
                        model,
                        sweep.trials() / sweep.models().size(),
                        results.get(model),
                        ModelRate.passRate(results.get(model), decision, model),
                        groups.getOrDefault(model, List.of()),
                        accounts.getOrDefault(model, CallLedger.Account.EMPTY),
                        latencies.get(model),
                        scores.getOrDefault(model, List.of()),
                        reviews.getOrDefault(model, ReviewTable.Tally.NONE),
                        decision))
                .sorted(Comparator.comparingDouble(
                        standing -> -requireNonNullElse(standing.passRate().rate(), -1.0)))
                .toList();
    }

    public Optional<ResultTotals.Mean> score(String name) {
        return scores.stream().filter(score -> score.name().equals(name)).findFirst();
    }

    /** The mean of each named score over the passed trials that have it. */
    public Map<String, Double> scoresWhenPassed() {
        Map<String, Double> means = new LinkedHashMap<>();
        scores.forEach(
                score -> Optional.ofNullable(score.whenPassed()).ifPresent(mean -> means.put(score.name(), mean)));
        return means;
    }

    public long notRun() {
        return Math.max(0, planned - results());
    }

    public long results() {
        return sum(ResultTotals.Group::trials);
    }

    public long count(TrialStatus status) {
        return sum(group -> group.status() == status ? group.trials() : 0);
    }

    public long firstTryPasses() {
        return count(TrialStatus.PASSED) - repairedPasses();
    }

    public long repairedPasses() {
        return sum(group -> group.cause() == null && group.repaired() ? group.trials() : 0);
    }

    public long turns() {
        return sum(ResultTotals.Group::turns);
    }

    public long modelMillis() {
        return sum(ResultTotals.Group::modelMillis);
    }

    public TokenUsage usage() {
        return groups.stream().map(ResultTotals.Group::usage).reduce(TokenUsage.NONE, TokenUsage::plus);
    }

    /** What its results cost in USD, whichever sweep paid, so that a model whose replies are reused does not look cheap. */
    public @Nullable BigDecimal cost() {
        BigDecimal spent = spent();
        BigDecimal earlier = account.reused().cost();
        return spent == null || earlier == null || sum(ResultTotals.Group::unpriced) > 0 ? null : spent.add(earlier);
    }

    /** What this sweep paid in USD, retries and lost calls included. Null when any reply's cost is unknown. */
    public @Nullable BigDecimal spent() {
        boolean onlyLost = account.lost() > 0 && account.cost().signum() == 0 && results() == count(TrialStatus.ERROR);
        return onlyLost || account.unpriced() > 0 ? null : account.cost();
    }

    /** In USD, with all that failures and errors cost. Null when the cost is unknown or nothing passed. */
    public @Nullable BigDecimal costPerPass() {
        BigDecimal cost = cost();
        long passes = count(TrialStatus.PASSED);
        return cost == null || passes == 0 ? null : cost.divide(BigDecimal.valueOf(passes), MathContext.DECIMAL32);
    }

    /** The mean of an amount over the graded trials, or null if there are none. */
    public @Nullable Double perGradedTrial(ToLongFunction<ResultTotals.Group> amount) {
        long graded = count(TrialStatus.PASSED) + count(TrialStatus.FAILED);
        long total = sum(group -> group.status() == TrialStatus.PASSED || group.status() == TrialStatus.FAILED
                ? amount.applyAsLong(group)
                : 0);
        return graded == 0 ? null : (double) total / graded;
    }

    /** How many trials were skipped for each reason, the commonest first. */
    public Map<String, Long> skipReasons() {
        return countBy(group -> group.status() == TrialStatus.SKIPPED ? group.example() : null);
    }

    /** How many trials have each value of a property, the commonest first. Those without one are left out. */
    public <T> Map<T, Long> countBy(Function<ResultTotals.Group, @Nullable T> property) {
        Map<T, Long> counts = new LinkedHashMap<>();
        groups.forEach(group -> Optional.ofNullable(property.apply(group))
                .ifPresent(value -> counts.merge(value, group.trials(), Long::sum)));
        Map<T, Long> sorted = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<T, Long>comparingByValue().reversed())
                .forEach(count -> sorted.put(count.getKey(), count.getValue()));
        return sorted;
    }

    private long sum(ToLongFunction<ResultTotals.Group> amount) {
        return groups.stream().mapToLong(amount).sum();
    }
}
