package dev.shakedown.cluster;

import dev.shakedown.core.Contestant;
import dev.shakedown.core.Task;
import dev.shakedown.core.UserError;
import dev.shakedown.store.Handover;
import dev.shakedown.store.Handovers;
import dev.shakedown.store.Shift;
import dev.shakedown.store.Store;
import dev.shakedown.store.StoredModel;
import dev.shakedown.store.Sweep;
import dev.shakedown.support.Texts;
import dev.shakedown.sweep.Plan;
import dev.shakedown.sweep.Progress;
import dev.shakedown.sweep.SharedQuotas;
import dev.shakedown.sweep.ShiftRun;
import dev.shakedown.sweep.Vigil;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One shift of one worker at one handover, from finding out what it can host to winding down. */
final class Engagement {
    private static final Logger LOG = LoggerFactory.getLogger(Engagement.class);
    private static final Duration POLL = Duration.ofMillis(200);

    private final Worker worker;
    private final Store store;
    private final Premises premises;
    private final Handover handover;
    private @Nullable Pollers pollers;

    Engagement(Worker worker, Handover handover) {
        this.worker = worker;
        this.store = worker.store();
        this.premises = worker.premises();
        this.handover = handover;
    }

    void serve() throws InterruptedException {
        Handovers handovers = store.handovers();
        Handover.Terms terms = handovers.terms(handover).orElse(null);
        Temporal.Fate fate = worker.temporal().fate(handover);
        if (terms == null || (fate != Temporal.Fate.RUNNING && fate != Temporal.Fate.NOT_FOUND)) {
            return;
        }
        Sweep sweep = store.sweeps().find(handover.sweepId());
        Offer offer;
        if (fate == Temporal.Fate.NOT_FOUND) {
            offer = Offer.none(
                    "the sweep's workflow is not in " + worker.temporal().description());
        } else if (!terms.version().equals(premises.version())) {
            offer = Offer.none("it is Shakedown " + premises.version() + ", and the sweep needs " + terms.version());
        } else if (sweep.gradedByOtherRules()) {
            offer = Offer.none("another release graded the sweep; 'shakedown resume' regrades it and goes on");
        } else {
            offer = Offer.of(premises, sweep, handovers.kinds(handover));
        }
        try (Shift shift = handovers.join(sweep, handover, terms.heartbeat()).orElse(null)) {
            if (shift != null) {
                work(sweep, terms, shift, offer);
            }
        } finally {
            if (pollers != null) {
                pollers.close();
            }
        }
        if (handovers
                .refresh(handover)
                .filter(now -> now.state() == Handover.State.OPEN)
                .isEmpty()) {
            worker.temporal().terminate(handover);
        }
        premises.tidy();
    }

    private void work(Sweep sweep, Handover.Terms terms, Shift shift, Offer offer) throws InterruptedException {
        try (Vigil vigil = new Vigil(shift);
                SharedQuotas quotas = new SharedQuotas(shift);
                Premises.Cast cast = premises.cast(quotas)) {
            ShiftRun.Post post = new ShiftRun.Post(sweep, handover, shift, vigil, quotas);
            if (offer.kinds().isEmpty()) {
                standBy(post, offer);
                return;
            }
            Plan plan;
            try {
                plan = plan(sweep, terms, offer.tasks(), cast);
            } catch (UserError e) {
                standBy(post, Offer.none(String.valueOf(e.getMessage())));
                return;
            }
            runTrials(post, plan, offer);
        }
    }

    private static Plan plan(Sweep sweep, Handover.Terms terms, List<Task> tasks, Premises.Cast cast)
            throws InterruptedException {
        List<Contestant> contestants = new ArrayList<>();
        for (StoredModel model : terms.models()) {
            contestants.add(cast.restore(model));
        }
        StoredModel judge = terms.judge();
        return new Plan(tasks, contestants, judge == null ? null : cast.restore(judge), sweep.settings());
    }

    /** It keeps its shift, so that whoever waits for a worker can read why this one will not do. */
    private void standBy(ShiftRun.Post post, Offer offer) throws InterruptedException {
        announce(post, offer);
        while (post.vigil().goesOn() && !worker.isLeaving()) {
            Thread.sleep(POLL);
        }
    }

    private void runTrials(ShiftRun.Post post, Plan plan, Offer offer) throws InterruptedException {
        Map<String, Object> first = post.shift().addTools(offer.tools());
        List<String> remarks = new ArrayList<>(offer.obstacles());
        offer.tools().forEach((tool, version) -> {
            if (!version.equals(first.get(tool))) {
                remarks.add("has " + tool + " " + version + ", and the sweep began with " + first.get(tool));
            }
        });
        Progress progress = new Progress();
        try (ShiftRun run =
                new ShiftRun(store, post, plan, worker.bench(), progress.andThen(premises.listener(plan)))) {
            Pollers polling = new Pollers(
                    worker.temporal(),
                    handover,
                    offer.kinds(),
                    worker.slots(),
                    post.shift().heartbeat(),
                    run);
            pollers = polling;
            try {
                polling.start();
                announce(post, new Offer(offer.tasks(), offer.kinds(), remarks, offer.tools()));
                run.watch(worker::isLeaving);
            } finally {
                polling.stop();
            }
        }
        premises.say("Sweep " + handover.sweepId() + ": leaving after " + Texts.count(progress.done(), "trial"));
    }

    private void announce(ShiftRun.Post post, Offer offer) throws InterruptedException {
        post.shift().offer(offer.kinds(), offer.obstacles());
        offer.obstacles().forEach(obstacle -> LOG.warn("sweep {}: this worker {}", handover.sweepId(), obstacle));
        if (!offer.kinds().isEmpty()) {
            premises.say("Sweep " + handover.sweepId() + ": hosting " + String.join(", ", offer.kinds()));
        }
    }
}
