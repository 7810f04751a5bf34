package dev.shakedown.engine.distributed;

import dev.shakedown.engine.store.StoredModel;
import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepHandovers;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.store.WorkerLease;
import dev.shakedown.engine.sweep.LeaseKeeper;
import dev.shakedown.engine.sweep.SharedQuotas;
import dev.shakedown.engine.sweep.SweepPlan;
import dev.shakedown.engine.sweep.SweepProgress;
import dev.shakedown.engine.sweep.WorkerRun;
import dev.shakedown.spi.Contestant;
import dev.shakedown.spi.Task;
import dev.shakedown.spi.UserError;
import dev.shakedown.util.Texts;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** One shift of one worker at one handover, from finding out what it can host to winding down. */
final class WorkerParticipation {
    private static final Logger LOG = LoggerFactory.getLogger(WorkerParticipation.class);
    private static final Duration POLL = Duration.ofMillis(200);

    private final SweepWorker worker;
    private final SweepStore store;
    private final WorkerContext context;
    private final SweepHandover handover;
    private @Nullable TaskQueuePollers pollers;

    WorkerParticipation(SweepWorker worker, SweepHandover handover) {
        this.worker = worker;
        this.store = worker.store();
        this.context = worker.premises();
        this.handover = handover;
    }

    void serve() throws InterruptedException {
        SweepHandovers handovers = store.handovers();
        SweepHandover.Terms terms = handovers.terms(handover).orElse(null);
        TemporalConnection.Fate fate = worker.temporal().fate(handover);
        if (terms == null || (fate != TemporalConnection.Fate.RUNNING && fate != TemporalConnection.Fate.NOT_FOUND)) {
            return;
        }
        StoredSweep sweep = store.sweeps().find(handover.sweepId());
        WorkerAbilities offer;
        if (fate == TemporalConnection.Fate.NOT_FOUND) {
            offer = WorkerAbilities.none(
                    "the sweep's workflow is not in " + worker.temporal().description());
        } else if (!terms.version().equals(context.version())) {
            offer = WorkerAbilities.none(
                    "it is Shakedown " + context.version() + ", and the sweep needs " + terms.version());
        } else if (sweep.gradedByOtherRules()) {
            offer = WorkerAbilities.none(
                    "another release graded the sweep; 'shakedown resume' regrades it and goes on");
        } else {
            offer = WorkerAbilities.of(context, sweep, handovers.kinds(handover));
        }
        try (WorkerLease lease =
                handovers.join(sweep, handover, terms.heartbeat()).orElse(null)) {
            if (lease != null) {
                work(sweep, terms, lease, offer);
            }
        } finally {
            if (pollers != null) {
                pollers.close();
            }
        }
        if (handovers
                .refresh(handover)
                .filter(now -> now.state() == SweepHandover.State.OPEN)
                .isEmpty()) {
            worker.temporal().terminate(handover);
        }
        context.tidy();
    }

    private void work(StoredSweep sweep, SweepHandover.Terms terms, WorkerLease lease, WorkerAbilities offer)
            throws InterruptedException {
        try (LeaseKeeper keeper = new LeaseKeeper(lease);
                SharedQuotas quotas = new SharedQuotas(lease);
                WorkerContext.Cast cast = context.cast(quotas)) {
            WorkerRun.Post post = new WorkerRun.Post(sweep, handover, lease, keeper, quotas);
            if (offer.kinds().isEmpty()) {
                standBy(post, offer);
                return;
            }
            SweepPlan plan;
            try {
                plan = plan(sweep, terms, offer.tasks(), cast);
            } catch (UserError e) {
                standBy(post, WorkerAbilities.none(String.valueOf(e.getMessage())));
                return;
            }
            runTrials(post, plan, offer);
        }
    }

    private static SweepPlan plan(
            StoredSweep sweep, SweepHandover.Terms terms, List<Task> tasks, WorkerContext.Cast cast)
            throws InterruptedException {
        List<Contestant> contestants = new ArrayList<>();
        for (StoredModel model : terms.models()) {
            contestants.add(cast.restore(model));
        }
        StoredModel judge = terms.judge();
        return new SweepPlan(tasks, contestants, judge == null ? null : cast.restore(judge), sweep.settings());
    }

    /** It keeps its shift, so that whoever waits for a worker can read why this one will not do. */
    private void standBy(WorkerRun.Post post, WorkerAbilities offer) throws InterruptedException {
        announce(post, offer);
        while (post.vigil().goesOn() && !worker.isLeaving()) {
            Thread.sleep(POLL);
        }
    }

    private void runTrials(WorkerRun.Post post, SweepPlan plan, WorkerAbilities offer) throws InterruptedException {
        Map<String, Object> first = post.shift().addTools(offer.tools());
        List<String> remarks = new ArrayList<>(offer.obstacles());
        offer.tools().forEach((tool, version) -> {
            if (!version.equals(first.get(tool))) {
                remarks.add("has " + tool + " " + version + ", and the sweep began with " + first.get(tool));
            }
        });
        SweepProgress progress = new SweepProgress();
        try (WorkerRun run = new WorkerRun(
                store, post, plan, worker.bench(), worker::isLeaving, progress.andThen(context.listener(plan)))) {
            TaskQueuePollers polling = new TaskQueuePollers(
                    worker.temporal(),
                    handover,
                    offer.kinds(),
                    worker.slots(),
                    post.shift().heartbeat(),
                    run);
            pollers = polling;
            try {
                polling.start();
                announce(post, new WorkerAbilities(offer.tasks(), offer.kinds(), remarks, offer.tools()));
                run.run();
            } finally {
                polling.stop();
            }
        }
        context.say("Sweep " + handover.sweepId() + ": leaving after " + Texts.count(progress.done(), "trial"));
    }

    private void announce(WorkerRun.Post post, WorkerAbilities offer) throws InterruptedException {
        post.shift().offer(offer.kinds(), offer.obstacles());
        offer.obstacles().forEach(obstacle -> LOG.warn("sweep {}: this worker {}", handover.sweepId(), obstacle));
        if (!offer.kinds().isEmpty()) {
            context.say("Sweep " + handover.sweepId() + ": hosting " + String.join(", ", offer.kinds()));
        }
    }
}
