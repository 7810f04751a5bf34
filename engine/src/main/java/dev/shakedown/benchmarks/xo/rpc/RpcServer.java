package dev.shakedown.benchmarks.xo.rpc;

import dev.shakedown.util.Await;
import io.vertx.core.Handler;
import io.vertx.core.Vertx;
import io.vertx.core.http.HttpServer;
import io.vertx.core.http.HttpServerOptions;
import io.vertx.core.http.HttpServerRequest;
import io.vertx.core.net.SocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import tools.jackson.databind.JsonNode;

/** Serves an {@link XoRpcApi} at {@code /api/} to clients that sign in to the account. */
public final class RpcServer implements AutoCloseable {
    private static final Logger LOG = LoggerFactory.getLogger(RpcServer.class);
    private static final int LARGEST_MESSAGE = 128 << 10;

    private final HttpServer server;
    private final Set<RpcConnection> peers = ConcurrentHashMap.newKeySet();

    /** @param pages answers every other request */
    public RpcServer(
            Vertx vertx, HttpServerOptions options, XoAccount account, XoRpcApi api, Handler<HttpServerRequest> pages) {
        server = vertx.createHttpServer(new HttpServerOptions(options)
                .setHttp2ClearTextEnabled(false)
                .setMaxWebSocketFrameSize(LARGEST_MESSAGE)
                .setMaxWebSocketMessageSize(LARGEST_MESSAGE)
                .setWebSocketClosingTimeout(0));
        server.exceptionHandler(failure -> LOG.debug("A client's connection broke", failure));
        server.requestHandler(request -> {
            if (!"/api/".equals(request.path()) || !request.canUpgradeToWebSocket()) {
                pages.handle(request);
                return;
            }
            request.toWebSocket().onSuccess(socket -> {
                RpcConnection peer = new RpcConnection(socket, account, api);
                peers.add(peer);
                socket.closeHandler(unused -> peers.remove(peer));
            });
        });
    }

    /** @return the port */
    public int listen(SocketAddress address) {
        return Await.awaitUninterruptibly(server.listen(address)).actualPort();
    }

    /** Sends a notification to every client that is signed in. */
    public void push(JsonNode notification) {
        peers.forEach(peer -> peer.push(notification));
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(server.close());
    }
}
