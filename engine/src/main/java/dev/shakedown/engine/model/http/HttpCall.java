package dev.shakedown.engine.model.http;

import io.vertx.core.buffer.Buffer;
import java.time.Duration;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/**
 * One HTTP request.
 *
 * @param target the path and query
 * @param body what to post, or nothing for a GET
 * @param idleTimeout the longest wait for an event that adds to the reply
 */
public record HttpCall(
        String target,
        Map<String, String> headers,
        @Nullable Buffer body,
        Duration timeout,
        Duration idleTimeout) {}
