package dev.shakedown.engine.model.http;

import io.vertx.core.MultiMap;

/** Takes the data of server-sent events, on an event loop. */
public interface EventSink {
    /** For a request that has no use for a stream. */
    EventSink NONE = new EventSink() {
        @Override
        public int event(byte[] data, int length) {
            return 0;
        }

        @Override
        public boolean finished() {
            return true;
        }
    };

    /**
     * @param data valid only during this call
     * @return about how many characters the event added to the reply; 0 for one that only keeps the stream open
     */
    int event(byte[] data, int length);

    /** Takes the stream's own bytes, after the events in them. */
    default void received(MultiMap headers, byte[] chunk) {}

    /** Whether the last event that matters has come. */
    boolean finished();
}
