package dev.shakedown.app;

import com.fasterxml.jackson.annotation.JsonProperty;
import dev.shakedown.engine.model.ModelRegistry;
import dev.shakedown.engine.model.TokenPrice;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRequest;
import dev.shakedown.engine.sweep.SweepRun;
import dev.shakedown.engine.sweep.TaskFilter;
import dev.shakedown.engine.sweep.TaskSelection;
import dev.shakedown.plugin.TaskDraw;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.math.BigDecimal;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.function.Consumer;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/**
 * Runs the sweeps that the API's clients ask for, each on a thread of its own. They share providers' limits and the
 * machine's pools. It is called from many threads, may block, and refuses with a {@link UserError}.
 */
public final class ServedSweeps {
    private static final Logger LOG = LoggerFactory.getLogger(ServedSweeps.class);
    private static final int MOST_AT_ONCE = 32;

    private final Consumer<String> say;
    private final SweepStore store;
    private final SweepService sweeps;
    private final Contestants models;
    private final OfferedSuites suites;
    private final Map<Thread, SweepRun> running = new ConcurrentHashMap<>();
    private final ReentrantLock starting = new ReentrantLock();
    private boolean stopped;

    ServedSweeps(
            Consumer<String> say, SweepStore store, SweepService sweeps, Contestants models, OfferedSuites suites) {
        this.say = say;
        this.store = store;
        this.sweeps = sweeps;
        this.models = models;
        this.suites = suites;
    }

    /** A model that clients may name. Prices are in USD for a million tokens. */
    public record OfferedModel(
            String name,
            boolean scripted,
            @JsonProperty("default") boolean byDefault,
            @Nullable String provider,
            @Nullable String id,
            @Nullable BigDecimal inputPrice,
            @Nullable BigDecimal outputPrice) {}

    /**
     * A sweep that a client asks for. Its suites and models are among those on offer.
     *
     * @param tasks patterns; none selects all
     */
    public record Request(
            @Nullable String name,
            List<String> suites,
            List<String> tasks,
            TaskFilter filter,
            @Nullable TaskDraw draw,
            SweepRequest sweep) {}

    /** A null keeps what the sweep has. */
    public record ResumeOptions(
            boolean retryErrors,
            @Nullable Integer concurrency,
            @Nullable BigDecimal budget) {
        public static final ResumeOptions PLAIN = new ResumeOptions(false, null, null);
    }

    private interface SweepSource {
        HeldSweep open() throws InterruptedException;
    }

    /** Only saves time: reads each suite before a client asks for it, until the thread is interrupted. */
    public void readSuitesAhead() {
        suites.readAhead(problem -> say.accept("warning: " + problem));
    }

    public List<String> suiteNames() {
        return suites.names();
    }

    /** One of those on offer. It refuses a suite that is not valid. */
    public Suite suite(String name) {
        return suites.known(name);
    }

    public List<OfferedModel> models() {

        List<String> defaults = models.defaults();
        Map<String, OfferedModel> offers = new LinkedHashMap<>();
        for (ModelRegistry.Listing model : models.configured()) {
            TokenPrice price = model.price();
            boolean byDefault = defaults.contains(model.name());
            if (byDefault || models.isDeclared(model.name())) {
                offers.put(
                        model.name(),
                        new OfferedModel(
                                model.name(),
                                false,
                                byDefault,
                                model.provider(),
                                model.id(),
                                price == null ? null : price.input(),
                                price == null ? null : price.output()));
            }
        }
        Stream.concat(
                        models.recordings().keySet().stream(),
                        ScriptedModels.ALL.stream().map(Contestant::name))
                .forEach(name -> offers.put(
                        name, new OfferedModel(name, true, defaults.contains(name), null, null, null, null)));
        models.agents()
                .keySet()
                .forEach(name -> offers.put(
                        name, new OfferedModel(name, false, defaults.contains(name), null, null, null, null)));
        defaults.forEach(name -> offers.putIfAbsent(name, new OfferedModel(name, false, true, null, null, null, null)));
        return List.copyOf(offers.values());
    }

