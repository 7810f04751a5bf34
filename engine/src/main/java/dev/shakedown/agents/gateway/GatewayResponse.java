package dev.shakedown.agents.gateway;

import static java.util.Objects.requireNonNull;

import dev.shakedown.spi.ModelProtocol;
import dev.shakedown.util.Json;
import io.vertx.core.Future;
import io.vertx.core.buffer.Buffer;
import io.vertx.core.http.HttpServerResponse;
import java.util.Map;
import org.jspecify.annotations.Nullable;

/** The way back to the agent for one call. Thread-safe. Writing to an agent that has hung up does nothing. */
final class GatewayResponse {
    private final HttpServerResponse response;
    private final ModelProtocol protocol;
    private byte @Nullable [] rest;
    private boolean begun;

    GatewayResponse(HttpServerResponse response, ModelProtocol protocol) {
        this.response = response.exceptionHandler(hungUp -> {});
        this.protocol = protocol;
    }

    synchronized void stream(Map<String, String> headers, byte[] part) {
        if (!begun) {
            response.setChunked(true).headers().addAll(headers);
            begun = true;
        }
        response.write(Buffer.buffer(part));
    }

    /** Keeps the last of the response for {@link #end}. */
    synchronized void conclude(int status, Map<String, String> headers, byte[] last) {
        if (!begun) {
            response.setStatusCode(status).headers().addAll(headers);
        }
        rest = last;
    }

    synchronized boolean hasBegun() {
        return begun;
    }

    synchronized boolean isConcluded() {
        return rest != null;
    }

    synchronized Future<Void> end() {
        return response.end(Buffer.buffer(requireNonNull(rest)));
    }

    Future<Void> json(Object body) {
        return send(200, body);
    }

    /** With the status that makes the known agents give up soonest. */
    synchronized Future<Void> refuse(String reason) {
        if (begun) {
            return cut();
        }
        response.putHeader("x-should-retry", "false");
        return protocol == ModelProtocol.RESPONSES ? error(429, "insufficient_quota", reason) : error(403, reason);
    }

    /** Closes the connection, so that the part that was sent cannot pass for a whole reply. */
    synchronized Future<Void> cut() {
        return response.reset();
    }

    Future<Void> error(int status, String message) {
        return error(
                status,
                switch (status) {
                    case 401 -> "authentication_error";
                    case 403 -> "permission_error";
                    case 404 -> "not_found_error";
                    case 429 -> "rate_limit_error";
                    default -> "invalid_request_error";
                },
                message);
    }

    /** One shape that the libraries of all four APIs can read. */
    private Future<Void> error(int status, String type, String message) {
        Object code = protocol == ModelProtocol.GEMINI ? status : type;
        return send(status, Map.of("type", "error", "error", Map.of("type", type, "code", code, "message", message)));
    }

    private synchronized Future<Void> send(int status, Object body) {
        return response.setStatusCode(status)
                .putHeader("content-type", "application/json")
                .end(Json.write(body));
    }
}
