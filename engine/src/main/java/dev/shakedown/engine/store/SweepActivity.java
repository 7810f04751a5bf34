package dev.shakedown.engine.store;

import dev.shakedown.engine.trial.TrialKey;
import dev.shakedown.spi.SweepWait;
import java.util.List;

/**
 * What one process is doing for a sweep.
 *
 * @param halted whether it starts no more trials, because it was paused or is stopping
 * @param running how many trials it has under way
 * @param oldest those that have run longest
 */
public record SweepActivity(boolean halted, int running, List<Running> oldest, List<SweepWait> waits) {
    public static final int MOST_LISTED = 20;

    /** @param since in epoch milliseconds */
    public record Running(TrialKey key, long since, int turns) {}
}
