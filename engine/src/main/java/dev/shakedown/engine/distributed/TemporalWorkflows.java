package dev.shakedown.engine.distributed;

import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.trial.TrialKey;
import io.temporal.activity.ActivityInterface;
import io.temporal.workflow.ChildWorkflowOptions;
import io.temporal.workflow.Workflow;
import io.temporal.workflow.WorkflowInterface;
import io.temporal.workflow.WorkflowMethod;
import java.util.List;

/**
 * What Temporal knows of a sweep: a workflow for the whole, one for each kind of environment, one for each shard, and
 * an activity for each trial. Payloads hold only names of kinds and numbers. Every handover has task queues of its
 * own, so nothing in a payload has to name the sweep.
 */
public final class TemporalWorkflows {
    private TemporalWorkflows() {}

    /**
     * The shards of one kind of environment that are still to be opened.
     *
     * @param end the number after the last
     * @param width how many are open at once
     */
    public record Span(String kind, int first, int end, int width, long heartbeatMillis) {}

    @WorkflowInterface
    public interface OfSweep {
        @WorkflowMethod(name = "ShakedownSweep")
        void run(List<Span> kinds);
    }

    @WorkflowInterface
    public interface OfKind {
        @WorkflowMethod(name = "ShakedownKind")
        void run(Span span);
    }

    @WorkflowInterface
    public interface OfShard {
        @WorkflowMethod(name = "ShakedownShard")
        void run(String kind, int number, long heartbeatMillis);
    }

    @ActivityInterface
    public interface Activities {
        List<TrialKey> listShard(String kind, int number);

        /** Fails if the trial must go to another worker. */
        void runTrial(TrialKey key);
    }

    /** The id of a handover's workflow, and the task queue of it and its children. */
    static String name(SweepHandover handover) {
        return "shakedown-" + handover.sweepId() + "-" + handover.lead();
    }

    /** Only workers that can host the kind poll it. */
    static String trialQueue(String workflowQueue, String kind) {
        return workflowQueue + "-" + kind;
    }

    static ChildWorkflowOptions child(Object part) {
        return ChildWorkflowOptions.newBuilder()
                .setWorkflowId(Workflow.getInfo().getWorkflowId() + "-" + part)
                .build();
    }
}
