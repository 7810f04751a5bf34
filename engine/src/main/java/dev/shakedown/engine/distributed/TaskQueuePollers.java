package dev.shakedown.engine.distributed;

import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.sweep.WorkerRun;
import io.temporal.worker.WorkerFactory;
import io.temporal.worker.WorkerOptions;
import java.time.Duration;
import java.util.Set;
import java.util.concurrent.TimeUnit;

/** Takes a handover's work from Temporal for one lease, until it is closed. */
final class TaskQueuePollers implements AutoCloseable {
    /** Trials may keep every core busy, and a workflow that is slow for that reason is not deadlocked. */
    private static final Duration DEADLOCK = Duration.ofSeconds(9);

    /** How long the last trials' endings have to reach Temporal. One that does not is handed out again, and not run. */
    private static final Duration SHUTDOWN_GRACE = Duration.ofSeconds(3);

    private static final int BEATS = 4;

    private final WorkerFactory factory;

    /** @param slots the most trials of one kind that it takes at once */
    TaskQueuePollers(
            TemporalConnection temporal,
            SweepHandover handover,
            Set<String> kinds,
            int slots,
            Duration heartbeat,
            WorkerRun run) {
        factory = WorkerFactory.newInstance(temporal.client());
        Duration beat = heartbeat.dividedBy(BEATS);
        WorkerActivities activities = new WorkerActivities(run, beat);
        String queue = TemporalWorkflows.name(handover);
        io.temporal.worker.Worker workflows = factory.newWorker(
                queue,
                WorkerOptions.newBuilder()
                        .setDefaultDeadlockDetectionTimeout(DEADLOCK.toMillis())
                        .build());
        workflows.registerWorkflowImplementationTypes(SweepWorkflow.class, KindWorkflow.class, ShardWorkflow.class);
        workflows.registerActivitiesImplementations(activities);
        WorkerOptions forTrials = WorkerOptions.newBuilder()
                .setMaxConcurrentActivityExecutionSize(slots)
                .setUsingVirtualThreadsOnActivityWorker(true)
                .setMaxHeartbeatThrottleInterval(beat)
                .setAllowActivityHeartbeatDuringShutdown(true)
                .build();
        for (String kind : kinds) {
            factory.newWorker(TemporalWorkflows.trialQueue(queue, kind), forTrials)
                    .registerActivitiesImplementations(activities);
        }
    }

    void start() {
        factory.start();
    }

    /** Takes no more work. */
    void stop() {
        factory.shutdown();
    }

    @Override
    public void close() {
        factory.awaitTermination(SHUTDOWN_GRACE.toMillis(), TimeUnit.MILLISECONDS);
        factory.shutdownNow();
    }
}
