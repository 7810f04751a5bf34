package dev.shakedown.bench;

/**
 * How the mock provider answers.
 *
 * @param chunks the pieces of a streamed reply; zero asks the harness not to stream
 * @param rate the token bucket's refill a second and its burst; zero for no limit
 * @param holdAfter replies after this many stay open until they are released
 */
record MockBehaviour(String reply, long latencyMillis, int chunks, int rate, int holdAfter) {
    static final String ANSWER = "42";

    static MockBehaviour answering(long latencyMillis) {
        return new MockBehaviour("Six times seven is " + ANSWER + ".", latencyMillis, 0, 0, Integer.MAX_VALUE);
    }

    MockBehaviour replying(String text) {
        return new MockBehaviour(text, latencyMillis, chunks, rate, holdAfter);
    }

    MockBehaviour limitedTo(int perSecond) {
        return new MockBehaviour(reply, latencyMillis, chunks, perSecond, holdAfter);
    }

    MockBehaviour streaming(int pieces, int holdAfterReplies) {
        return new MockBehaviour(reply, latencyMillis, pieces, rate, holdAfterReplies);
    }
}
