package dev.shakedown.engine.distributed;

import io.temporal.workflow.Async;
import io.temporal.workflow.Promise;
import io.temporal.workflow.Workflow;
import java.util.ArrayList;
import java.util.List;

/** Keeps a number of shards open. It continues as new before its history grows long, so no sweep is too large for it. */
public final class KindWorkflow implements TemporalWorkflows.OfKind {
    @Override
    public void run(TemporalWorkflows.Span span) {
        List<Promise<Void>> open = new ArrayList<>();
        int next = span.first();
        do {
            TemporalWorkflows.OfShard shard =
                    Workflow.newChildWorkflowStub(TemporalWorkflows.OfShard.class, TemporalWorkflows.child(next));
            open.add(Async.procedure(shard::run, span.kind(), next++, span.heartbeatMillis()));
            if (open.size() >= span.width()) {
                Promise.anyOf(open).get();
                open.stream().filter(Promise::isCompleted).forEach(Promise::get);
                open.removeIf(Promise::isCompleted);
            }
        } while (next < span.end() && !Workflow.getInfo().isContinueAsNewSuggested());
        // Children end with their parent's run.
        Promise.allOf(open).get();
        if (next < span.end()) {
            Workflow.continueAsNew(
                    new TemporalWorkflows.Span(span.kind(), next, span.end(), span.width(), span.heartbeatMillis()));
        }
    }
}
