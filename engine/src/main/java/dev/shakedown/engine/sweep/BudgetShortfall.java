package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.TokenUsage;
import java.math.BigDecimal;
import java.math.RoundingMode;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.function.Predicate;
import java.util.stream.IntStream;

/**
 * A model with a trial that the rest of the budget cannot start.
 *
 * @param enough a total, with what is spent, that can start it
 */
public record BudgetShortfall(String model, BigDecimal budget, BigDecimal enough) {
    /** A solver adds its instructions and tools to a task's prompt. */
    private static final TokenUsage SOLVER_PROMPT = new TokenUsage(16_000, 0, 0, 0, 0);

    /** Those of a sweep that has not begun. */
    public static List<BudgetShortfall> of(SweepPlan plan) {
        return of(plan, Map.of(), key -> false);
    }

    /** Those of a stored sweep's remaining trials. */
    public static List<BudgetShortfall> of(SweepStore store, StoredSweep sweep, SweepPlan plan, boolean retryErrors)
            throws InterruptedException {
        return plan.settings().budget() == null
                ? List.of()
                : of(
                        plan,
                        store.ledger().accounts(sweep),
                        new StandingResults(store, sweep, plan, retryErrors)::finished);
    }

    private static List<BudgetShortfall> of(
            SweepPlan plan, Map<Integer, CallLedger.Account> accounts, Predicate<TrialKey> finished) {
        BigDecimal budget = plan.settings().budget();
        if (budget == null) {
            return List.of();
        }
        BigDecimal spent =
                accounts.values().stream().map(CallLedger.Account::cost).reduce(BigDecimal.ZERO, BigDecimal::add);
        List<BudgetShortfall> shortfalls = new ArrayList<>();
        for (int model = 0; model < plan.contestants().size(); model++) {
            Contestant contestant = plan.contestants().get(model);
            BigDecimal overrun =
                    accounts.getOrDefault(model, CallLedger.Account.EMPTY).overrun();
            BigDecimal least = unfinishedTasks(plan, model, finished)
                    .mapToObj(task -> plan.need(plan.tasks().get(task), contestant))
                    .map(need -> need.ceiling().max(overrun).add(need.judging()))
                    .reduce(BigDecimal.ZERO, BigDecimal::max);
            if (least.signum() > 0 && spent.add(least).compareTo(budget) > 0) {
                BigDecimal enough =
                        spent.add(least).add(contestant.price(SOLVER_PROMPT).orElse(BigDecimal.ZERO));
                shortfalls.add(new BudgetShortfall(contestant.name(), budget, enough.setScale(2, RoundingMode.UP)));
            }
        }
        return shortfalls;
    }

    private static IntStream unfinishedTasks(SweepPlan plan, int model, Predicate<TrialKey> finished) {
        return IntStream.range(0, plan.tasks().size())
                .filter(task -> IntStream.rangeClosed(1, plan.settings().repeats())
                        .anyMatch(repeat -> !finished.test(new TrialKey(model, task, repeat))));
    }

    public String warning() {
        return "the budget of $" + budget.toPlainString() + " is too small for a trial of '" + model
                + "', since the most that a call can cost is reserved; --budget " + enough.toPlainString()
                + " is enough to start one";
    }

    /** For the reason that a sweep is stored with. */
    String advice() {
        return "a budget of $" + enough.toPlainString() + " starts another trial of '" + model + "'";
    }
}
