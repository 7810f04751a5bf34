package dev.shakedown.engine.distributed;

import dev.shakedown.engine.trial.TrialKey;
import io.temporal.activity.ActivityOptions;
import io.temporal.common.RetryOptions;
import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;

/** Schedules all of a shard's trials at once. */
public final class ShardWorkflow implements TemporalWorkflows.OfShard {
    /** A trial that has lost this many workers may be what kills them. It is left for a resume. */
    private static final int MOST_TRIES = 20;

    /** Tasks have time limits of their own, and a pause has none. The heartbeat is what finds a dead worker. */
    private static final Duration LONGEST_TRIAL = Duration.ofDays(30);

    @Override
    public void run(String kind, int number, long heartbeatMillis) {
        Duration heartbeat = Duration.ofMillis(heartbeatMillis);
        RetryOptions.Builder retries = RetryOptions.newBuilder().setMaximumInterval(heartbeat);
        TemporalWorkflows.Activities shards = Workflow.newActivityStub(
                TemporalWorkflows.Activities.class,
                ActivityOptions.newBuilder()
                        .setStartToCloseTimeout(heartbeat)
                        .setRetryOptions(retries.build())
                        .build());
        TemporalWorkflows.Activities trials = Workflow.newActivityStub(
                TemporalWorkflows.Activities.class,
                ActivityOptions.newBuilder()
                        .setTaskQueue(
                                TemporalWorkflows.trialQueue(Workflow.getInfo().getTaskQueue(), kind))
                        .setStartToCloseTimeout(LONGEST_TRIAL)
                        .setHeartbeatTimeout(heartbeat)
                        .setRetryOptions(retries.setMaximumAttempts(MOST_TRIES).build())
                        .build());
        List<Promise<Boolean>> ended = new ArrayList<>();
        for (TrialKey key : shards.listShard(kind, number)) {
            ended.add(Async.procedure(trials::runTrial, key).handle((nothing, failure) -> failure == null));
        }
        Promise.allOf(ended).get();
    }
}
