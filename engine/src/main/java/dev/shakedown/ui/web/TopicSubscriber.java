package dev.shakedown.ui.web;

import io.netty.channel.Channel;
import io.netty.channel.ChannelHandlerContext;
import io.vertx.core.Vertx;
import io.vertx.core.http.ServerWebSocket;
import java.time.Duration;
import java.util.function.Supplier;

/**
 * One websocket client, used on the server's event loop. At most one message is ever queued for it: if it misses
 * updates meanwhile it gets a snapshot instead, and if it takes too long over a message it is dropped.
 */
final class TopicSubscriber {
    private final Vertx vertx;
    private final ServerWebSocket socket;
    private final Channel channel;
    private final Duration timeout;
    private final Supplier<String> snapshot;
    private boolean writing;
    private boolean behind;

    TopicSubscriber(Vertx vertx, ServerWebSocket socket, Channel channel, Duration timeout, Supplier<String> snapshot) {
        this.vertx = vertx;
        this.socket = socket;
        this.channel = channel;
        this.timeout = timeout;
        this.snapshot = snapshot;
    }

    void send(String message) {
        if (writing) {
            behind = true;
            return;
        }
        writing = true;
        behind = false;
        long timer = vertx.setTimer(timeout.toMillis(), unused -> drop());
        socket.writeTextMessage(message).onComplete(written -> {
            vertx.cancelTimer(timer);
            writing = false;
            if (written.succeeded() && behind) {
                send(snapshot.get());
            }
        });
    }

    /** Closes from below every handler, since their farewells would wait behind all that the client has not read. */
    void drop() {
        ChannelHandlerContext lowest = channel.pipeline().firstContext();
        if (lowest != null) {
            var unused = lowest.close();
        }
    }
}
