package dev.shakedown.engine.model.limit;

import org.jspecify.annotations.Nullable;

/**
 * The bound on calls in flight. After a cut it waits, opens one slot, and then more and more, until it triples with each
 * round trip. The wait grows each time that the provider's limit is found in the same place.
 */
final class ConcurrencyWindow {
    private static final int START = 32;
    private static final int GROWTH = 2;
    private static final int LEAST_GROWTH_DELAY = 4;
    private static final int MOST_GROWTH_DELAY = 256;

    private final int ceiling;
    private int found;
    private int previous;
    private double added;
    private int growthDelay;
    private int previousGrowthDelay;
    private long successes;

    ConcurrencyWindow(@Nullable Integer declared) {
        ceiling = declared == null ? Integer.MAX_VALUE : declared;
        added = declared == null ? START : declared;
    }

    int limit() {
        return (int) Math.min(ceiling, found + added);
    }

    /** Whether a collision with this many calls in flight is where the last one was. */
    boolean foundAt(int inFlight) {
        return near(inFlight, found);
    }

    /** Calls in transit blur the count, more so when there are many. */
    static boolean near(int level, int other) {
        return Math.abs(level - other) <= Math.min(other / 20.0, Math.sqrt(other) / 2);
    }

    /** Whether this many calls are just beyond a limit that was found earlier. */
    boolean probedAt(int level) {
        return found > 0 && level > found && level <= 2 * found + 2;
    }

    /** A window that is mostly unused stays as it is, since nothing shows that a larger one would work. */
    void succeeded(CallInFlight call) {
        if (++successes > growthDelay && call.level() * 4L >= limit() && limit() < ceiling) {
            added = added < 1 ? 1 : added + Math.min(GROWTH, added / 4);
        }
    }

    void cut(int inFlight) {
        previous = found;
        previousGrowthDelay = growthDelay;
        settleAt(inFlight);
    }

    /** Something else was the limit, so there is no reason to wait before growing. */
    void shortenGrowthDelay() {
        growthDelay = Math.min(growthDelay, LEAST_GROWTH_DELAY);
    }

    /** A call that the last cut counted as in flight was refused too. */
    void discount() {
        settleAt(found - 1);
    }

    private void settleAt(int level) {
        found = Math.max(1, level);
        added = 0;
        successes = 0;
        boolean agrees = near(found, previous);
        growthDelay = agrees ? Math.min(4 * previousGrowthDelay, MOST_GROWTH_DELAY) : LEAST_GROWTH_DELAY;
    }
}
