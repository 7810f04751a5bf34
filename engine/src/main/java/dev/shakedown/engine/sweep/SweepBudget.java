package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.spi.TrialAbandoned;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.UnaryOperator;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * A hard cap on spending. These rules keep it:
 *
 * <ul>
 *   <li>A call is sent only if the most that it can cost fits beside what is spent and what open calls have reserved.
 *   <li>A trial starts only if all of its turns would fit beside those of the running trials, so that trials that start
 *       can finish. What a trial does not use is free again when it ends.
 *   <li>A model's running trials hold no more than its share of what is left, so a stalled model cannot tie it all up.
 *   <li>A provider may count more tokens than it was sent. So a model holds little until it has been billed once, and a
 *       bill above its reservation sets the least that its open and later calls reserve.
 *   <li>A model's own output cap can cost dollars a call, though few replies come near it. So a call is offered a part
 *       of what is left, and lowers its cap to fit. A reply that this cuts off is asked for again, and never graded.
 * </ul>
 */
final class SweepBudget {
    private static final Logger LOG = LoggerFactory.getLogger(SweepBudget.class);

    /** By how many times a model's first bills can exceed their reservations before the cap is in danger. */
    private static final int FIRST_BILL_FACTOR = 20;

    /** The parts of what is left that a call is offered: so that eight fit at once, and after a reply was cut off. */
    private static final BigDecimal USUAL_OFFER = new BigDecimal("0.125");

    private static final BigDecimal WIDE_OFFER = new BigDecimal("0.75");

    private final BigDecimal cap;
    private final Map<Integer, ModelAccount> modelAccounts = new ConcurrentHashMap<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition settled = lock.newCondition();
    private BigDecimal spent = BigDecimal.ZERO;
    private BigDecimal reserved = BigDecimal.ZERO;
    private BigDecimal earmarked = BigDecimal.ZERO;
    private List<Allocation> others = List.of();

    /** One process's part in a budget that several share. */
    record Allocation(BigDecimal spent, BigDecimal reserved, Map<Integer, ModelSpending> models) {
        /** That of a process that is gone: its open calls may have been billed, and its trials need no more. */
        Allocation abandoned() {
            Map<Integer, ModelSpending> idle = new HashMap<>();
            models.forEach((model, spending) -> idle.put(
                    model,
                    new ModelSpending(
                            BigDecimal.ZERO, spending.dearestTrial(), spending.leastReservation(), spending.billed())));
            return new Allocation(spent.add(reserved), BigDecimal.ZERO, idle);
        }
    }

    /** As in {@link ModelAccount}. */
    record ModelSpending(BigDecimal earmarked, BigDecimal dearestTrial, BigDecimal leastReservation, boolean billed) {}

    /** One trial's share of the money. */
    interface TrialFunds extends AutoCloseable {
        /** For a sweep with no budget. */
        TrialFunds UNLIMITED = new TrialFunds() {
            @Override
            public BigDecimal reserve(BigDecimal ceiling) {
                return ceiling;
            }

            @Override
            public void settle(BigDecimal reservation, BigDecimal cost) {}

            @Override
            public void close() {}
        };

        /** What a call should try to keep within. Empty without a budget. */
        default Optional<BigDecimal> offer() {
            return Optional.empty();
        }

        /** Notes that an offer was too small for a reply, so that the model's later calls get more. */
        default void widen() {}

        /**
         * Waits until a call fits.
         *
         * @return the reservation
         * @throws TrialAbandoned if it does not fit once every open call has settled
         */
        BigDecimal reserve(BigDecimal ceiling) throws InterruptedException;

        void settle(BigDecimal reservation, BigDecimal cost);

        @Override
        void close();
    }

    /**
     * What a trial may come to need.
     *
     * @param ceiling the most that its first call can cost
     * @param laterTurn what to set aside for each further turn: the same, unless the model's cap follows the offer
     * @param judging the most that its calls to the judge can cost
     */
    record Need(BigDecimal ceiling, BigDecimal laterTurn, int turns, BigDecimal judging) {
        static final Need NOTHING = new Need(BigDecimal.ZERO, BigDecimal.ZERO, 1, BigDecimal.ZERO);

        /** The part of a reservation that the call could not have done without. */
        BigDecimal essential(BigDecimal reservation) {
            return laterTurn.compareTo(ceiling) < 0 ? reservation.min(ceiling) : reservation;
        }
    }

    /** @param counted its reservation, or more once another call has been billed more */
    private record OpenCall(BigDecimal reservation, BigDecimal counted) {}

