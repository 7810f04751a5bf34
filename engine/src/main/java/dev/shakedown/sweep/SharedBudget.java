package dev.shakedown.sweep;

import dev.shakedown.store.Handover;
import dev.shakedown.store.Shift;
import dev.shakedown.store.Stakes;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.support.Json;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;

/** A {@link Budget} whose rules hold over all of a sweep's workers together. */
final class SharedBudget implements AutoCloseable {
    private final Budget budget;
    private final Rounds rounds;

    SharedBudget(BigDecimal cap, Handover handover, Shift shift) {
        budget = new Budget(cap, Map.of());
        rounds = new Rounds(shift.stakes(topic(handover)), new Rounds.Party() {
            @Override
            public void begin(Stakes.Table table) {
                budget.countIn(table.others().stream().map(SharedBudget::read).toList());
            }

            @Override
            public Stakes.Move end(boolean waiting) {
                return new Stakes.Move(Json.write(budget.ownStake()), null);
            }
        });
    }

    /** Puts what earlier attempts have spent where the workers will find it. */
    static void open(Store store, Sweep sweep, BigDecimal cap, Handover handover) throws InterruptedException {
        Budget.Stake earlier = new Budget(cap, store.ledger().accounts(sweep)).ownStake();
        store.handovers().addStake(handover, topic(handover), Json.write(earlier));
    }

    boolean exhausted(int model) {
        return budget.exhausted(model);
    }

    int waiting() {
        return rounds.waiting();
    }

    /**
     * Waits until a trial may start.
     *
     * @throws InterruptedException also if the budget is {@link #exhausted}
     */
    Budget.Purse admit(int model, Budget.Need need, int sharers) throws InterruptedException {
        return rounds.await(
                () -> {
                    if (budget.exhausted(model)) {
                        throw new InterruptedException("the budget is spent");
                    }
                    return budget.admit(model, need, sharers).map(SharedPurse::new);
                },
                SharedPurse::close);
    }

    @Override
    public void close() throws InterruptedException {
        rounds.close();
    }

    private static String topic(Handover handover) {
        return "budget " + handover.lead();
    }

    private static Budget.Stake read(Stakes.Stake stored) {
        Budget.Stake stake = Json.MAPPER.readValue(stored.state(), Budget.Stake.class);
        return stored.present() ? stake : stake.abandoned();
    }

    private final class SharedPurse implements Budget.Purse {
        private final Budget.Share share;

        SharedPurse(Budget.Share share) {
            this.share = share;
        }

        @Override
        public Optional<BigDecimal> offer() {
            return share.offer();
        }

        @Override
        public void widen() {
            share.widen();
        }

        @Override
        public BigDecimal reserve(BigDecimal ceiling) throws InterruptedException {
            return rounds.await(() -> share.tryReserve(ceiling), reservation -> settle(reservation, BigDecimal.ZERO));
        }

        @Override
        public void settle(BigDecimal reservation, BigDecimal cost) {
            share.settle(reservation, cost);
            rounds.changed();
        }

        @Override
        public void close() {
            share.close();
            rounds.changed();
        }
    }
}
