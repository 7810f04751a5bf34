package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.SharedAllocations;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.WorkerLease;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.util.Json;
import java.math.BigDecimal;
import java.util.Map;
import java.util.Optional;

/** A {@link SweepBudget} whose rules hold over all of a sweep's workers together. */
final class SharedBudget implements AutoCloseable {
    private final SweepBudget budget;
    private final AllocationRounds rounds;

    SharedBudget(BigDecimal cap, SweepHandover handover, WorkerLease lease) {
        budget = new SweepBudget(cap, Map.of());
        rounds = new AllocationRounds(lease.stakes(topic(handover)), new AllocationRounds.Party() {
            @Override
            public void begin(SharedAllocations.Table table) {
                budget.countIn(table.others().stream().map(SharedBudget::read).toList());
            }

            @Override
            public SharedAllocations.Move end(boolean waiting) {
                return new SharedAllocations.Move(Json.write(budget.ownStake()), null);
            }
        });
    }

    /** Puts what earlier attempts have spent where the workers will find it. */
    static void open(SweepStore store, StoredSweep sweep, BigDecimal cap, SweepHandover handover)
            throws InterruptedException {
        SweepBudget.Stake earlier = new SweepBudget(cap, store.ledger().accounts(sweep)).ownStake();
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
     * @throws TrialAbandoned if the budget is {@link #exhausted}
     */
    SweepBudget.Purse admit(int model, SweepBudget.Need need, int sharers) throws InterruptedException {
        return rounds.await(
                () -> {
                    if (budget.exhausted(model)) {
                        throw SweepBudget.spent();
                    }
                    return budget.admit(model, need, sharers).map(SharedPurse::new);
                },
                SharedPurse::close);
    }

    @Override
    public void close() throws InterruptedException {
        rounds.close();
    }

    private static String topic(SweepHandover handover) {
        return "budget " + handover.lead();
    }

    private static SweepBudget.Stake read(SharedAllocations.Stake stored) {
        SweepBudget.Stake stake = Json.MAPPER.readValue(stored.state(), SweepBudget.Stake.class);
        return stored.present() ? stake : stake.abandoned();
    }

    private final class SharedPurse implements SweepBudget.Purse {
        private final SweepBudget.Share share;

        SharedPurse(SweepBudget.Share share) {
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
