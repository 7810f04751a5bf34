package dev.shakedown.benchmarks.xo.rpc;

import dev.shakedown.spi.FailureCause;
import dev.shakedown.spi.TrialFault;
import dev.shakedown.util.Await;
import dev.shakedown.util.Json;
import io.vertx.core.Promise;
import io.vertx.core.Vertx;
import io.vertx.core.http.WebSocket;
import io.vertx.core.http.WebSocketClient;
import io.vertx.core.http.WebSocketClientOptions;
import io.vertx.core.http.WebSocketConnectOptions;
import java.io.IOException;
import java.net.URI;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicLong;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;

/** A connection to a server. It matches replies by id, and drops the notifications that come between them. */
public final class RpcClient implements XoRpcApi, AutoCloseable {
    private static final int LARGEST_MESSAGE = 256 << 20;
    private static final Duration CONNECT_TIME = Duration.ofSeconds(30);
    /** Enough for a full clone, and less than a command's limit, so that a silent server is not the model's timeout. */
    private static final Duration CALL_TIME = Duration.ofMinutes(10);

    private final WebSocketClient client;
    private final WebSocket socket;
    private final AtomicLong ids = new AtomicLong();
    private final Map<Long, Promise<JsonNode>> waiting = new ConcurrentHashMap<>();

    private RpcClient(WebSocketClient client, WebSocket socket) {
        this.client = client;
        this.socket = socket;
        socket.textMessageHandler(this::receive);
        socket.exceptionHandler(this::fail);
        socket.closeHandler(unused -> fail(new IOException("the connection was closed")));
    }

    /**
     * @param url {@code ws} or {@code wss}, without {@code /api/}
     * @param credentials the parameters of {@code session.signIn}
     * @throws TrialFault when the server cannot be reached or refuses them
     */
    public static RpcClient connect(Vertx vertx, URI url, WebSocketClientOptions options, JsonNode credentials)
            throws InterruptedException {
        boolean secure = url.getScheme().equals("wss");
        WebSocketClient client = vertx.createWebSocketClient(new WebSocketClientOptions(options)
                .setMaxFrameSize(LARGEST_MESSAGE)
                .setMaxMessageSize(LARGEST_MESSAGE)
                .setClosingTimeout(0));
        WebSocketConnectOptions address = new WebSocketConnectOptions()
                .setSsl(secure)
                .setHost(url.getHost())
                .setPort(url.getPort() >= 0 ? url.getPort() : secure ? 443 : 80)
                .setURI(url.getRawPath() + "/api/");
        try {
            RpcClient connection = Await.await(client.connect(address)
                    .map(socket -> new RpcClient(client, socket))
                    .timeout(CONNECT_TIME.toSeconds(), TimeUnit.SECONDS));
            connection.call("session.signIn", credentials, CONNECT_TIME);
            return connection;
        } catch (RuntimeException e) {
            Await.awaitUninterruptibly(client.close());
            throw new TrialFault(
                    FailureCause.SETUP_FAILED, "cannot sign in to Xen Orchestra at " + url + ": " + reason(e));
        } catch (InterruptedException e) {
            Await.awaitUninterruptibly(client.close());
            throw e;
        }
    }

    /** @throws TrialFault when the server is gone or silent */
    @Override
    public JsonNode call(String method, JsonNode params) throws InterruptedException {
        return call(method, params, CALL_TIME);
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(client.close());
    }

    private JsonNode call(String method, JsonNode params, Duration limit) throws InterruptedException {
        long id = ids.incrementAndGet();
        Promise<JsonNode> promise = Promise.promise();
        waiting.put(id, promise);
        JsonNode reply;
        try {
            socket.writeTextMessage(Json.write(RpcJson.object("jsonrpc", "2.0")
                            .and("id", id)
                            .and("method", method)
                            .and("params", params)))
                    .onFailure(promise::tryFail);
            reply = Await.await(promise.future().timeout(limit.toSeconds(), TimeUnit.SECONDS));
        } catch (RuntimeException e) {
            throw new TrialFault(
                    FailureCause.ENVIRONMENT_LOST, "Xen Orchestra did not answer " + method + ": " + e.getMessage());
        } finally {
            waiting.remove(id);
        }
        if (reply.hasNonNull("error")) {
            throw RpcError.read(reply.path("error"));
        }
        return reply.path("result");
    }

    private void receive(String text) {
        try {
            JsonNode message = Json.MAPPER.readTree(text);
            Promise<JsonNode> promise = waiting.get(RpcJson.number(message, "/id"));
            if (promise != null && !message.has("method")) {
                promise.tryComplete(message);
            }
        } catch (JacksonException e) {
            fail(new IOException("it sent something that is not JSON"));
        }
    }

    /** The outer messages of a failed handshake do not say what was wrong with the certificate. */
    private static String reason(Throwable failure) {
        Throwable cause = failure.getCause();
        return cause == null || cause.getMessage() == null ? String.valueOf(failure.getMessage()) : reason(cause);
    }

    private void fail(Throwable cause) {
        waiting.values().forEach(promise -> promise.tryFail(cause));
    }
}
