package dev.shakedown.engine.distributed;

import dev.shakedown.engine.model.limit.SharedLimit;
import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Task;
import java.util.List;
import java.util.Map;

/** The machine that a worker runs on. Thread-safe. */
public interface WorkerContext {
    /** Of the engine. */
    String version();

    /**
     * From the sweep's stored snapshots.
     *
     * @throws UserError if they cannot be read here
     */
    List<Task> tasks(StoredSweep sweep) throws InterruptedException;

    /** Whether it is meant to host a kind of environment. */
    boolean offers(String kind);

    /**
     * Readies the environments of tasks of one kind.
     *
     * @return the versions of their tools
     * @throws UserError if they cannot be hosted here
     */
    Map<String, String> prepare(StoredSweep sweep, List<Task> tasks) throws InterruptedException;

    /** Connections of their own, so that a model that was stopped in one sweep can be tried in the next. */
    Models openModels(SharedLimit.Source quotas);

    /** Hears of each trial that runs here. */
    TrialEvent.Listener listener(SweepPlan plan);

    /** Removes what dead processes left on this machine. */
    void removeLeftovers() throws InterruptedException;

    /** Tells whoever runs the worker. */
    void say(String line);

    interface Models extends AutoCloseable {
        /** @throws UserError if it cannot be called from here */
        Contestant restore(StoredModel model) throws InterruptedException;

        @Override
        void close();
    }
}
