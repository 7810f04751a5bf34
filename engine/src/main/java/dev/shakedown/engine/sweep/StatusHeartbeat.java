package dev.shakedown.engine.sweep;

import dev.shakedown.engine.store.LiveActivity;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepActivity;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.trial.TrialEvent;
import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.ResourcePool;
import dev.shakedown.spi.SweepWait;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.Condition;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Predicate;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One process's link with those who watch and steer a sweep. Until it is closed, it publishes what the process is doing
 * and learns what users want. Trials never wait for it, and it costs one small statement a beat.
 */
public final class StatusHeartbeat implements TrialEvent.Listener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(StatusHeartbeat.class);
    private static final Duration BEAT = Duration.ofMillis(250);

    private final LiveActivity live;
    private final StoredSweep sweep;
    private final SweepPlan plan;
    private final Supplier<List<SweepWait>> moreWaits;
    private final Predicate<StoredSweep.DesiredState> halted;
    private final UUID process = UUID.randomUUID();
    private final Map<TrialKey, TrialProgress> trials = new ConcurrentHashMap<>();
    private final Thread thread;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition wanted = lock.newCondition();
    private volatile StoredSweep.DesiredState desired;
    private volatile boolean forced;

    /**
     * @param moreWaits what holds trials back other than providers and pools
     * @param halted whether the process starts no more trials, given what is desired
     */
    public StatusHeartbeat(
            SweepStore store,
            StoredSweep sweep,
            SweepPlan plan,
            Supplier<List<SweepWait>> moreWaits,
            Predicate<StoredSweep.DesiredState> halted)
            throws InterruptedException {
        this.live = store.live();
        this.sweep = sweep;
        this.plan = plan;
        this.moreWaits = moreWaits;
        this.halted = halted;
        desired = store.controls().desired(sweep);
        thread = Thread.ofPlatform().name("status-heartbeat").daemon().start(this::beatUntilClosed);
    }

    /** As of the last beat. */
    public StoredSweep.DesiredState desired() {
        return desired;
    }

    boolean wantsRunning() {
        return desired == StoredSweep.DesiredState.RUNNING;
    }

    void awaitRunning() throws InterruptedException {
        lock.lockInterruptibly();
        try {
            while (!wantsRunning()) {
                wanted.await();
            }
        } finally {
            lock.unlock();
        }
    }

    /** Whether it was cancelled with no wait for the calls that were sent. */
    boolean forced() {
        return forced;
    }

    @Override
    public void on(TrialEvent event) {
        TrialProgress trial = trials.get(event.key());
        if (event instanceof TrialEvent.Started) {
            trials.put(event.key(), new TrialProgress(event.key()));
        } else if (event instanceof TrialEvent.Finished || event instanceof TrialEvent.Abandoned) {
            trials.remove(event.key());
        } else if (trial != null && event instanceof TrialEvent.MessageAdded added) {
            trial.add(added.entry());
        } else if (trial != null && event instanceof TrialEvent.Attached attached) {
            trial.attach(attached.name(), attached.text());
        }
    }

    @Override
    public void close() throws InterruptedException {
        thread.interrupt();
        thread.join();
        try {
            live.leave(sweep, process);
        } catch (RuntimeException e) {
            LOG.debug("the last heartbeat is left to expire", e);
        }
    }

    private void beatUntilClosed() {
        try {
            while (true) {
                Thread.sleep(BEAT);
                try {
                    beat();
                } catch (RuntimeException e) {
                    LOG.debug("a beat was missed", e);
                }
            }
        } catch (InterruptedException closed) {
            Thread.currentThread().interrupt();
        }
    }

    private void beat() throws InterruptedException {
        LiveActivity.BeatReply reply = live.beat(sweep, process, activity());
        forced = reply.forced();
        lock.lock();
        try {
            desired = reply.desire();
            if (wantsRunning()) {
                wanted.signalAll();
            }
        } finally {
            lock.unlock();
        }
        for (LiveActivity.Watched watched : reply.watched()) {
            TrialProgress trial = trials.get(watched.key());
            if (trial != null) {
                live.show(sweep, watched.key(), trial.news(watched.blank()).orElse(null));
            }
        }
    }

    private SweepActivity activity() {
        List<TrialProgress> running = List.copyOf(trials.values());
        List<SweepWait> waits = new ArrayList<>(moreWaits.get());
        plan.everyModel().forEach(contestant -> contestant.waiting().ifPresent(waits::add));
        Map<ResourcePool, Integer> queued = new HashMap<>();
        running.forEach(trial -> trial.awaitedPool().ifPresent(pool -> queued.merge(pool, 1, Integer::sum)));
        queued.forEach((pool, count) -> {
            ResourcePool.Load load = pool.load();
            waits.add(new SweepWait(
                    SweepWait.Kind.POOL, load.name(), load.used() + " of " + load.size() + " in use", count));
        });
        return new SweepActivity(
                halted.test(desired),
                running.size(),
                running.stream()
                        .map(TrialProgress::describe)
                        .sorted(Comparator.comparingLong(SweepActivity.Running::since))
                        .limit(SweepActivity.MOST_LISTED)
                        .toList(),
                waits);
    }
}
