package dev.shakedown.app;

import dev.shakedown.engine.distributed.WorkerContext;
import dev.shakedown.engine.model.limit.SharedLimit;
import dev.shakedown.engine.store.OrphanReaper;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Task;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.function.Function;

/** This machine, for a worker. */
public final class LocalWorkerContext implements WorkerContext {
    private final LazyStore store;
    private final SuiteFinder suites;
    private final Contestants contestants;
    private final SweepTools tools;
    private final LeftoverCleaner cleaner;
    private final Consumer<String> say;
    private final Set<String> kinds;
    private final Function<SweepPlan, TrialEvent.Listener> listeners;
    private final ReentrantLock cleaning = new ReentrantLock();
    private List<String> kept = List.of();

    LocalWorkerContext(
            LazyStore store,
            SuiteFinder suites,
            Contestants contestants,
            SweepTools tools,
            LeftoverCleaner cleaner,
            Set<String> kinds,
            Function<SweepPlan, TrialEvent.Listener> listeners,
            Consumer<String> say) {
        this.store = store;
        this.suites = suites;
        this.contestants = contestants;
        this.tools = tools;
        this.cleaner = cleaner;
        this.kinds = kinds;
        this.listeners = listeners;
        this.say = say;
        suites.hideShipped();
    }

    @Override
    public String version() {
        return Installation.version();
    }

    @Override
    public synchronized List<Task> tasks(StoredSweep sweep) throws InterruptedException {
        return suites.stored(store.get(), sweep);
    }

    @Override
    public boolean offers(String kind) {
        return kinds.contains(kind);
    }

    @Override
    public synchronized Map<String, String> prepare(StoredSweep sweep, List<Task> tasks) throws InterruptedException {
        tools.requireSame(sweep, tasks);
        return tools.prepare(tasks);
    }

    @Override
    public Models openModels(SharedLimit.Source quotas) {
        Contestants models = contestants.sharing(quotas);
        return new Models() {
            @Override
            public Contestant restore(StoredModel model) throws InterruptedException {
                return models.restore(model, false);
            }

            @Override
            public void close() {
                models.close();
            }
        };
    }

    @Override
    public TrialEvent.Listener listener(SweepPlan plan) {
        return listeners.apply(plan);
    }

    /** What cannot be removed from here is mentioned once. */
    @Override
    public void removeLeftovers() throws InterruptedException {
        cleaning.lockInterruptibly();
        try {
            OrphanReaper.Report report = cleaner.removeUnkept();
            List<String> unreported =
                    report.kept().stream().filter(line -> !kept.contains(line)).toList();
            kept = report.kept();
            LeftoverCleaner.describe(new OrphanReaper.Report(report.removed(), unreported))
                    .forEach(say);
        } catch (RuntimeException e) {
            if (!SweepStore.isFailure(e)) {
                throw e;
            }
            say("warning: could not look for leftovers, as the database failed: " + e.getMessage());
        } finally {
            cleaning.unlock();
        }
    }

    @Override
    public void say(String line) {
        say.accept(line);
    }
}