    /** What is known of one model's spending. */
    private static final class ModelAccount {
        BigDecimal earmarked = BigDecimal.ZERO;
        /** The most that one trial has needed. */
        BigDecimal dearestTrial = BigDecimal.ZERO;

        BigDecimal leastReservation = BigDecimal.ZERO;

        /** The open calls of each trial that has any. */
        final Map<TrialFunds, List<OpenCall>> open = new HashMap<>();

        boolean billed;
        volatile boolean needsWideOffer;
        volatile boolean exhausted;
    }

    /** @param accounts of earlier attempts, by model */
    SweepBudget(BigDecimal cap, Map<Integer, CallLedger.Account> accounts) {
        this.cap = cap;
        accounts.forEach((model, account) -> {
            spent = spent.add(account.cost());
            modelAccount(model).leastReservation = account.overrun();
        });
    }

    /** Whether what is left is too little for the model's next trial, or for the next call of a running one. */
    boolean exhausted(int model) {
        return modelAccount(model).exhausted;
    }

    boolean exhaustedForAny() {
        return modelAccounts.values().stream().anyMatch(modelAccount -> modelAccount.exhausted);
    }

    /**
     * @param sharers how many models have trials to start
     * @return empty if the trial must wait for others to end, or the budget is {@link #exhausted}
     */
    Optional<LocalFunds> admit(int model, Need need, int sharers) {
        ModelAccount modelAccount = modelAccount(model);
        lock.lock();
        try {
            BigDecimal call = need.ceiling().max(modelAccount.leastReservation);
            BigDecimal least =
                    call.add(need.judging()).max(need.turns() == 1 ? BigDecimal.ZERO : modelAccount.dearestTrial);
            BigDecimal later =
                    need.laterTurn().max(modelAccount.leastReservation).multiply(BigDecimal.valueOf(need.turns() - 1L));
            BigDecimal allowance = least.max(call.add(later).add(need.judging()));
            if (allowance.signum() > 0) {
                if (!fits(least)) {
                    modelAccount.exhausted = true;
                    return Optional.empty();
                }
                // Few trials use all their turns, so the last of the money goes to one at a time.
                boolean room = earmarked.signum() == 0 || fits(earmarked.add(allowance));
                BigDecimal parts =
                        BigDecimal.valueOf(modelAccount.billed ? sharers : (long) sharers * FIRST_BILL_FACTOR);
                if (!room
                        || (modelAccount.earmarked.signum() > 0
                                && !fits(modelAccount.earmarked.add(allowance).multiply(parts)))) {
                    return Optional.empty();
                }
            }
            return Optional.of(new LocalFunds(modelAccount, need, allowance));
        } finally {
            lock.unlock();
        }
    }

    /** For calls that are part of no trial, and so need nothing set aside. */
    TrialFunds funds(int model) {
        lock.lock();
        try {
            return new LocalFunds(modelAccount(model), Need.NOTHING, BigDecimal.ZERO);
        } finally {
            lock.unlock();
        }
    }

    /** From now on it counts these other processes' allocations beside its own, in place of those that it was last told. */
    void countIn(List<Allocation> allocations) {
        lock.lock();
        try {
            count(others, BigDecimal::negate);
            others = allocations;
            count(others, BigDecimal::plus);
        } finally {
            lock.unlock();
        }
    }

    Allocation ownAllocation() {
        lock.lock();
        try {
            count(others, BigDecimal::negate);
            Map<Integer, ModelSpending> models = new HashMap<>();
            modelAccounts.forEach((model, modelAccount) -> models.put(
                    model,
                    new ModelSpending(
                            modelAccount.earmarked,
                            modelAccount.dearestTrial,
                            modelAccount.leastReservation,
                            modelAccount.billed)));
            Allocation own = new Allocation(spent, reserved, models);
            count(others, BigDecimal::plus);
            return own;
        } finally {
            lock.unlock();
        }
    }

    private void count(List<Allocation> allocations, UnaryOperator<BigDecimal> sign) {
        for (Allocation allocation : allocations) {
            spent = spent.add(sign.apply(allocation.spent()));
            reserved = reserved.add(sign.apply(allocation.reserved()));
            allocation.models().forEach((model, spending) -> {
                ModelAccount modelAccount = modelAccount(model);
                earmarked = earmarked.add(sign.apply(spending.earmarked()));
                modelAccount.earmarked = modelAccount.earmarked.add(sign.apply(spending.earmarked()));
                modelAccount.dearestTrial = modelAccount.dearestTrial.max(spending.dearestTrial());
                modelAccount.leastReservation = modelAccount.leastReservation.max(spending.leastReservation());
                modelAccount.billed |= spending.billed();
            });
        }
    }

