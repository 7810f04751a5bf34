package dev.shakedown.ui.web;

import dev.shakedown.app.ServedSweeps;
import dev.shakedown.app.SweepArchives;
import dev.shakedown.app.SweepService;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.results.reports.ReportParts;
import dev.shakedown.spi.UserError;
import dev.shakedown.ui.listening.AccessToken;
import dev.shakedown.util.Hashes;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;
import java.net.BindException;
import org.jspecify.annotations.Nullable;

/** The API, the websocket and the dashboard, on one server. */
public final class WebService implements AutoCloseable {
    private final SweepStore store;
    private final BoundedHttpServer server;
    private final ResultCache cache;
    private final ApiViews views;
    private @Nullable ResultCacheWarmer warmer;

    /** @param version of the engine, whose stored digests another version must not trust */
    public WebService(
            Vertx vertx,
            SweepStore store,
            ReportParts parts,
            SweepService sweeps,
            ServedSweeps served,
            SweepArchives archives,
            @Nullable AccessToken token,
            ServiceLimits limits,
            String version) {
        this.store = store;
        cache = new ResultCache(store, Hashes.hex(version, ApiRoutes.DESCRIPTION));
        views = ApiViews.of(store, parts, cache);
        server = new BoundedHttpServer(vertx, limits, ApiRoutes.ROOT + "/openapi.json lists them");
        new ApiRoutes(server.router(), store, views, limits)
                .mount(new ServiceAccess(vertx, token), sweeps, served, archives);
    }

    /** A route added here is behind the checks of Host, Origin and caller. */
    public Router router() {
        return server.router();
    }

    /**
     * @return the address to open
     * @throws UserError if it cannot; its cause is a {@link BindException} if the port was the trouble
     */
    public String listen(ServiceBinding binding) throws InterruptedException {
        String address = server.listen(binding);
        warmer = new ResultCacheWarmer(store, views);
        return address;
    }

    @Override
    public void close() {
        if (warmer != null) {
            warmer.close();
        }
        server.close();
        cache.close();
    }
}
