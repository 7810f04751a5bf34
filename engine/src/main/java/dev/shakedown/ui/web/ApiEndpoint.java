package dev.shakedown.ui.web;

import dev.shakedown.results.reports.JsonText;
import io.vertx.ext.web.RoutingContext;

/** Answers one kind of request, on a thread where it may block. It refuses by throwing. */
@FunctionalInterface
interface ApiEndpoint {
    void answer(RoutingContext context) throws InterruptedException;

    /** An endpoint that needs only its parameters, and gives JSON. */
    @FunctionalInterface
    interface View {
        Object of(RequestParameters parameters) throws InterruptedException;
    }

    static ApiEndpoint json(View view) {
        return context -> send(context, view.of(new RequestParameters(context)));
    }

    static void send(RoutingContext context, Object body) {
        context.response().putHeader("Content-Type", "application/json").end(JsonText.compact(body));
    }
}
