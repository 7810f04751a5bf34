package dev.shakedown.sweep;

import dev.shakedown.core.Pool;
import dev.shakedown.core.Wait;
import dev.shakedown.store.Activity;
import dev.shakedown.store.Live;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.trial.TrialEvent;
import dev.shakedown.trial.TrialKey;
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
import java.util.function.BooleanSupplier;
import java.util.function.Supplier;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * One process's link with those who watch and steer a sweep. Until it is closed, it publishes what the process is doing
 * and learns what users want. Trials never wait for it, and it costs one small statement a beat.
 */
public final class Pulse implements TrialEvent.Listener, AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(Pulse.class);
    private static final Duration BEAT = Duration.ofMillis(250);

    private final Live live;
    private final Sweep sweep;
    private final Plan plan;
    private final Supplier<List<Wait>> moreWaits;
    private final UUID process = UUID.randomUUID();
    private final Map<TrialKey, Underway> trials = new ConcurrentHashMap<>();
    private final Thread thread;
    private final ReentrantLock lock = new ReentrantLock();
    private final Condition wanted = lock.newCondition();
    private volatile Sweep.Desire desired;
    private volatile boolean forced;
    private volatile BooleanSupplier halted = () -> desired() != Sweep.Desire.RUNNING;

    /** @param moreWaits what holds trials back other than providers and pools */
    public Pulse(Store store, Sweep sweep, Plan plan, Supplier<List<Wait>> moreWaits) throws InterruptedException {
        this.live = store.live();
        this.sweep = sweep;
        this.plan = plan;
        this.moreWaits = moreWaits;
        desired = store.controls().desired(sweep);
        thread = Thread.ofPlatform().name("pulse").daemon().start(this::beatUntilClosed);
    }

    /** As of the last beat. */
    public Sweep.Desire desired() {
        return desired;
    }

    boolean wantsRunning() {
        return desired == Sweep.Desire.RUNNING;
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

    /** Says how to tell that the process starts no more trials, where it knows more than what is desired. */
    public void haltedWhen(BooleanSupplier condition) {
        halted = condition;
    }

    @Override
    public void on(TrialEvent event) {
        Underway trial = trials.get(event.key());
        if (event instanceof TrialEvent.Started) {
            trials.put(event.key(), new Underway(event.key()));
        } else if (event instanceof TrialEvent.Finished || event instanceof TrialEvent.Abandoned) {
            trials.remove(event.key());
        } else if (trial != null && event instanceof TrialEvent.Spoke spoke) {
            trial.add(spoke.entry());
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
            LOG.debug("the pulse is left to fade", e);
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
        Live.Echo echo = live.beat(sweep, process, activity());
        forced = echo.forced();
        lock.lock();
        try {
            desired = echo.desire();
            if (wantsRunning()) {
                wanted.signalAll();
            }
        } finally {
            lock.unlock();
        }
        for (Live.Watched watched : echo.watched()) {
            Underway trial = trials.get(watched.key());
            if (trial != null) {
                live.show(sweep, watched.key(), trial.news(watched.blank()).orElse(null));
            }
        }
    }

    private Activity activity() {
        List<Underway> running = List.copyOf(trials.values());
        List<Wait> waits = new ArrayList<>(moreWaits.get());
        plan.everyModel().forEach(contestant -> contestant.waiting().ifPresent(waits::add));
        Map<Pool, Integer> queued = new HashMap<>();
        running.forEach(trial -> trial.awaitedPool().ifPresent(pool -> queued.merge(pool, 1, Integer::sum)));
        queued.forEach((pool, count) -> {
            Pool.Load load = pool.load();
            waits.add(new Wait(Wait.Kind.POOL, load.name(), load.used() + " of " + load.size() + " in use", count));
        });
        return new Activity(
                halted.getAsBoolean(),
                running.size(),
                running.stream()
                        .map(Underway::describe)
                        .sorted(Comparator.comparingLong(Activity.Running::since))
                        .limit(Activity.MOST_LISTED)
                        .toList(),
                waits);
    }
}