    /** False if workers run the trials, so that what this machine lacks is no obstacle. */
    public boolean runsTrialsHere() {
        return sweeps.runsTrialsHere();
    }

    /** Stores and starts nothing. */
    public SweepPlan plan(Request request) throws InterruptedException {
        List<Suite> offered = request.draw() == null
                ? request.suites().stream().map(suites::known).toList()
                : suites.read(suites.take(request.suites(), request.draw()));
        return sweeps.plan(request.sweep(), tasks(offered, request), true);
    }

    /** Returns once the sweep is stored and held. It then runs by itself. */
    public StoredSweep start(Request request) throws InterruptedException {
        return run(false, () -> {
            List<SuiteSnapshot> snapshots = suites.take(request.suites(), request.draw());
            SweepPlan plan = sweeps.plan(
                    request.sweep(),
                    tasks(suites.read(snapshots), request),
                    request.sweep().budget() != null);
            return sweeps.start(request.name(), plan, snapshots, SweepService.Confirmation.ALWAYS)
                    .orElseThrow();
        });
    }

    /** For a sweep that no process holds. It returns as {@link #start} does. */
    public void resume(StoredSweep sweep, ResumeOptions how) throws InterruptedException {
        boolean retryErrors = how.retryErrors() || store.controls().wasRetryingErrors(sweep);
        SweepService.Changes changes =
                new SweepService.Changes(List.of(), null, how.concurrency(), how.budget(), retryErrors);
        run(
                retryErrors,
                () -> sweeps.resume(sweep, changes, SweepService.Confirmation.ALWAYS)
                        .orElseThrow());
    }

    /** Goes on with the sweeps that a service was running when it stopped or died. */
    public void resumeUnfinished() throws InterruptedException {
        for (String id : store.controls().unfinishedServed()) {
            try {
                StoredSweep sweep = store.sweeps().find(id);
                if (sweep.status() == StoredSweep.State.INTERRUPTED) {
                    resume(sweep, ResumeOptions.PLAIN);
                }
            } catch (UserError e) {
                say.accept("warning: cannot go on with sweep " + id + ": " + e.getMessage());
            }
        }
    }

    /** Stops every sweep as Ctrl-C does, and waits for them. */
    public void stopAll() throws InterruptedException {
        starting.lock();
        try {
            stopped = true;
        } finally {
            starting.unlock();
        }
        if (!running.isEmpty()) {
            say.accept(
                    "Stopping " + Texts.count(running.size(), "sweep")
                            + ", which 'shakedown serve' will go on with: waiting for the calls that were sent, and cleaning up.");
        }
        running.values().forEach(SweepRun::interrupt);
        for (Thread thread : running.keySet()) {
            thread.join();
        }
    }

    private StoredSweep run(boolean retryErrors, SweepSource source) throws InterruptedException {
        starting.lockInterruptibly();
        try {
            if (stopped || running.size() >= MOST_AT_ONCE) {
                throw new UserError(
                        stopped ? "the service is stopping" : "the service already runs " + MOST_AT_ONCE + " sweeps");
            }
            models.revive();
            HeldSweep held = source.open();
            try {
                store.controls().serve(held.sweep(), retryErrors);

                Thread thread = Thread.ofPlatform().name("sweep").daemon().unstarted(() -> runToEnd(held));
                running.put(thread, held.run());
                thread.start();
            } catch (InterruptedException | RuntimeException e) {
                held.close();
                throw e;
            }
            return held.sweep();
        } finally {
            starting.unlock();
        }
    }

    private void runToEnd(HeldSweep held) {
        String id = held.sweep().id();

        try (held) {
            say.accept("Sweep " + id + ": "
                    + Texts.label(sweeps.run(held, SweepService.Observer.NONE).status()));
        } catch (InterruptedException | RuntimeException e) {
            LOG.error("sweep {} broke off, and can be resumed", id, e);
        } finally {
            running.remove(Thread.currentThread());
        }
    }

    private static List<Task> tasks(List<Suite> suites, Request request) {
        List<Task> tasks = request.filter().apply(TaskSelection.matching(suites, request.tasks()));
        if (tasks.isEmpty()) {
            throw new UserError("there is no task to run");
        }
        return tasks;
    }
}
