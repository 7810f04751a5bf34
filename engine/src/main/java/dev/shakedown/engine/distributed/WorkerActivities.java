package dev.shakedown.engine.distributed;

import dev.shakedown.engine.sweep.WorkerRun;
import dev.shakedown.engine.trial.TrialKey;
import io.temporal.activity.Activity;
import io.temporal.failure.ApplicationFailure;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.TimeoutException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Passes Temporal's activities on to a {@link WorkerRun}. */
final class WorkerActivities implements TemporalWorkflows.Activities {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerActivities.class);

    private final WorkerRun run;
    private final Duration beat;
    private final Map<TrialKey, Thread> newest = new ConcurrentHashMap<>();

    WorkerActivities(WorkerRun run, Duration beat) {
        this.run = run;
        this.beat = beat;
    }

    @Override
    public List<TrialKey> listShard(String kind, int number) {
        try {
            return run.shard(kind, number);
        } catch (InterruptedException e) {
            throw leaving();
        }
    }

    @Override
    public void runTrial(TrialKey key) {
        newest.put(key, Thread.currentThread());
        try {
            follow(key, run.start(key));
        } finally {
            newest.remove(key, Thread.currentThread());
        }
    }

    /** After a missed heartbeat, the same trial can come here again. The earlier activity then frees its slot. */
    private void follow(TrialKey key, CompletableFuture<Boolean> settled) {
        while (Thread.currentThread().equals(newest.get(key))) {
            try {
                if (settled.get(beat.toMillis(), TimeUnit.MILLISECONDS)) {
                    return;
                }
                throw leaving();
            } catch (TimeoutException stillRunning) {
                heartbeat();
            } catch (InterruptedException | ExecutionException e) {
                throw leaving();
            }
        }
        throw leaving();
    }

    /**
     * A trial goes on even if Temporal has given up on it, as after its own restart. To stop would waste a paid call,
     * and whoever is handed the trial next waits for its claim and then finds its result.
     */
    private static void heartbeat() {
        try {
            Activity.getExecutionContext().heartbeat(null);
        } catch (RuntimeException e) {
            LOG.debug("a heartbeat was not taken", e);
        }
    }

    private static ApplicationFailure leaving() {
        return ApplicationFailure.newFailure("the worker gave the trial back", "GivenBack");
    }
}
