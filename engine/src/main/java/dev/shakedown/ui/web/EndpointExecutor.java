package dev.shakedown.ui.web;

import io.vertx.core.Handler;
import io.vertx.ext.web.RoutingContext;
import java.time.Duration;
import java.util.concurrent.Semaphore;
import org.jspecify.annotations.Nullable;

/**
 * Runs endpoints on virtual threads, a few at a time, so that requests leave database connections to the sweeps. When
 * its queue is full it refuses at once.
 */
final class EndpointExecutor {
    private final Semaphore working;
    private final Semaphore admitted;
    private final @Nullable Duration timeout;

    /** @param timeout when a request is given up; null where stopping halfway would do harm */
    EndpointExecutor(int width, int queue, @Nullable Duration timeout) {
        working = new Semaphore(width, true);
        admitted = new Semaphore(width + queue);
        this.timeout = timeout;
    }

    Handler<RoutingContext> running(ApiEndpoint endpoint) {
        return context -> {
            if (!admitted.tryAcquire()) {
                throw HttpProblem.unavailable("too many requests like this one are under way; try again");
            }
            Thread thread = Thread.ofVirtual().name("request").unstarted(() -> run(endpoint, context));
            if (timeout != null) {
                long timer = context.vertx().setTimer(timeout.toMillis(), unused -> thread.interrupt());
                context.addEndHandler(unused -> context.vertx().cancelTimer(timer));
            }
            // Last, because a response that has ended takes no more handlers.
            thread.start();
        };
    }

    private void run(ApiEndpoint endpoint, RoutingContext context) {
        try {
            working.acquire();
            try {
                endpoint.answer(context);
            } finally {
                working.release();
            }
        } catch (InterruptedException | RuntimeException | Error e) {
            if (!context.response().closed()) {
                HttpProblem.of(e).send(context.response());
            }
        } finally {
            admitted.release();
        }
    }
}
