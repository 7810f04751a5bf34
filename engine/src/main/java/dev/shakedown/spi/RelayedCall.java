package dev.shakedown.spi;

import java.util.Map;
import org.jspecify.annotations.Nullable;

/** A request that an agent wrote itself, and the way back to that agent. Thread-safe, and no method blocks. */
public interface RelayedCall {
    /**
     * @param query without its question mark and without credentials
     * @param headers those that may go to the provider, by their names in lower case
     * @param body a JSON object
     * @param outputCap the most tokens that it asks for in a reply, if it says
     * @param replies how many alternative replies it asks for
     * @param storedTokens the most that the provider adds to it from earlier calls
     */
    @SuppressWarnings("ArrayRecordComponent")
    record Request(
            ModelProtocol protocol,
            boolean streamed,
            String query,
            Map<String, String> headers,
            byte[] body,
            @Nullable Integer outputCap,
            int replies,
            long storedTokens) {}

    Request request();

    /** Called before each try is sent. False if the agent no longer waits, and nothing may be sent then. */
    boolean beginTry();

    /** Called after a try has failed. False if the agent has had a part of that try, or no longer waits. */
    boolean mayRetry();

    /** Passes a part of a stream on at once. */
    void stream(Map<String, String> headers, byte[] part);

    /** Keeps the end of the response until the call is recorded, so that the agent's next call cannot overtake it. */
    void conclude(int status, Map<String, String> headers, byte[] rest);
}
