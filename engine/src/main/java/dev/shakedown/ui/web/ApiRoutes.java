package dev.shakedown.ui.web;

import static dev.shakedown.ui.web.ApiEndpoint.json;

import dev.shakedown.app.ServedSweeps;
import dev.shakedown.app.SweepArchives;
import dev.shakedown.app.SweepService;
import dev.shakedown.engine.store.SweepStore;
import dev.shakedown.util.JarResources;
import dev.shakedown.util.Json;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.handler.BodyHandler;
import java.time.Duration;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;

/** Every route, in the order in which a request meets them. {@code openapi.yaml} describes those under {@link #ROOT}. */
final class ApiRoutes {
    static final String ROOT = "/api/v1";
    static final String DESCRIPTION = JarResources.text(ApiRoutes.class, "openapi.yaml");

    private static final String SWEEP = ROOT + "/sweeps/:sweep";
    private static final Duration TIMEOUT = Duration.ofSeconds(30);

    private final Router router;
    private final SweepStore store;
    private final ApiViews views;
    private final ServiceLimits limits;
    private final EndpointExecutor reading = new EndpointExecutor(4, 1_000, TIMEOUT);
    private final EndpointExecutor slow = new EndpointExecutor(2, 16, null);

    ApiRoutes(Router router, SweepStore store, ApiViews views, ServiceLimits limits) {
        this.router = router;
        this.store = store;
        this.views = views;
        this.limits = limits;
    }

    void mount(ServiceAccess access, SweepService sweeps, ServedSweeps served, SweepArchives archives) {
        router.route().handler(access::requireOwnPage);
        mountPublic(access);
        router.route().handler(access::requireCaller);
        router.route().handler(new DocumentedOperations(description())::requireDescribed);
        mountSteering(sweeps, served);
        mountReviews(sweeps);
        mountArchives(archives);
        mountReading();
    }

    /** One at a time, since each holds its sweep. */
    private void mountReviews(SweepService sweeps) {
        ReviewEndpoints reviews = new ReviewEndpoints(store, sweeps, views.trials());
        EndpointExecutor reviewing = new EndpointExecutor(1, 100, null);
        router.put(SWEEP + "/trials/:trial/review").handler(body()).handler(reviewing.running(reviews::put));
        router.delete(SWEEP + "/trials/:trial/review").handler(reviewing.running(reviews::delete));
    }

    private void mountArchives(SweepArchives archives) {
        ArchiveEndpoints files = new ArchiveEndpoints(store, archives, views.sweeps());
        router.get(SWEEP + "/archive").handler(new EndpointExecutor(1, 16, null).running(files::download));
        router.post(ROOT + "/archives")
                .handler(ArchiveEndpoints::admit)
                .handler(new EndpointExecutor(1, 16, null).running(files::upload));
    }

    private void mountPublic(ServiceAccess access) {
        router.get("/healthz")
                .method(HttpMethod.HEAD)
                .handler(new EndpointExecutor(1, 100, Duration.ofSeconds(5)).running(context -> {
                    store.ping();
                    context.response().putHeader("Content-Type", "text/plain").end("ok\n");
                }));
        router.getWithRegex(DashboardAssets.PATHS)
                .method(HttpMethod.HEAD)
                .handler(new EndpointExecutor(4, 1_000, TIMEOUT).running(DashboardAssets::send));
        router.post(ROOT + "/session").handler(body()).handler(access::signIn);
        router.delete(ROOT + "/session").handler(access::signOut);
    }

    /** A start can take minutes to ready its tools, so pausing and cancelling do not queue behind it. */
    private void mountSteering(SweepService sweeps, ServedSweeps served) {
        SweepOptionViews offers = new SweepOptionViews(served);
        SweepEndpoints steering = new SweepEndpoints(store, sweeps, served, offers, views.sweeps());
        EndpointExecutor planning = new EndpointExecutor(2, 100, null);
        EndpointExecutor starting = new EndpointExecutor(4, 16, null);
        EndpointExecutor stopping = new EndpointExecutor(2, 100, TIMEOUT);
        router.get(ROOT + "/suites").handler(planning.running(json(offers::suites)));
        router.get(ROOT + "/suites/:suite/tasks").handler(planning.running(json(offers::tasks)));
        router.get(ROOT + "/models").handler(reading.running(json(offers::models)));
        router.post(ROOT + "/estimates").handler(body()).handler(planning.running(offers::estimate));
        router.post(ROOT + "/sweeps").handler(body()).handler(starting.running(steering::start));
        router.post(SWEEP + "/resume").handler(body()).handler(starting.running(steering::resume));
        router.post(SWEEP + "/pause").handler(body()).handler(stopping.running(steering::pause));
        router.post(SWEEP + "/cancel").handler(body()).handler(stopping.running(steering::cancel));
    }

    private void mountReading() {
        get(ROOT + "/openapi.json", parameters -> description());
        get(ROOT + "/sweeps", views.sweeps()::list);
        get(SWEEP, parameters -> views.sweeps().describe(RequestedSweep.find(store, parameters)));
        get(SWEEP + "/summary", parameters -> views.results().summary(RequestedSweep.find(store, parameters)));
        get(SWEEP + "/timeline", parameters -> views.results().timeline(RequestedSweep.find(store, parameters)));
        get(SWEEP + "/grid", views.results()::grid);
        get(SWEEP + "/trials", views.lists()::page);
        get(
                SWEEP + "/trials/:trial",
                parameters ->
                        views.trials().describe(RequestedSweep.find(store, parameters), parameters.required("trial")));
        router.get(SWEEP + "/trials/:trial/artifact").handler(reading.running(views.trials()::artifact));
        router.get(SWEEP + "/failures")
                .handler(slow.running(
                        json(parameters -> views.results().failures(RequestedSweep.find(store, parameters)))));
        router.get(ROOT + "/suites/:suite/history").handler(slow.running(json(views.results()::history)));
        router.get(ROOT + "/comparisons").handler(slow.running(json(views.results()::comparison)));
        router.get(SWEEP + "/report").handler(new EndpointExecutor(2, 16, null).running(views.reports()));
        EventSocket events = new EventSocket(store, views, limits);
        router.get(ROOT + "/events").handler(events::hold).handler(reading.running(events::connect));
    }

    private void get(String path, ApiEndpoint.View view) {
        router.get(path).handler(reading.running(json(view)));
    }

    private BodyHandler body() {
        return BodyHandler.create(false).setBodyLimit(limits.bodyBytes()).setMergeFormAttributes(false);
    }

    static JsonNode description() {
        return Json.MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(DESCRIPTION));
    }
}
