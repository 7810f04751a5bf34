package dev.shakedown.ui.cli;

/** Routes Ctrl-C to whatever can stop the command cleanly at that moment. */
final class InterruptRouter {
    private Runnable action = () -> {};
    private boolean received;

    /** Puts the earlier action back. */
    interface Registration extends AutoCloseable {
        @Override
        void close();
    }

    /** @return false if it had been signalled before */
    synchronized boolean signal() {
        if (received) {
            return false;
        }
        received = true;
        action.run();
        return true;
    }

    synchronized boolean received() {
        return received;
    }

    /** The action runs at once if the signal has already come. */
    synchronized Registration register(Runnable instead) {
        Runnable before = action;
        action = instead;
        if (received) {
            instead.run();
        }
        return () -> restore(before);
    }

    private synchronized void restore(Runnable before) {
        action = before;
    }
}
