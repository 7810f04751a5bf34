package dev.shakedown.ui.web;

import dev.shakedown.engine.store.StoredSweep;
import dev.shakedown.engine.store.SweepStore;
import io.netty.channel.Channel;
import io.vertx.core.Context;
import io.vertx.core.Vertx;
import io.vertx.core.http.ServerWebSocket;
import io.vertx.ext.web.RoutingContext;
import java.util.Map;
import java.util.Optional;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Semaphore;
import java.util.function.Consumer;

/** The websocket: it finds or opens the {@link WatchedTopic} that a client asks for. */
final class EventSocket {
    private static final String LOOP = "loop";

    private final SweepStore store;
    private final ApiViews views;
    private final ServiceLimits limits;
    private final Map<String, WatchedTopic> topics = new ConcurrentHashMap<>();
    private final Semaphore reading = new Semaphore(4, true);

    EventSocket(SweepStore store, ApiViews views, ServiceLimits limits) {
        this.store = store;
        this.views = views;
        this.limits = limits;
    }

    private record Watch(String name, WatchedTopic.Source source) {}

    /** The first step, on the event loop. It keeps the request open for the upgrade. */
    void hold(RoutingContext context) {
        if (!context.request().canUpgradeToWebSocket()) {
            throw HttpProblem.badRequest("this address is a websocket");
        }
        context.request().pause();
        context.put(LOOP, Vertx.currentContext()).next();
    }

    /** The second, where it may block. A bad name is refused while there still is an HTTP response to say so. */
    void connect(RoutingContext context) throws InterruptedException {
        Watch watch = watch(new RequestParameters(context));
        if (topics.size() >= limits.topics() && !topics.containsKey(watch.name())) {
            throw HttpProblem.unavailable("clients already watch " + limits.topics() + " different things");
        }
        Channel channel = BoundedHttpServer.channel(context.request().connection());
        Context loop = context.get(LOOP);
        Consumer<ServerWebSocket> subscribe = socket -> topics.computeIfAbsent(
                        watch.name(),
                        name -> new WatchedTopic(
                                loop,
                                watch.source(),
                                reading,
                                limits.slowClient(),
                                closed -> topics.remove(name, closed)))
                .add(socket, channel);
        loop.runOnContext(unused -> context.request().toWebSocket().onSuccess(subscribe::accept));
    }

    private Watch watch(RequestParameters parameters) throws InterruptedException {
        Optional<String> trial = parameters.text("trial");
        if (parameters.text("sweep").isEmpty() && trial.isEmpty()) {
            return new Watch("", () -> Map.of("sweeps", views.sweeps().newest()));
        }
        StoredSweep sweep = RequestedSweep.sweep(store, parameters.required("sweep"));
        String id = sweep.id();
        if (trial.isPresent()) {
            String trialId = TrialId.of(TrialId.within(sweep, trial.get()));
            return new Watch(
                    id + "/" + trialId,
                    () -> Map.of("trial", views.trials().describe(RequestedSweep.find(store, id), trialId)));
        }
        return new Watch(id, () -> {
            RequestedSweep subject = RequestedSweep.find(store, id);
            return Map.of(
                    "summary", views.results().summary(subject),
                    "timeline", views.results().timeline(subject),
                    "sweep", views.sweeps().describe(subject),
                    "recent", views.lists().recent(subject.sweep()));
        });
    }
}
