package dev.shakedown.ui.dashboard;

import dev.shakedown.util.Await;
import io.vertx.core.Vertx;
import io.vertx.core.VertxOptions;
import io.vertx.core.net.NetClient;
import io.vertx.core.net.NetServer;
import io.vertx.core.net.NetSocket;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;

/** The network between the browser and the service, on loopback, which a test can cut. */
final class CuttableRelay implements AutoCloseable {
    private final Vertx vertx = Vertx.vertx(new VertxOptions().setEventLoopPoolSize(1));
    private final NetClient client = vertx.createNetClient();
    private final Set<NetSocket> open = ConcurrentHashMap.newKeySet();
    private final NetServer server;
    private volatile boolean cut;

    CuttableRelay(int target) {
        server = Await.awaitUninterruptibly(vertx.createNetServer()
                .connectHandler(near -> join(near, target))
                .listen(0, "127.0.0.1"));
    }

    int port() {
        return server.actualPort();
    }

    void cut() {
        cut = true;
        open.forEach(NetSocket::close);
    }

    void mend() {
        cut = false;
    }

    @Override
    public void close() {
        Await.awaitUninterruptibly(vertx.close());
    }

    private void join(NetSocket near, int target) {
        open.add(near);
        near.pause().closeHandler(closed -> open.remove(near));
        if (cut) {
            near.close();
            return;
        }
        client.connect(target, "127.0.0.1").onFailure(refused -> near.close()).onSuccess(far -> {
            near.pipeTo(far);
            far.pipeTo(near);
        });
    }
}
