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

/** The part of one worker at one handover, from finding out what it can host to winding down. */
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
        this.context = worker.context();
        this.handover = handover;
    }

    void serve() throws InterruptedException {
        SweepHandovers handovers = store.handovers();
        SweepHandover.Terms terms = handovers.terms(handover).orElse(null);
        TemporalConnection.WorkflowState workflowState = worker.temporal().workflowState(handover);
        if (terms == null
                || (workflowState != TemporalConnection.WorkflowState.RUNNING
                        && workflowState != TemporalConnection.WorkflowState.NOT_FOUND)) {
            return;
        }
        StoredSweep sweep = store.sweeps().find(handover.sweepId());
        WorkerAbilities abilities;
        if (workflowState == TemporalConnection.WorkflowState.NOT_FOUND) {
            abilities = WorkerAbilities.none(
                    "the sweep's workflow is not in " + worker.temporal().description());
        } else if (!terms.version().equals(context.version())) {
            abilities = WorkerAbilities.none(
                    "it is Shakedown " + context.version() + ", and the sweep needs " + terms.version());
        } else if (sweep.gradedByOtherRules()) {
            abilities = WorkerAbilities.none(
                    "another release graded the sweep; 'shakedown resume' regrades it and goes on");
        } else {
            abilities = WorkerAbilities.of(context, sweep, handovers.kinds(handover));
        }
        try (WorkerLease lease =
                handovers.join(sweep, handover, terms.heartbeat()).orElse(null)) {
            if (lease != null) {
                work(sweep, terms, lease, abilities);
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
        context.removeLeftovers();
    }

    private void work(StoredSweep sweep, SweepHandover.Terms terms, WorkerLease lease, WorkerAbilities abilities)
            throws InterruptedException {
        try (LeaseKeeper keeper = new LeaseKeeper(lease);
                SharedQuotas quotas = new SharedQuotas(lease);
                WorkerContext.Models models = context.openModels(quotas)) {
            WorkerRun.Membership membership = new WorkerRun.Membership(sweep, handover, lease, keeper, quotas);
            if (abilities.kinds().isEmpty()) {
                standBy(membership, abilities);
                return;
            }
            SweepPlan plan;
            try {
                plan = plan(sweep, terms, abilities.tasks(), models);
            } catch (UserError e) {
                standBy(membership, WorkerAbilities.none(String.valueOf(e.getMessage())));
                return;
            }
            runTrials(membership, plan, abilities);
        }
    }

    private static SweepPlan plan(
            StoredSweep sweep, SweepHandover.Terms terms, List<Task> tasks, WorkerContext.Models models)
            throws InterruptedException {
        List<Contestant> contestants = new ArrayList<>();
        for (StoredModel model : terms.models()) {
            contestants.add(models.restore(model));
        }
        StoredModel judge = terms.judge();
        return new SweepPlan(tasks, contestants, judge == null ? null : models.restore(judge), sweep.settings());
    }

    /** It keeps its lease, so that whoever waits for a worker can read why this one will not do. */
    private void standBy(WorkerRun.Membership membership, WorkerAbilities abilities) throws InterruptedException {
        announce(membership, abilities);
        while (membership.leaseKeeper().mayContinue() && !worker.isLeaving()) {
            Thread.sleep(POLL);
        }
    }

    private void runTrials(WorkerRun.Membership membership, SweepPlan plan, WorkerAbilities abilities)
            throws InterruptedException {
        Map<String, Object> first = membership.lease().addTools(abilities.tools());
        List<String> remarks = new ArrayList<>(abilities.obstacles());
        abilities.tools().forEach((tool, version) -> {
            if (!version.equals(first.get(tool))) {
                remarks.add("has " + tool + " " + version + ", and the sweep began with " + first.get(tool));
            }
        });
        SweepProgress progress = new SweepProgress();
        try (WorkerRun run = new WorkerRun(
                store,
                membership,
                plan,
                worker.resources(),
                worker::isLeaving,
                progress.andThen(context.listener(plan)))) {
            TaskQueuePollers polling = new TaskQueuePollers(
                    worker.temporal(),
                    handover,
                    abilities.kinds(),
                    worker.slots(),
                    membership.lease().heartbeat(),
                    run);
            pollers = polling;
            try {
                polling.start();
                announce(
                        membership,
                        new WorkerAbilities(abilities.tasks(), abilities.kinds(), remarks, abilities.tools()));
                run.run();
            } finally {
                polling.stop();
            }
        }
        context.say("Sweep " + handover.sweepId() + ": leaving after " + Texts.count(progress.done(), "trial"));
    }

    private void announce(WorkerRun.Membership membership, WorkerAbilities abilities) throws InterruptedException {
        membership.lease().offer(abilities.kinds(), abilities.obstacles());
        abilities.obstacles().forEach(obstacle -> LOG.warn("sweep {}: this worker {}", handover.sweepId(), obstacle));
        if (!abilities.kinds().isEmpty()) {
            context.say("Sweep " + handover.sweepId() + ": hosting " + String.join(", ", abilities.kinds()));
        }
    }
}
