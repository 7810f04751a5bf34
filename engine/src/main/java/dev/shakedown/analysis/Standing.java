package dev.shakedown.analysis;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.core.Status;
import dev.shakedown.core.Usage;
import dev.shakedown.store.Ledger;
import dev.shakedown.store.Store;
import dev.shakedown.store.StoredModel;
import dev.shakedown.store.Sweep;
import dev.shakedown.store.Tallies;
import dev.shakedown.store.TaskTallies;
import java.math.BigDecimal;
import java.math.MathContext;
import java.util.Comparator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ToLongFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/**
 * One model's results in a sweep.
 *
 * @param position among the sweep's models
 * @param planned how many trials the sweep has for it
 * @param latency null when no trial was graded
 * @param scores the mean of each named score, by name
 */
public record Standing(
        StoredModel model,
        int position,
        long planned,
        TaskResults tasks,
        List<Tallies.Group> groups,
        Ledger.Account account,
        Tallies.@Nullable Latency latency,
        List<Tallies.Mean> scores) {
    /** The best first, and equals in the sweep's order. */
    public static List<Standing> of(Store store, Sweep sweep) throws InterruptedException {
        Map<Integer, List<TaskTallies.Bucket>> buckets =
                store.taskTallies().buckets(sweep).stream().collect(Collectors.groupingBy(TaskTallies.Bucket::model));
        Map<Integer, List<Tallies.Group>> groups = store.tallies().groups(sweep);
        Map<Integer, Ledger.Account> accounts = store.ledger().accounts(sweep);
        Map<Integer, Tallies.Latency> latencies = store.tallies().latencies(sweep);
        Map<Integer, List<Tallies.Mean>> scores = store.tallies().scores(sweep);
        return IntStream.range(0, sweep.models().size())
                .mapToObj(model -> new Standing(
                        sweep.models().get(model),
                        model,
                        sweep.trials() / sweep.models().size(),
                        new TaskResults(buckets.getOrDefault(model, List.of())),
                        groups.getOrDefault(model, List.of()),
                        accounts.getOrDefault(model, Ledger.Account.EMPTY),
                        latencies.get(model),
                        scores.getOrDefault(model, List.of())))
                .sorted(Comparator.comparingDouble(
                        standing -> -requireNonNullElse(standing.passRate().rate(), -1.0)))
                .toList();
    }

    public PassRate passRate() {
        return tasks.passRate();
    }

    public Optional<Tallies.Mean> score(String name) {
        return scores.stream().filter(score -> score.name().equals(name)).findFirst();
    }

    public long notRun() {
        return Math.max(0, planned - results());
    }

    public long results() {
        return sum(Tallies.Group::trials);
    }

    public long count(Status status) {
        return sum(group -> group.status() == status ? group.trials() : 0);
    }

    public long firstTryPasses() {
        return count(Status.PASSED) - repairedPasses();
    }

    public long repairedPasses() {
        return sum(group -> group.cause() == null && group.repaired() ? group.trials() : 0);
    }

    public long turns() {
        return sum(Tallies.Group::turns);
    }

    public long modelMillis() {
        return sum(Tallies.Group::modelMillis);
    }

    public Usage usage() {
        return groups.stream().map(Tallies.Group::usage).reduce(Usage.NONE, Usage::plus);
    }

    /** All that the ledger holds in USD, retries and lost calls included. Null when any reply's cost is unknown. */
    public @Nullable BigDecimal cost() {
        boolean onlyLost = account.lost() > 0 && account.cost().signum() == 0 && results() == count(Status.ERROR);
        return onlyLost || account.unpriced() > 0 || sum(Tallies.Group::unpriced) > 0 ? null : account.cost();
    }

    /** In USD, with all that failures and errors cost. Null when the cost is unknown or nothing passed. */
    public @Nullable BigDecimal costPerPass() {
        BigDecimal cost = cost();
        long passes = count(Status.PASSED);
        return cost == null || passes == 0 ? null : cost.divide(BigDecimal.valueOf(passes), MathContext.DECIMAL32);
    }

    /** The mean of an amount over the graded trials, or null if there are none. */
    public @Nullable Double perGradedTrial(ToLongFunction<Tallies.Group> amount) {
        long graded = count(Status.PASSED) + count(Status.FAILED);
        long total = sum(group ->
                group.status() == Status.PASSED || group.status() == Status.FAILED ? amount.applyAsLong(group) : 0);
        return graded == 0 ? null : (double) total / graded;
    }

    /** How many trials were skipped for each reason, the commonest first. */
    public Map<String, Long> skipReasons() {
        return countBy(group -> group.status() == Status.SKIPPED ? group.example() : null);
    }

    /** How many trials have each value of a property, the commonest first. Those without one are left out. */
    public <T> Map<T, Long> countBy(Function<Tallies.Group, @Nullable T> property) {
        Map<T, Long> counts = new LinkedHashMap<>();
        groups.forEach(group -> Optional.ofNullable(property.apply(group))
                .ifPresent(value -> counts.merge(value, group.trials(), Long::sum)));
        Map<T, Long> sorted = new LinkedHashMap<>();
        counts.entrySet().stream()
                .sorted(Map.Entry.<T, Long>comparingByValue().reversed())
                .forEach(count -> sorted.put(count.getKey(), count.getValue()));
        return sorted;
    }

    private long sum(ToLongFunction<Tallies.Group> amount) {
        return groups.stream().mapToLong(amount).sum();
    }
}
