package dev.shakedown.ui.cli;

import dev.shakedown.app.Contestants;
import dev.shakedown.app.HeldSweep;
import dev.shakedown.app.SweepService;
import dev.shakedown.engine.model.ModelRegistry;
import dev.shakedown.engine.model.TokenPrice;
import dev.shakedown.engine.model.script.ScriptedModels;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepRun;
import dev.shakedown.engine.sweep.TaskSelection;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Suite;
import dev.shakedown.spi.SuiteSnapshot;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.ui.web.SweepOperator;
import dev.shakedown.util.Texts;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the service's sweeps, each on a thread of its own. They share providers' limits and the machine's pools. */
final class ServedSweeps implements SweepOperator {
    private static final Logger LOG = LoggerFactory.getLogger(ServedSweeps.class);
    private static final int MOST_AT_ONCE = 32;

    private final StandardError messages;
    private final SweepStore store;
    private final SweepService sweeps;
    private final Contestants models;
    private final OfferedSuites suites;
    private final Map<Thread, SweepRun> running = new ConcurrentHashMap<>();
    private final ReentrantLock starting = new ReentrantLock();
    private boolean stopped;

    ServedSweeps(
            StandardError messages, SweepStore store, SweepService sweeps, Contestants models, OfferedSuites suites) {
        this.messages = messages;
        this.store = store;
        this.sweeps = sweeps;
        this.models = models;
        this.suites = suites;
    }

    private interface Opening {
        HeldSweep open() throws InterruptedException;
    }

    @Override
    public List<String> suiteNames() {
        return suites.names();
    }

    @Override
    public Suite suite(String name) {
        return suites.known(name);
    }

    @Override
    public List<Offer> models() {

        List<String> defaults = models.defaults();
        Map<String, Offer> offers = new LinkedHashMap<>();
        for (ModelRegistry.Listing model : models.configured()) {
            TokenPrice price = model.price();
            boolean byDefault = defaults.contains(model.name());
            if (byDefault || models.isDeclared(model.name())) {
                offers.put(
                        model.name(),
                        new Offer(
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
                .forEach(name ->
                        offers.put(name, new Offer(name, true, defaults.contains(name), null, null, null, null)));
        models.agents()
                .keySet()
                .forEach(name ->
                        offers.put(name, new Offer(name, false, defaults.contains(name), null, null, null, null)));
        defaults.forEach(name -> offers.putIfAbsent(name, new Offer(name, false, true, null, null, null, null)));
        return List.copyOf(offers.values());
    }

    @Override
    public boolean runsTrialsHere() {
        return sweeps.runsTrialsHere();
    }

    @Override
    public SweepPlan plan(Request request) throws InterruptedException {
        return sweeps.plan(
                request.order(),
                tasks(request.suites().stream().map(suites::known).toList(), request),
                true);
    }

    @Override
    public StoredSweep start(Request request) throws InterruptedException {
        return run(false, () -> {
            List<SuiteSnapshot> snapshots = suites.take(request.suites());
            SweepPlan plan = sweeps.plan(
                    request.order(),
                    tasks(suites.read(snapshots), request),
                    request.order().budget() != null);
            return sweeps.start(request.name(), plan, snapshots, SweepService.Consent.GIVEN)
                    .orElseThrow();
        });
    }

    @Override
    public void resume(StoredSweep sweep, Resumption how) throws InterruptedException {
        boolean retryErrors = how.retryErrors() || store.controls().wasRetryingErrors(sweep);
        SweepService.Changes changes =
                new SweepService.Changes(List.of(), null, how.concurrency(), how.budget(), retryErrors);
        run(
                retryErrors,
                () -> sweeps.resume(sweep, changes, SweepService.Consent.GIVEN).orElseThrow());
    }

    /** Goes on with the sweeps that a service was running when it stopped or died. */
    void takeUpUnfinished() throws InterruptedException {
        for (String id : store.controls().unfinishedServed()) {
            try {
                StoredSweep sweep = store.sweeps().find(id);
                if (sweep.status() == StoredSweep.State.INTERRUPTED) {
                    resume(sweep, Resumption.PLAIN);
                }
            } catch (UserError e) {
                messages.say("warning: cannot go on with sweep " + id + ": " + e.getMessage());
            }
        }
    }

    /** Stops every sweep as Ctrl-C does, and waits for them. */
    void stopAll() throws InterruptedException {
        starting.lock();
        try {
            stopped = true;
        } finally {
            starting.unlock();
        }
        if (!running.isEmpty()) {
            messages.say(
                    "Stopping " + Texts.count(running.size(), "sweep")
                            + ", which 'shakedown serve' will go on with: waiting for the calls that were sent, and cleaning up.");
        }
        running.values().forEach(SweepRun::interrupt);
        for (Thread thread : running.keySet()) {
            thread.join();
        }
    }

    private StoredSweep run(boolean retryErrors, Opening opening) throws InterruptedException {
        starting.lockInterruptibly();
        try {
            if (stopped || running.size() >= MOST_AT_ONCE) {
                throw new UserError(
                        stopped ? "the service is stopping" : "the service already runs " + MOST_AT_ONCE + " sweeps");
            }
            models.revive();
            HeldSweep held = opening.open();
            try {
                store.controls().serve(held.sweep(), retryErrors);

                Thread thread = Thread.ofPlatform().name("sweep").daemon().unstarted(() -> finish(held));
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

    private void finish(HeldSweep held) {
        String id = held.sweep().id();

        try (held) {
            messages.say("Sweep " + id + ": "
                    + Texts.label(sweeps.run(held, SweepService.Watcher.NONE).status()));
        } catch (InterruptedException | RuntimeException e) {
            LOG.error("sweep {} broke off, and can be resumed", id, e);
        } finally {
            running.remove(Thread.currentThread());
        }
    }

    private static List<Task> tasks(List<Suite> suites, Request request) {
        List<Task> tasks = TaskSelection.matching(suites, request.tasks());
        if (tasks.isEmpty()) {
            throw new UserError("there is no task to run");
        }
        return tasks;
    }
}
