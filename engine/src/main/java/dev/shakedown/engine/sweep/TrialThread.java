package dev.shakedown.engine.sweep;

import dev.shakedown.spi.TrialAbandoned;
import java.util.function.Consumer;

/**
 * A trial's thread, which can be asked to stop. That interrupts it at once unless it is in a paid call: that call is
 * left to finish, so that its reply is stored, and no further call is made.
 */
final class TrialThread {
    private final Thread thread;
    private int calls;
    private boolean stopRequested;
    private boolean interrupted;

    TrialThread(Consumer<TrialThread> body) {
        thread = Thread.ofVirtual().unstarted(() -> body.accept(this));
    }

    void start() {
        thread.start();
    }

    synchronized void requestStop() {
        if (!stopRequested && calls == 0) {
            abort();
        }
        stopRequested = true;
    }

    /** A stop that does not wait for a paid call. Asking again does nothing, so that cleanup is not cut short. */
    synchronized void abort() {
        stopRequested = true;
        if (!interrupted) {
            interrupted = true;
            thread.interrupt();
        }
    }

    synchronized void throwIfStopRequested() {
        if (stopRequested) {
            throw new TrialAbandoned(TrialAbandoned.Reason.SWEEP_STOPPING, "the sweep is stopping");
        }
    }

    synchronized void beginCall() {
        throwIfStopRequested();
        calls++;
    }

    /** A trial that was asked to stop and got its reply may go on to its grade; one that did not has nothing to wait for. */
    synchronized void endCall(boolean replied) {
        calls--;
        if (stopRequested && !replied && calls == 0) {
            interrupted = true;
            thread.interrupt();
        }
    }
}
