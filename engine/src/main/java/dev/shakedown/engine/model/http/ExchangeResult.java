package dev.shakedown.engine.model.http;

import io.vertx.core.MultiMap;
import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import org.jspecify.annotations.Nullable;

/** How an exchange ended. */
public sealed interface ExchangeResult {
    /**
     * @param body null if it was a stream, whose events went to the sink
     * @param latency from sending, on an open connection, to the reply's end
     */
    record Response(int status, MultiMap headers, @Nullable Buffer body, Duration latency) implements ExchangeResult {}

    record Broken(Kind kind, String reason) implements ExchangeResult {}

    enum Kind {
        /** No connection could be made, so nothing was sent. */
        UNREACHABLE,
        /** This process may open no more sockets. Nothing was sent. */
        NO_DESCRIPTORS,
        /** The TLS handshake cannot succeed as things are set up. Nothing was sent. */
        UNTRUSTED,
        /** The request was sent, and the reply broke off. */
        CUT,
        /** The request was sent, and the reply stalled or took too long. */
        TIMED_OUT,
        /** A stream of real output passed the size limit. */
        ENDLESS,
        /** One body or one event passed the size limit. */
        OVERSIZED
    }
}
