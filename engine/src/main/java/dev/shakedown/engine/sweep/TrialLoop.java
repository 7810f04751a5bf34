package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.CallLedger;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepRecorder;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialAssignment;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.engine.trial.TrialRunner;
import dev.shakedown.spi.SweepWait;
import dev.shakedown.spi.TrialAbandoned;
import dev.shakedown.util.HeapUsage;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.function.Function;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs one process's trials of a sweep, be it the only process or one of many workers. A {@link Source} says which trials
 * start and when. The loop gives each a thread and a journal, obeys the sweep's users, and stops before memory or a disk
 * runs out. Thread-safe.
 */
public final class TrialLoop implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(TrialLoop.class);
    private static final Duration DRAIN_POLL = Duration.ofMillis(20);

    private final SweepStore store;
    private final StoredSweep sweep;
    private final SweepPlan plan;
    private final Source source;
    private final StatusHeartbeat heartbeat;
    private final SweepRecorder recorder;
    private final DiskWatch disks;
    private final HeapWatch heap;
    private final TrialRunner runner;
    private final Function<TrialAssignment, ReusedReplies.Source> reusable;
    private final Map<TrialKey, Running> running = new HashMap<>();
    private boolean closed;
    private volatile boolean draining;

    /** Where trials come from. */
    public interface Source {
        /** The loop closes it. */
        SweepRecorder openRecorder();

        /**
         * Does what is due, and waits a moment.
         *
         * @return false when it has no more for the loop
         */
        boolean advance(TrialLoop loop) throws InterruptedException;

        /** What holds trials back, other than providers and pools. */
        List<SweepWait> waits(TrialLoop loop);

        /** Whether a result that comes now must be dropped, and its trial run again. */
        default boolean distrustsResults() {
            return false;
        }
    }

    /** What a trial's thread does. */
    @FunctionalInterface
    public interface Body {
        /** @return whether the trial is settled */
        boolean run(TrialThread thread) throws InterruptedException;
    }

    /**
     * What a trial's earlier runs have left.
     *
     * @param replayable whether it has stored replies
     * @param misjudged whether it ended in an error of the judge
     * @param lastSequence of the calls that this attempt has already made for it
     */
    public record History(boolean replayable, boolean misjudged, int lastSequence) {}

    private record Running(TrialThread thread, CompletableFuture<Boolean> settled) {}

    public TrialLoop(SweepStore store, StoredSweep sweep, SweepPlan plan, Source source, TrialEvent.Listener listener)
            throws InterruptedException {
        this.store = store;
        this.sweep = sweep;
        this.plan = plan;
        this.source = source;
        reusable = ReusedReplies.of(store, sweep);
        disks = new DiskWatch(store, plan);
        heartbeat = new StatusHeartbeat(
                store,
                sweep,
                plan,
                () -> source.waits(this),
                desire -> desire == StoredSweep.DesiredState.PAUSED || draining);
        recorder = source.openRecorder();
        heap = new HeapWatch(plan.contestants().size(), () -> !paused());
        TrialEvent.Listener all =
                heap.before(disks.before(recorder.andThen(heartbeat).andThen(listener)));
        runner = new TrialRunner(
                plan.settings().rules(),
                plan.judge(),
                event -> all.on(
                        event instanceof TrialEvent.Finished && source.distrustsResults()
                                ? new TrialEvent.Abandoned(event.key())
                                : event));
    }

    /**
     * Trials that are under way when it returns go on until it is closed.
     *
     * @return whether the sweep was {@link #cancelled} or has {@link #troubles}; false if the source ended it
     */
    public boolean run() throws InterruptedException {
        try {
            while (!cancelled()
                    && heap.shortage().or(recorder::refusal).or(disks::look).isEmpty()) {
                if (!source.advance(this)) {
                    return false;
                }
            }
            return true;
        } catch (OutOfMemoryError e) {
            return HeapUsage.noteIfExhausted(e);
        }
    }

    /** Starts a trial's thread, unless it has one. It completes with false if the trial must run again. */
    public synchronized CompletableFuture<Boolean> start(TrialKey key, Body body) {
        if (closed) {
            return CompletableFuture.completedFuture(false);
        }
        Running trial = running.get(key);
        if (trial == null) {
            CompletableFuture<Boolean> settled = new CompletableFuture<>();
            trial = new Running(new TrialThread(self -> runThread(key, body, self, settled)), settled);
            running.put(key, trial);
            trial.thread().start();
        }
        return trial.settled();
    }

    /**
     * Runs and records a trial, on its own thread.
     *
     * @param resumption how it waits while the sweep is paused
     */
    public void runTrial(
            TrialAssignment assignment,
            History history,
            SweepBudget.TrialFunds funds,
            TrialThread thread,
            PauseGate.Resumption resumption)
            throws InterruptedException {
        TrialKey key = assignment.key();
        List<CallLedger.Entry> replies = history.replayable() ? store.ledger().replies(sweep, key) : List.of();
        PauseGate gate = new PauseGate(heartbeat, thread, resumption);
        try (StoredTrialJournal journal =
                new StoredTrialJournal(key, replies, history.misjudged(), recorder, funds, thread, gate)) {
            journal.goOnFrom(history.lastSequence());
            journal.reuse(reusable.apply(assignment));
            runner.run(assignment, journal);
        }
    }

    public SweepRecorder recorder() {
        return recorder;
    }

    public HeapWatch heap() {
        return heap;
    }

    public boolean paused() {
        return heartbeat.desired() == StoredSweep.DesiredState.PAUSED;
    }

    public boolean cancelled() {
        return heartbeat.desired() == StoredSweep.DesiredState.CANCELLED;
    }

    /** Whether the sweep's users and the database let a trial start now. */
    public boolean admitsTrials() {
        return heartbeat.wantsRunning() && !recorder.stalled();
    }

    /** Blocks until the sweep's users want it to run. */
    public void awaitRunning() throws InterruptedException {
        heartbeat.awaitRunning();
    }

    /** Whether every running trial has been asked to stop. */
    boolean draining() {
        return draining;
    }

    /** What has made it stop, each as a clause. */
    public List<String> troubles() {
        return Stream.of(recorder.refusal(), heap.shortage(), disks.shortage())
                .flatMap(Optional::stream)
                .toList();
    }

    /** Waits for the calls that were sent, abandons every other trial, and stores what happened. */
    @Override
    public void close() throws InterruptedException {
        try (heap;
                recorder;
                heartbeat) {
            List<Running> last;
            synchronized (this) {
                closed = true;
                last = List.copyOf(running.values());
            }
            last.forEach(trial -> trial.thread().requestStop());
            draining = true;
            while (!last.stream().allMatch(trial -> trial.settled().isDone())) {
                if (heartbeat.forced() || heap.shortage().isPresent()) {
                    last.forEach(trial -> trial.thread().abort());
                }
                Thread.sleep(DRAIN_POLL);
            }
        }
    }

    private void runThread(TrialKey key, Body body, TrialThread thread, CompletableFuture<Boolean> settled) {
        boolean done = false;
        try {
            done = body.run(thread);
        } catch (InterruptedException | TrialAbandoned abandoned) {
            LOG.debug("abandoned {}: {}", key, abandoned.getMessage());
        } catch (RuntimeException | OutOfMemoryError e) {
            if (!HeapUsage.noteIfExhausted(e)) {
                LOG.error(
                        "a trial of {} could not be stored, and must run again",
                        plan.tasks().get(key.task()).id(),
                        e);
            }
        } finally {
            synchronized (this) {
                running.remove(key);
            }
            settled.complete(done);
        }
    }
}
