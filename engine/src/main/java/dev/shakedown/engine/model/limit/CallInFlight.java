package dev.shakedown.engine.model.limit;

/**
 * A call in flight, and how things stood when it was sent.
 *
 * @param number its place in the order of sending
 * @param caller its seniority, which all calls of one trial share
 * @param level the calls in flight, itself included
 * @param crowded whether its level was about the highest of its sample
 * @param probe whether it went beyond a limit that was found earlier
 */
record CallInFlight(
        long number,
        long caller,
        double sentAt,
        long tokens,
        int level,
        boolean crowded,
        boolean probe,
        RateSample sample) {}
