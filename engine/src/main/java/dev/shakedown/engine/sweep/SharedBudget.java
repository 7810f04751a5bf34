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
        rounds = new AllocationRounds(lease.allocations(topic(handover)), new AllocationRounds.Rules() {
            @Override
            public void begin(SharedAllocations.Snapshot snapshot) {
                budget.countIn(
                        snapshot.others().stream().map(SharedBudget::read).toList());
            }

            @Override
            public SharedAllocations.Update end(boolean waiting) {
                return new SharedAllocations.Update(Json.write(budget.ownAllocation()), null);
            }
        });
    }

    /** Puts what earlier attempts have spent where the workers will find it. */
    static void open(SweepStore store, StoredSweep sweep, BigDecimal cap, SweepHandover handover)
            throws InterruptedException {
        SweepBudget.Allocation earlier = new SweepBudget(cap, store.ledger().accounts(sweep)).ownAllocation();
        store.handovers().addAllocation(handover, topic(handover), Json.write(earlier));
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
    SweepBudget.TrialFunds admit(int model, SweepBudget.Need need, int sharers) throws InterruptedException {
        return rounds.await(
                () -> {
                    if (budget.exhausted(model)) {
                        throw SweepBudget.spent();
                    }
                    return budget.admit(model, need, sharers).map(SharedFunds::new);
                },
                SharedFunds::close);
    }

    @Override
    public void close() throws InterruptedException {
        rounds.close();
    }

    private static String topic(SweepHandover handover) {
        return "budget " + handover.lead();
    }

    private static SweepBudget.Allocation read(SharedAllocations.Allocation stored) {
        SweepBudget.Allocation allocation = Json.MAPPER.readValue(stored.state(), SweepBudget.Allocation.class);
        return stored.present() ? allocation : allocation.abandoned();
    }

    private final class SharedFunds implements SweepBudget.TrialFunds {
        private final SweepBudget.LocalFunds local;

        SharedFunds(SweepBudget.LocalFunds local) {
            this.local = local;
        }

        @Override
        public Optional<BigDecimal> offer() {
            return local.offer();
        }

        @Override
        public void widen() {
            local.widen();
        }

        @Override
        public BigDecimal reserve(BigDecimal ceiling) throws InterruptedException {
            return rounds.await(() -> local.tryReserve(ceiling), reservation -> settle(reservation, BigDecimal.ZERO));
        }

        @Override
        public void settle(BigDecimal reservation, BigDecimal cost) {
            local.settle(reservation, cost);
            rounds.changed();
        }

        @Override
        public void close() {
            local.close();
            rounds.changed();
        }
    }
}
