package dev.shakedown.web;

import dev.shakedown.core.UserError;
import dev.shakedown.listening.AccessToken;
import dev.shakedown.store.Store;
import dev.shakedown.support.Hashes;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.net.BindException;
import org.jspecify.annotations.Nullable;

/** The API, the websocket and the dashboard, on one server. */
public final class Service implements AutoCloseable {
    private final Store store;
    private final Server server;
    private final Digests digests;
    private final Views views;
    private @Nullable Warmer warmer;

    /** @param version of the engine, whose stored digests another version must not trust */
    public Service(
            Vertx vertx, Store store, Operator operator, @Nullable AccessToken token, Limits limits, String version) {
        this.store = store;
        digests = new Digests(store, Hashes.hex(version, Api.DESCRIPTION));
        views = Views.of(store, digests);
        server = new Server(vertx, limits, Api.ROOT + "/openapi.json lists them");
        new Api(server.router(), store, views, limits).mount(new Access(vertx, token), operator);
    }

    /** A route added here is behind the checks of Host, Origin and caller. */
    public Router router() {
        return server.router();
    }

    /**
     * @return the address to open
     * @throws UserError if it cannot; its cause is a {@link BindException} if the port was the trouble
     */
    public String listen(Binding binding) throws InterruptedException {
        String address = server.listen(binding);
        warmer = new Warmer(store, views);
        return address;
    }

    @Override
    public void close() {
        if (warmer != null) {
            warmer.close();
        }
        server.close();
        digests.close();
    }
}
