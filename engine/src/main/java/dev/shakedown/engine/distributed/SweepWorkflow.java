package dev.shakedown.engine.distributed;

import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.List;

/** Runs the kinds of environment side by side, so that one with no worker holds up no other. */
public final class SweepWorkflow implements TemporalWorkflows.OfSweep {
    @Override
    public void run(List<TemporalWorkflows.Span> kinds) {
        Promise.allOf(kinds.stream().map(SweepWorkflow::start).toList()).get();
    }

    private static Promise<Void> start(TemporalWorkflows.Span span) {
        return Async.procedure(
                Workflow.newChildWorkflowStub(TemporalWorkflows.OfKind.class, TemporalWorkflows.child(span.kind()))
                        ::run,
                span);
    }
}
