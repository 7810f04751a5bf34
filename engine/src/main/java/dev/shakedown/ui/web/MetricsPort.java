package dev.shakedown.ui.web;

import dev.shakedown.engine.metrics.ProcessMetrics;
import dev.shakedown.spi.UserError;
import io.vertx.core.Vertx;
import io.vertx.ext.web.Router;

/** Serves metrics alone, guarded as the service is, for a process that is no service. It ends with its Vert.x. */
public final class MetricsPort {
    public static final String PATH = "/metrics";

    private MetricsPort() {}

    /**
     * @return the address to scrape
     * @throws UserError if it cannot listen
     */
    public static String open(Vertx vertx, ProcessMetrics metrics, ServiceBinding binding) throws InterruptedException {
        BoundedHttpServer server =
                new BoundedHttpServer(vertx, ServiceLimits.DEFAULT, "this port has only " + PATH + " and /healthz");
        ServiceAccess access = new ServiceAccess(vertx, binding.token());
        Router router = server.router();
        router.route().handler(access::requireOwnPage);
        router.get("/healthz")
                .handler(context -> context.response()
                        .putHeader("Content-Type", "text/plain")
                        .end("ok\n"));
        router.route().handler(access::requireCaller);
        mount(router, metrics);
        return server.listen(binding) + PATH;
    }

    public static void mount(Router router, ProcessMetrics metrics) {
        router.get(PATH).handler(context -> metrics.answer(context.response()));
    }
}
