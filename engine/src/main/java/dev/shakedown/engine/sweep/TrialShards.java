package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialKey;
import java.math.BigDecimal;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeMap;
import java.util.function.BooleanSupplier;

/**
 * Cuts the trials still to run into shards for workers. A shard has one kind of environment, and keeps the order of
 * the {@link TrialBacklog}, so a sweep that is stopped early is still a fair sample of each kind.
 */
public final class TrialShards {
    /** A shard's history in Temporal then stays below 2,000 events. */
    public static final int SIZE = 250;

    private final SweepStore store;
    private final StoredSweep sweep;
    private final SweepPlan plan;
    private final TrialBacklog backlog;

    /** @param retryErrors as for a {@link LocalRun} */
    public TrialShards(SweepStore store, StoredSweep sweep, SweepPlan plan, boolean retryErrors)
            throws InterruptedException {
        this.store = store;
        this.sweep = sweep;
        this.plan = plan;
        backlog = new TrialBacklog(plan, new StandingResults(store, sweep, plan, retryErrors)::finished, key -> true);
    }

    public long trials() {
        return backlog.size();
    }

    /**
     * Stores them, and what has been spent so far.
     *
     * @param stopping cuts it short
     * @return how many shards each kind has
     */
    public Map<String, Integer> store(SweepHandover handover, BooleanSupplier stopping) throws InterruptedException {
        BigDecimal cap = plan.settings().budget();
        if (cap != null) {
            SharedBudget.open(store, sweep, cap, handover);
        }
        Map<String, Integer> counts = new TreeMap<>();
        Map<String, List<TrialKey>> filling = new TreeMap<>();
        for (Optional<TrialKey> key = next(); key.isPresent() && !stopping.getAsBoolean(); key = next()) {
            String kind = plan.tasks().get(key.get().task()).environmentKind();
            List<TrialKey> shard = filling.computeIfAbsent(kind, unused -> new ArrayList<>());
            shard.add(key.get());
            if (shard.size() == SIZE) {
                add(handover, kind, shard, counts);
                filling.remove(kind);
            }
        }
        for (Map.Entry<String, List<TrialKey>> last : filling.entrySet()) {
            add(handover, last.getKey(), last.getValue(), counts);
        }
        return counts;
    }

    private Optional<TrialKey> next() {
        return backlog.due(Set.of()).map(queue -> {
            TrialKey key = queue.peek();
            queue.take();
            queue.giveBack();
            return key;
        });
    }

    private void add(SweepHandover handover, String kind, List<TrialKey> shard, Map<String, Integer> counts)
            throws InterruptedException {
        store.handovers().addShard(handover, kind, counts.merge(kind, 1, Integer::sum) - 1, shard);
    }
}
