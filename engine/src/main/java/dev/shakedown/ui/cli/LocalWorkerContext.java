package dev.shakedown.ui.cli;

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
import java.util.function.Function;

/** This machine, as it is wired, for a worker. */
final class LocalWorkerContext implements WorkerContext {
    private final Wiring wiring;
    private final SweepStore store;
    private final SuiteFinder suites;
    private final Set<String> kinds;
    private final Function<SweepPlan, TrialEvent.Listener> listeners;
    private final ReentrantLock tidying = new ReentrantLock();
    private List<String> kept = List.of();

    /** It makes the wiring's lazy parts now, since other threads use them later. */
    LocalWorkerContext(Wiring wiring, Set<String> kinds, Function<SweepPlan, TrialEvent.Listener> listeners)
            throws InterruptedException {
        this.wiring = wiring;
        this.kinds = kinds;
        this.listeners = listeners;
        store = wiring.store();
        suites = wiring.suites();
        wiring.hideShippedSuites();
    }

    @Override
    public String version() {
        return ShakedownCli.version();
    }

    @Override
    public synchronized List<Task> tasks(StoredSweep sweep) throws InterruptedException {
        return suites.stored(store, sweep);
    }

    @Override
    public boolean offers(String kind) {
        return kinds.contains(kind);
    }

    @Override
    public synchronized Map<String, String> prepare(StoredSweep sweep, List<Task> tasks) throws InterruptedException {
        if (SweepLauncher.needXo(tasks)) {
            wiring.xo().requireSameTarget(sweep.tools());
        }
        return new SweepLauncher(wiring).prepare(tasks);
    }

    @Override
    public Cast cast(SharedLimit.Source quotas) {
        // A provider of the shipped example must not take the calls of a sweep that uses the same name.
        Contestants models = wiring.models().sharing(quotas, wiring.configured());
        return new Cast() {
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
    public void tidy() throws InterruptedException {
        tidying.lockInterruptibly();
        try {
            OrphanReaper.Report report = wiring.removeLeftovers();
            List<String> news =
                    report.kept().stream().filter(line -> !kept.contains(line)).toList();
            kept = report.kept();
            CleanCommand.tell(new OrphanReaper.Report(report.removed(), news), this::say);
        } catch (RuntimeException e) {
            if (!SweepStore.isFailure(e)) {
                throw e;
            }
            say("warning: could not look for leftovers, as the database failed: " + e.getMessage());
        } finally {
            tidying.unlock();
        }
    }

    @Override
    public void say(String line) {
        wiring.messages().say(line);
    }
}
