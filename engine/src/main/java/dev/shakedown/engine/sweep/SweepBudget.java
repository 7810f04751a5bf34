package dev.shakedown.engine.sweep;

import static java.util.Objects.requireNonNullElse;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.spi.TrialAbandoned;
import java.math.BigDecimal;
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
    private static final int CAUTION = 20;

    /** The parts of what is left that a call is offered: so that eight fit at once, and after a reply was cut off. */
    private static final BigDecimal USUAL_OFFER = new BigDecimal("0.125");

    private static final BigDecimal WIDE_OFFER = new BigDecimal("0.75");

    private final BigDecimal cap;
    private final Map<Integer, Spender> spenders = new ConcurrentHashMap<>();
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition settled = lock.newCondition();
    private BigDecimal spent = BigDecimal.ZERO;
    private BigDecimal reserved = BigDecimal.ZERO;
    private BigDecimal earmarked = BigDecimal.ZERO;
    private List<Stake> others = List.of();

    /** One process's part in a budget that several share. */
    record Stake(BigDecimal spent, BigDecimal reserved, Map<Integer, Habit> models) {
        /** That of a process that is gone: its open calls may have been billed, and its trials need no more. */
        Stake abandoned() {
            Map<Integer, Habit> idle = new HashMap<>();
            models.forEach((model, habit) -> idle.put(
                    model, new Habit(BigDecimal.ZERO, habit.dearestTrial(), habit.leastReservation(), habit.billed())));
            return new Stake(spent.add(reserved), BigDecimal.ZERO, idle);
        }
    }

    /** As in {@link Spender}. */
    record Habit(BigDecimal earmarked, BigDecimal dearestTrial, BigDecimal leastReservation, boolean billed) {}

    /** One trial's share of the money. */
    interface Purse extends AutoCloseable {
        /** For a sweep with no budget. */
        Purse BOTTOMLESS = new Purse() {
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

        /** The least that lets it start. */
        BigDecimal least() {
            return ceiling.add(judging);
        }

        /** The part of a reservation that the call could not have done without. */
        BigDecimal essential(BigDecimal reservation) {
            return laterTurn.compareTo(ceiling) < 0 ? reservation.min(ceiling) : reservation;
        }
    }

    /** What is known of one model's spending. */
    private static final class Spender {
        BigDecimal earmarked = BigDecimal.ZERO;
        /** The most that one trial has needed. */
        BigDecimal dearestTrial = BigDecimal.ZERO;

        BigDecimal leastReservation = BigDecimal.ZERO;

        /** What is reserved for each trial's open call. */
        final Map<Purse, BigDecimal> open = new HashMap<>();

        boolean billed;
        volatile boolean wordy;
        volatile boolean exhausted;
    }

    /** @param accounts of earlier attempts, by model */
    SweepBudget(BigDecimal cap, Map<Integer, CallLedger.Account> accounts) {
        this.cap = cap;
        accounts.forEach((model, account) -> {
            spent = spent.add(account.cost());
            spender(model).leastReservation = account.overrun();
        });
    }

    /** Whether what is left is too little for the model's next trial, or for the next call of a running one. */
    boolean exhausted(int model) {
        return spender(model).exhausted;
    }

    boolean exhaustedForAny() {
        return spenders.values().stream().anyMatch(spender -> spender.exhausted);
    }

    /**
     * @param sharers how many models have trials to start
     * @return empty if the trial must wait for others to end, or the budget is {@link #exhausted}
     */
    Optional<Share> admit(int model, Need need, int sharers) {
        Spender spender = spender(model);
        lock.lock();
        try {
            BigDecimal call = need.ceiling().max(spender.leastReservation);
            BigDecimal least = call.add(need.judging()).max(need.turns() == 1 ? BigDecimal.ZERO : spender.dearestTrial);
            BigDecimal later =
                    need.laterTurn().max(spender.leastReservation).multiply(BigDecimal.valueOf(need.turns() - 1L));
            BigDecimal allowance = least.max(call.add(later).add(need.judging()));
            if (allowance.signum() > 0) {
                if (!fits(least)) {
                    spender.exhausted = true;
                    return Optional.empty();
                }
                // Few trials use all their turns, so the last of the money goes to one at a time.
                boolean room = earmarked.signum() == 0 || fits(earmarked.add(allowance));
                BigDecimal parts = BigDecimal.valueOf(spender.billed ? sharers : (long) sharers * CAUTION);
                if (!room
                        || (spender.earmarked.signum() > 0
                                && !fits(spender.earmarked.add(allowance).multiply(parts)))) {
                    return Optional.empty();
                }
            }
            return Optional.of(new Share(spender, need, allowance));
        } finally {
            lock.unlock();
        }
    }

    /** For calls that are part of no trial, and so need nothing set aside. */
    Purse purse(int model) {
        lock.lock();
        try {
            return new Share(spender(model), Need.NOTHING, BigDecimal.ZERO);
        } finally {
            lock.unlock();
        }
    }

    /** From now on it counts these other processes' stakes beside its own, in place of those that it was last told. */
    void countIn(List<Stake> stakes) {
        lock.lock();
        try {
            count(others, BigDecimal::negate);
            others = stakes;
            count(others, BigDecimal::plus);
        } finally {
            lock.unlock();
        }
    }

    Stake ownStake() {
        lock.lock();
        try {
            count(others, BigDecimal::negate);
            Map<Integer, Habit> models = new HashMap<>();
            spenders.forEach((model, spender) -> models.put(
                    model,
                    new Habit(spender.earmarked, spender.dearestTrial, spender.leastReservation, spender.billed)));
            Stake own = new Stake(spent, reserved, models);
            count(others, BigDecimal::plus);
            return own;
        } finally {
            lock.unlock();
        }
    }

    private void count(List<Stake> stakes, UnaryOperator<BigDecimal> sign) {
        for (Stake stake : stakes) {
            spent = spent.add(sign.apply(stake.spent()));
            reserved = reserved.add(sign.apply(stake.reserved()));
            stake.models().forEach((model, habit) -> {
                Spender spender = spender(model);
                earmarked = earmarked.add(sign.apply(habit.earmarked()));
                spender.earmarked = spender.earmarked.add(sign.apply(habit.earmarked()));
                spender.dearestTrial = spender.dearestTrial.max(habit.dearestTrial());
                spender.leastReservation = spender.leastReservation.max(habit.leastReservation());
                spender.billed |= habit.billed();
            });
        }
    }

    static TrialAbandoned spent() {
        return new TrialAbandoned(TrialAbandoned.Reason.BUDGET_SPENT, "the budget is spent");
    }

    private boolean fits(BigDecimal amount) {
        return spent.add(amount).compareTo(cap) <= 0;
    }

    private Spender spender(int model) {
        return spenders.computeIfAbsent(model, unused -> new Spender());
    }

    final class Share implements Purse {
        private final Spender spender;
        private final Need need;
        private final BigDecimal allowance;
        private BigDecimal held = BigDecimal.ZERO;
        private BigDecimal paid = BigDecimal.ZERO;

        private Share(Spender spender, Need need, BigDecimal allowance) {
            this.need = need;
            this.spender = spender;
            this.allowance = allowance;
            hold(allowance);
        }

        @Override
        public Optional<BigDecimal> offer() {
            lock.lock();
            try {
                return Optional.of(cap.subtract(spent).multiply(spender.wordy ? WIDE_OFFER : USUAL_OFFER));
            } finally {
                lock.unlock();
            }
        }

        @Override
        public void widen() {
            spender.wordy = true;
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
                BigDecimal amount = ceiling.max(spender.leastReservation);
                if (amount.signum() > 0 && !fits(reserved.add(amount))) {
                    if (reserved.signum() == 0) {
                        spender.exhausted = true;
                        throw spent();
                    }
                    return Optional.empty();
                }
                reserved = reserved.add(amount);
                spender.open.put(this, amount);
                hold(held.max(amount));
                spender.dearestTrial = spender.dearestTrial.max(paid.add(need.essential(amount)));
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
                spender.billed |= cost.signum() > 0;
                reserved = reserved.subtract(requireNonNullElse(spender.open.remove(this), BigDecimal.ZERO));
                if (cost.compareTo(reservation) > 0) {
                    spender.leastReservation = spender.leastReservation.max(cost);
                    spender.open.replaceAll((purse, amount) -> {
                        reserved = reserved.add(cost.max(amount).subtract(amount));
                        return cost.max(amount);
                    });
                }
                spent = spent.add(cost);
                paid = paid.add(cost);
                hold(allowance.subtract(paid).max(BigDecimal.ZERO));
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

        private void hold(BigDecimal amount) {
            BigDecimal change = amount.subtract(held);
            earmarked = earmarked.add(change);
            spender.earmarked = spender.earmarked.add(change);
            held = amount;
        }
    }
}
