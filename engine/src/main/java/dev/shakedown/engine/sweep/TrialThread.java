package dev.shakedown.engine.sweep;

import dev.shakedown.spi.TrialAbandoned;
import java.util.function.Consumer;

/**
 * A trial's thread, which can be recalled. A recall interrupts it at once unless it is in a paid call: that call is
 * left to finish, so that its reply is stored, and no further call is made.
 */
final class TrialThread {
    private final Thread thread;
    private boolean calling;
    private boolean recalled;
    private boolean interrupted;

    TrialThread(Consumer<TrialThread> body) {
        thread = Thread.ofVirtual().unstarted(() -> body.accept(this));
    }

    void start() {
        thread.start();
    }

    synchronized void recall() {
        if (!recalled && !calling) {
            abort();
        }
        recalled = true;
    }

    /** A recall that does not wait for a paid call. Asking again does nothing, so that cleanup is not cut short. */
    synchronized void abort() {
        recalled = true;
        if (!interrupted) {
            interrupted = true;
            thread.interrupt();
        }
    }

    synchronized void stopIfRecalled() {
        if (recalled) {
            throw new TrialAbandoned(TrialAbandoned.Reason.SWEEP_STOPPING, "the sweep is stopping");
        }
    }

    synchronized void beginCall() {
        stopIfRecalled();
        calling = true;
    }

    /** A recalled trial that got its reply may go on to its grade; one that did not has nothing to wait for. */
    synchronized void endCall(boolean replied) {
        calling = false;
        if (recalled && !replied) {
            interrupted = true;
            thread.interrupt();
        }
    }
}
