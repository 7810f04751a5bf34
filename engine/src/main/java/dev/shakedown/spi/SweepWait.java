package dev.shakedown.spi;

/**
 * Something that holds a sweep back at this moment.
 *
 * @param name the model or the pool, or ""
 * @param detail a phrase for people
 * @param count how many trials or calls wait; zero where trials are kept from starting
 */
public record SweepWait(Kind kind, String name, String detail, int count) {
    public static final SweepWait FOR_DATABASE =
            new SweepWait(Kind.DATABASE, "", "results are waiting to be written", 0);
    public static final SweepWait FOR_BUDGET =
            new SweepWait(Kind.BUDGET, "", "the trials under way hold all that may be spent for now", 0);

    public enum Kind {
        RATE_LIMIT,
        POOL,
        BUDGET,
        DATABASE
    }
}
