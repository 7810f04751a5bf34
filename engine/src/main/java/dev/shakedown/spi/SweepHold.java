package dev.shakedown.spi;

/** How a trial's calls wait on the sweep that it belongs to. Thread-safe. */
public interface SweepHold {
    /** Whether no call may go out now. */
    boolean paused();

    /**
     * Returns when calls may go out. The wait counts as {@linkplain ResourcePool#queued queueing}.
     *
     * @throws TrialAbandoned if the sweep is stopping
     */
    void awaitResume() throws InterruptedException;
}
