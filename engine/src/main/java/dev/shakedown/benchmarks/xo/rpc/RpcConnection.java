package dev.shakedown.benchmarks.xo.rpc;

import dev.shakedown.util.Json;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.ServerWebSocket;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.concurrent.atomic.AtomicInteger;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** One client's socket. Each call runs on a virtual thread of its own, so replies come in any order. */
final class RpcConnection {
    private static final Logger LOG = LoggerFactory.getLogger(RpcConnection.class);
    private static final int MOST_CALLS = 64;

    private final ServerWebSocket socket;
    private final XoAccount account;
    private final XoRpcApi api;
    private final AtomicInteger calls = new AtomicInteger();
    private volatile boolean signedIn;

    RpcConnection(ServerWebSocket socket, XoAccount account, XoRpcApi api) {
        this.socket = socket;
        this.account = account;
        this.api = api;
        // The provider hangs up with no close frame.
        socket.exceptionHandler(failure -> LOG.debug("A client's socket broke", failure));
        socket.textMessageHandler(this::receive);
    }

    void push(JsonNode notification) {
        if (signedIn) {
            send(notification);
        }
    }

    private void receive(String text) {
        Context context = Vertx.currentContext();
        if (calls.incrementAndGet() == MOST_CALLS) {
            socket.pause();
        }
        Thread.startVirtualThread(() -> {
            try {
                answer(text).ifPresent(this::send);
            } finally {
                context.runOnContext(unused -> {
                    if (calls.getAndDecrement() == MOST_CALLS) {
                        socket.resume();
                    }
                });
            }
        });
    }

    private Optional<JsonNode> answer(String text) {
        ObjectNode reply = RpcJson.object("jsonrpc", "2.0").and("id", null);
        try {
            JsonNode request = Json.MAPPER.readTree(text);
            if (!request.path("method").isString()) {
                throw new RpcError(-32600, "invalid JSON-RPC request", null);
            }
            if (!request.hasNonNull("id")) {
                return Optional.empty();
            }
            reply.set("id", request.get("id"));
            reply.set("result", dispatch(RpcJson.text(request, "method"), new RpcParameters(request).object("params")));
        } catch (JacksonException e) {
            reply.set("error", new RpcError(-32700, "invalid JSON", null).write());
        } catch (RpcError e) {
            reply.set("error", e.write());
        } catch (RuntimeException | InterruptedException e) {
            // The provider waits for ever for a reply.
            LOG.debug("A call failed", e);
            reply.set("error", new RpcError(RpcError.UNMAPPED, "unknown error from the peer", null).write());
        }
        return Optional.of(reply);
    }

    private JsonNode dispatch(String method, RpcParameters params) throws InterruptedException {
        if (Set.of("session.signIn", "session.signInWithPassword", "session.signInWithToken")
                .contains(method)) {
            return signIn(params.json());
        }
        if (!signedIn) {
            throw new RpcError(
                    RpcError.NO_PERMISSION,
                    "not enough permissions",
                    RpcJson.object("permission", "none").and("object", Map.of()));
        }
        return switch (method) {
            case "session.getUser" -> account.describe();
            case "session.signOut" -> {
                signedIn = false;
                yield RpcJson.DONE;
            }
            case "token.create" -> RpcJson.tree(account.newToken());
            default -> api.call(method, params.json());
        };
    }

    private JsonNode signIn(JsonNode credentials) {
        String email = RpcJson.text(credentials, credentials.has("email") ? "email" : "username");
        if (!account.accepts(RpcJson.text(credentials, "token"))
                && !account.accepts(email, RpcJson.text(credentials, "password"))) {
            throw new RpcError(3, "invalid credentials", null);
        }
        signedIn = true;
        return account.describe();
    }

    private void send(JsonNode message) {
        socket.writeTextMessage(Json.write(message))
                .onFailure(failure -> LOG.debug("A client left before its reply", failure));
    }
}
