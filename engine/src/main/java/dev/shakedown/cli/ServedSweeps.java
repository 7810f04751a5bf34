package dev.shakedown.cli;

import dev.shakedown.core.Contestant;
import dev.shakedown.core.Snapshot;
import dev.shakedown.core.Suite;
import dev.shakedown.core.Task;
import dev.shakedown.core.UserError;
import dev.shakedown.model.Catalog;
import dev.shakedown.model.Price;
import dev.shakedown.model.script.Baselines;
import dev.shakedown.store.Store;
import dev.shakedown.store.Sweep;
import dev.shakedown.support.Texts;
import dev.shakedown.sweep.Plan;
import dev.shakedown.sweep.Run;
import dev.shakedown.sweep.Selection;
import dev.shakedown.web.Operator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.locks.ReentrantLock;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Runs the service's sweeps, each on a thread of its own. They share providers' limits and the machine's pools. */
final class ServedSweeps implements Operator {
    private static final Logger LOG = LoggerFactory.getLogger(ServedSweeps.class);
    private static final int MOST_AT_ONCE = 32;

    private final Wiring wiring;
    private final Store store;
    private final Launch launch;
    private final OfferedSuites suites;
    private final Map<Thread, Run> running = new ConcurrentHashMap<>();
    private final ReentrantLock starting = new ReentrantLock();
    private boolean stopped;

    ServedSweeps(Wiring wiring, OfferedSuites suites) throws InterruptedException {
        this.wiring = wiring;
        this.suites = suites;
        store = wiring.store();
        launch = new Launch(wiring);
    }

    private interface Opening {
        Launch.Held open() throws InterruptedException;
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
        Models models = wiring.models();
        List<String> defaults = models.defaults();
        Map<String, Offer> offers = new LinkedHashMap<>();
        for (Catalog.Listing model : models.configured()) {
            Price price = model.price();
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
                        Baselines.ALL.stream().map(Contestant::name))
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
        return wiring.cluster().isEmpty();
    }

    @Override
    public Plan plan(Request request) throws InterruptedException {
        return launch.plan(
                request.order(),
                tasks(request.suites().stream().map(suites::known).toList(), request),
                true);
    }

    @Override
    public Sweep start(Request request) throws InterruptedException {
        return run(false, () -> {
            List<Snapshot> snapshots = suites.take(request.suites());
            Plan plan = launch.plan(
                    request.order(),
                    tasks(suites.read(snapshots), request),
                    request.order().budget() != null);
            return launch.begin(request.name(), plan, snapshots, Launch.Consent.GIVEN)
                    .orElseThrow();
        });
    }

    @Override
    public void resume(Sweep sweep, Resumption how) throws InterruptedException {
        Launch.Changes changes = new Launch.Changes(List.of(), null, how.concurrency(), how.budget());
        run(
                how.retryErrors() || store.controls().wasRetryingErrors(sweep),
                () -> launch.reopen(sweep, changes, Launch.Consent.GIVEN).orElseThrow());
    }

    /** Goes on with the sweeps that a service was running when it stopped or died. */
    void takeUpUnfinished() throws InterruptedException {
        for (String id : store.controls().unfinishedServed()) {
            try {
                Sweep sweep = store.sweeps().find(id);
                if (sweep.status() == Sweep.State.INTERRUPTED) {
                    resume(sweep, Resumption.PLAIN);
                }
            } catch (UserError e) {
                wiring.messages().say("warning: cannot go on with sweep " + id + ": " + e.getMessage());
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
            wiring.messages()
                    .say(
                            "Stopping " + Texts.count(running.size(), "sweep")
                                    + ", which 'shakedown serve' will go on with: waiting for the calls that were sent, and cleaning up.");
        }
        running.values().forEach(Run::interrupt);
        for (Thread thread : running.keySet()) {
            thread.join();
        }
    }

    private Sweep run(boolean retryErrors, Opening opening) throws InterruptedException {
        starting.lockInterruptibly();
        try {
            if (stopped || running.size() >= MOST_AT_ONCE) {
                throw new UserError(
                        stopped ? "the service is stopping" : "the service already runs " + MOST_AT_ONCE + " sweeps");
            }
            wiring.models().revive();
            Launch.Held held = opening.open();
            try {
                store.controls().serve(held.sweep(), retryErrors);
                Run run = launch.run(held, retryErrors);
                Thread thread = Thread.ofPlatform().name("sweep").daemon().unstarted(() -> finish(held, run));
                running.put(thread, run);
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

    private void finish(Launch.Held held, Run run) {
        String id = held.sweep().id();
        Messages messages = wiring.messages();
        try (held) {
            messages.say("Sweep " + id + ": " + Texts.count(run.pending(), "trial") + " to run");
            CleanCommand.tell(wiring.removeLeftovers(), messages::say);
            run.run(held.attempt(), wiring.counting(held.plan()));
            messages.say(
                    "Sweep " + id + ": " + Texts.label(store.sweeps().find(id).status()));
        } catch (InterruptedException | RuntimeException e) {
            LOG.error("sweep {} broke off, and can be resumed", id, e);
        } finally {
            running.remove(Thread.currentThread());
        }
    }

    private static List<Task> tasks(List<Suite> suites, Request request) {
        List<Task> tasks = Selection.matching(suites, request.tasks());
        if (tasks.isEmpty()) {
            throw new UserError("there is no task to run");
        }
        return tasks;
    }
}