    static TrialAbandoned spent() {
        return new TrialAbandoned(TrialAbandoned.Reason.BUDGET_SPENT, "the budget is spent");
    }

    private boolean fits(BigDecimal amount) {
        return spent.add(amount).compareTo(cap) <= 0;
    }

    private ModelAccount modelAccount(int model) {
        return modelAccounts.computeIfAbsent(model, unused -> new ModelAccount());
    }

    final class LocalFunds implements TrialFunds {
        private final ModelAccount modelAccount;
        private final Need need;
        private final BigDecimal allowance;
        private BigDecimal held = BigDecimal.ZERO;
        private BigDecimal paid = BigDecimal.ZERO;

        private LocalFunds(ModelAccount modelAccount, Need need, BigDecimal allowance) {
            this.need = need;
            this.modelAccount = modelAccount;
            this.allowance = allowance;
            hold(allowance);
        }

        @Override
        public Optional<BigDecimal> offer() {
            lock.lock();
            try {
                return Optional.of(
                        cap.subtract(spent).multiply(modelAccount.needsWideOffer ? WIDE_OFFER : USUAL_OFFER));
            } finally {
                lock.unlock();
            }
        }

        @Override
        public void widen() {
            modelAccount.needsWideOffer = true;
        }

        @Override
        public BigDecimal reserve(BigDecimal ceiling) throws InterruptedException {
            lock.lockInterruptibly();
            try {
                Optional<BigDecimal> reservation = tryReserve(ceiling);
                while (reservation.isEmpty()) {
                    settled.await();
                    reservation = tryReserve(ceiling);
                }
                return reservation.get();
            } finally {
                lock.unlock();
            }
        }

        /** Like {@link #reserve}, but empty where that would wait. */
        Optional<BigDecimal> tryReserve(BigDecimal ceiling) {
            lock.lock();
            try {
                BigDecimal amount = ceiling.max(modelAccount.leastReservation);
                if (amount.signum() > 0 && !fits(reserved.add(amount))) {
                    if (reserved.signum() == 0) {
                        modelAccount.exhausted = true;
                        throw spent();
                    }
                    return Optional.empty();
                }
                reserved = reserved.add(amount);
                modelAccount
                        .open
                        .computeIfAbsent(this, unused -> new ArrayList<>(1))
                        .add(new OpenCall(amount, amount));
                hold(held.max(reservedHere()));
                modelAccount.dearestTrial = modelAccount.dearestTrial.max(paid.add(need.essential(amount)));
                return Optional.of(amount);
            } finally {
                lock.unlock();
            }
        }

        @Override
        public void settle(BigDecimal reservation, BigDecimal cost) {
            lock.lock();
            try {
                if (fits(BigDecimal.ZERO) && !fits(cost)) {
                    LOG.warn(
                            "the budget was passed, because the provider billed more for a call than its size and price allow");
                }
                modelAccount.billed |= cost.signum() > 0;
                release(reservation);
                if (cost.compareTo(reservation) > 0) {
                    modelAccount.leastReservation = modelAccount.leastReservation.max(cost);
                    modelAccount
                            .open
                            .values()
                            .forEach(calls -> calls.replaceAll(call -> {
                                reserved = reserved.add(cost.max(call.counted()).subtract(call.counted()));
                                return new OpenCall(call.reservation(), cost.max(call.counted()));
                            }));
                }
                spent = spent.add(cost);
                paid = paid.add(cost);
                hold(allowance.subtract(paid).max(reservedHere()));
                settled.signalAll();
            } finally {
                lock.unlock();
            }
        }

        @Override
        public void close() {
            lock.lock();
            try {
                hold(BigDecimal.ZERO);
            } finally {
                lock.unlock();
            }
        }

        private BigDecimal reservedHere() {
            return modelAccount.open.getOrDefault(this, List.of()).stream()
                    .map(OpenCall::counted)
                    .reduce(BigDecimal.ZERO, BigDecimal::add);
        }

        private void release(BigDecimal reservation) {
            modelAccount.open.computeIfPresent(this, (same, calls) -> {
                calls.stream()
                        .filter(call -> call.reservation().compareTo(reservation) == 0)
                        .findFirst()
                        .ifPresent(call -> {
                            calls.remove(call);
                            reserved = reserved.subtract(call.counted());
                        });
                return calls.isEmpty() ? null : calls;
            });
        }

        private void hold(BigDecimal amount) {
            BigDecimal change = amount.subtract(held);
            earmarked = earmarked.add(change);
            modelAccount.earmarked = modelAccount.earmarked.add(change);
            held = amount;
        }
    }
}
