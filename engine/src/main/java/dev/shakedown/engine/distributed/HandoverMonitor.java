package dev.shakedown.engine.distributed;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepHandover;
import dev.shakedown.engine.store.SweepHandovers;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.engine.sweep.SweepEnding;
import java.util.List;
import java.util.stream.Stream;

/** Sees a handover to its end. The process that handed the sweep over does this, and the workers do once it is gone. */
final class HandoverMonitor {
    private final SweepStore store;
    private final TemporalConnection temporal;
    private volatile boolean outOfMoney;
    private volatile boolean temporalAway;

    HandoverMonitor(SweepStore store, TemporalConnection temporal) {
        this.store = store;
        this.temporal = temporal;
    }

    boolean outOfMoney() {
        return outOfMoney;
    }

    boolean temporalAway() {
        return temporalAway;
    }

    /** Closes it if nothing more is to run, and ends it once its workers have left. */
    void look(StoredSweep sweep, SweepHandover handover) throws InterruptedException {
        SweepHandovers handovers = store.handovers();
        if (handover.state() == SweepHandover.State.CLOSING) {
            if (handovers.participants(handover).isEmpty()) {
                end(sweep, handover);
            }
        } else if (handover.state() == SweepHandover.State.DRAFT
                || store.controls().desired(sweep) == StoredSweep.DesiredState.CANCELLED) {
            handovers.close(handover, true, null);
        } else if (handovers.halts(handover).size() == sweep.models().size() && handovers.running(handover) == 0) {
            handovers.close(handover, false, null);
        } else {
            follow(handover);
        }
    }

    private void follow(SweepHandover handover) throws InterruptedException {
        TemporalConnection.WorkflowState workflowState = temporal.workflowState(handover);
        temporalAway = workflowState == TemporalConnection.WorkflowState.UNKNOWN;
        // A worker that does not find the workflow may just be on another Temporal.
        if (workflowState == TemporalConnection.WorkflowState.NOT_FOUND && handover.led()) {
            store.handovers().close(handover, false, "Temporal lost its workflow");
        } else if (workflowState == TemporalConnection.WorkflowState.ENDED) {
            store.handovers().close(handover, false, "its workflow was ended in Temporal");
        } else if (workflowState == TemporalConnection.WorkflowState.COMPLETED) {
            store.handovers().close(handover, false, null);
        }
    }

    private void end(StoredSweep sweep, SweepHandover handover) throws InterruptedException {
        temporal.terminate(handover);
        List<SweepHandover.Halt> halts = store.handovers().halts(handover);
        outOfMoney = halts.stream().anyMatch(SweepHandover.Halt::outOfMoney);
        List<String> troubles = Stream.concat(
                        Stream.ofNullable(handover.closeReason()),
                        halts.stream().map(SweepHandover.Halt::reason))
                .filter(trouble -> !trouble.isEmpty())
                .distinct()
                .toList();
        SweepEnding ending = SweepEnding.of(store, sweep, handover.interrupted(), outOfMoney, troubles);
        store.handovers().end(handover, ending.state(), ending.reason());
    }
}
