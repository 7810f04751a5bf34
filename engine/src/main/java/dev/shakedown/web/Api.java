package dev.shakedown.web;

import static dev.shakedown.web.Endpoint.json;

import dev.shakedown.store.Store;
import dev.shakedown.support.Json;
import dev.shakedown.support.Resources;
import io.vertx.core.http.HttpMethod;
import io.vertx.ext.web.Router;
import io.vertx.ext.web.handler.BodyHandler;
import java.time.Duration;
import org.snakeyaml.engine.v2.api.Load;
import org.snakeyaml.engine.v2.api.LoadSettings;
import tools.jackson.databind.JsonNode;

/** Every route, in the order in which a request meets them. {@code openapi.yaml} describes those under {@link #ROOT}. */
final class Api {
    static final String ROOT = "/api/v1";
    static final String DESCRIPTION = Resources.text(Api.class, "openapi.yaml");

    private static final String SWEEP = ROOT + "/sweeps/:sweep";
    private static final Duration PATIENCE = Duration.ofSeconds(30);

    private final Router router;
    private final Store store;
    private final Views views;
    private final Limits limits;
    private final Lane reading = new Lane(4, 1_000, PATIENCE);
    private final Lane slow = new Lane(2, 16, null);

    Api(Router router, Store store, Views views, Limits limits) {
        this.router = router;
        this.store = store;
        this.views = views;
        this.limits = limits;
    }

    void mount(Access access, Operator operator) {
        router.route().handler(access::requireOwnPage);
        mountPublic(access);
        router.route().handler(access::requireCaller);
        router.route().handler(new Operations(description())::requireDescribed);
        mountSteering(operator);
        mountReading();
    }

    private void mountPublic(Access access) {
        router.get("/healthz")
                .method(HttpMethod.HEAD)
                .handler(new Lane(1, 100, Duration.ofSeconds(5)).running(context -> {
                    store.ping();
                    context.response().putHeader("Content-Type", "text/plain").end("ok\n");
                }));
        router.getWithRegex(Assets.PATHS)
                .method(HttpMethod.HEAD)
                .handler(new Lane(4, 1_000, PATIENCE).running(Assets::send));
        router.post(ROOT + "/session").handler(body()).handler(access::signIn);
        router.delete(ROOT + "/session").handler(access::signOut);
    }

    /** A start can take minutes to ready its tools, so pausing and cancelling do not queue behind it. */
    private void mountSteering(Operator operator) {
        Offers offers = new Offers(operator);
        Steering steering = new Steering(store, operator, offers, views.sweeps());
        Lane planning = new Lane(2, 100, null);
        Lane starting = new Lane(4, 16, null);
        Lane stopping = new Lane(2, 100, PATIENCE);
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
        get(SWEEP, parameters -> views.sweeps().describe(Subject.find(store, parameters)));
        get(SWEEP + "/summary", parameters -> views.results().summary(Subject.find(store, parameters)));
        get(SWEEP + "/timeline", parameters -> views.results().timeline(Subject.find(store, parameters)));
        get(SWEEP + "/grid", views.results()::grid);
        get(SWEEP + "/trials", views.lists()::page);
        get(
                SWEEP + "/trials/:trial",
                parameters -> views.trials().describe(Subject.find(store, parameters), parameters.required("trial")));
        router.get(SWEEP + "/trials/:trial/artifact").handler(reading.running(views.trials()::artifact));
        router.get(SWEEP + "/failures")
                .handler(slow.running(json(parameters -> views.results().failures(Subject.find(store, parameters)))));
        router.get(ROOT + "/comparisons").handler(slow.running(json(views.results()::comparison)));
        router.get(SWEEP + "/report").handler(new Lane(2, 16, null).running(new Download(store)));
        Events events = new Events(store, views, limits);
        router.get(ROOT + "/events").handler(events::hold).handler(reading.running(events::connect));
    }

    private void get(String path, Endpoint.View view) {
        router.get(path).handler(reading.running(json(view)));
    }

    private BodyHandler body() {
        return BodyHandler.create(false).setBodyLimit(limits.bodyBytes()).setMergeFormAttributes(false);
    }

    static JsonNode description() {
        return Json.MAPPER.valueToTree(new Load(LoadSettings.builder().build()).loadFromString(DESCRIPTION));
    }
}
